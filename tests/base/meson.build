c_tests += ['base/test-files', 'base/test-losses', 'base/test-numbers', 'base/test-quantity', 'base/test-random',
            'base/test-sentence', 'base/test-slab', 'base/test-text']
