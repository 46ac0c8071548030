c_tests += ['cells/test-language', 'cells/test-reading', 'cells/test-twin']
