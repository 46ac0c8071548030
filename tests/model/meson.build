c_tests += ['model/test-document', 'model/test-xml']
