c_tests += ['visual/test-proposals', 'visual/test-rules']
