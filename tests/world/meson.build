c_tests += ['world/test-faults', 'world/test-replica', 'world/test-store']
