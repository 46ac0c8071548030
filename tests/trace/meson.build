c_tests += ['trace/test-couplings', 'trace/test-trace', 'trace/test-value']
