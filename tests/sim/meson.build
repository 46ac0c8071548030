c_tests += ['sim/test-kernel', 'sim/test-literal', 'sim/test-routes']
