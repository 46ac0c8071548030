gui_tests += files('test_files.py', 'test_inspector.py', 'test_journey.py', 'test_machine.py', 'test_tree.py')
