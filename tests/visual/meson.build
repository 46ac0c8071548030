c_tests += ['visual/test-long-runs', 'visual/test-proposals', 'visual/test-rules', 'visual/test-scripts']
