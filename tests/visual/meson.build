c_tests += ['visual/test-rules']
