c_tests += ['diagram/test-layout']
