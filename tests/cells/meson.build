c_tests += ['cells/test-firings', 'cells/test-language', 'cells/test-reading', 'cells/test-twin']
