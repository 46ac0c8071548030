c_tests += ['model/test-document', 'model/test-transactions', 'model/test-xml']
