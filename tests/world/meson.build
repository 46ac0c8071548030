c_tests += ['world/test-replica', 'world/test-store']
