gui_tests += files('test_journey.py', 'test_files.py')
