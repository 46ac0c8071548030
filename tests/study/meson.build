c_tests += ['study/test-experiment', 'study/test-verify']
