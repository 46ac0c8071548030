c_tests += ['visual/test-proposals', 'visual/test-rules', 'visual/test-scripts']
