c_tests += ['sim/test-controllers', 'sim/test-flows', 'sim/test-kernel', 'sim/test-kinematics', 'sim/test-literal',
            'sim/test-routes']
