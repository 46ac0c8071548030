c_tests += ['sim/test-channels', 'sim/test-contact-pairs', 'sim/test-contacts', 'sim/test-controllers',
            'sim/test-devstone', 'sim/test-driving', 'sim/test-expressions', 'sim/test-flows', 'sim/test-kernel',
            'sim/test-kinematics', 'sim/test-literal-machines', 'sim/test-literal', 'sim/test-lives',
            'sim/test-machines-against-naive', 'sim/test-machines', 'sim/test-random-motion', 'sim/test-routes',
            'sim/test-statistics']
