c_tests += ['base/test-files', 'base/test-numbers', 'base/test-text']
