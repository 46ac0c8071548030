c_tests += ['sim/test-controllers', 'sim/test-devstone', 'sim/test-flows', 'sim/test-kernel', 'sim/test-kinematics',
            'sim/test-literal-machines', 'sim/test-literal', 'sim/test-random-motion', 'sim/test-routes']
