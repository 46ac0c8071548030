c_tests += ['sim/test-kernel', 'sim/test-kinematics', 'sim/test-literal', 'sim/test-routes']
