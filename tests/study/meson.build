c_tests += ['study/test-verify']
