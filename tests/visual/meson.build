c_tests += ['visual/test-long-runs', 'visual/test-parts', 'visual/test-proposals', 'visual/test-rules',
            'visual/test-scripts']
