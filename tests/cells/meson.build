c_tests += ['cells/test-twin']
