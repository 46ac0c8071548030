c_tests += ['world/test-faults', 'world/test-ownership', 'world/test-replica', 'world/test-store']
