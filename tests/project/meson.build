c_tests += ['project/test-player', 'project/test-project', 'project/test-seeking']
