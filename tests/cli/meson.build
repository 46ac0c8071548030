python_tests += files('test_corpus.py')
