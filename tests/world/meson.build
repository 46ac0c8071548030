c_tests += ['world/test-address-parts', 'world/test-area', 'world/test-backlog', 'world/test-classes',
            'world/test-driver', 'world/test-faults', 'world/test-files', 'world/test-ownership', 'world/test-replica',
            'world/test-store']
