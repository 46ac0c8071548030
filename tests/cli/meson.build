python_tests += files('test_commands.py', 'test_documents.py', 'test_examples.py', 'test_x3d.py')
python_tests += files('test_corpus.py')
