c_tests += ['trace/test-couplings', 'trace/test-recorder', 'trace/test-trace', 'trace/test-value']
