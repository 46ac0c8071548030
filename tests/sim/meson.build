c_tests += ['sim/test-channels', 'sim/test-contact-pairs', 'sim/test-contacts', 'sim/test-controllers',
            'sim/test-devstone', 'sim/test-driving', 'sim/test-expressions', 'sim/test-flows', 'sim/test-kernel',
            'sim/test-kinematics', 'sim/test-literal', 'sim/test-literal-machines', 'sim/test-lives',
            'sim/test-machines', 'sim/test-machines-against-naive', 'sim/test-random-motion', 'sim/test-routes']
