c_tests += ['collide/test-advance', 'collide/test-broad-phase', 'collide/test-dop-pairs', 'collide/test-dop-tree',
            'collide/test-proximity', 'collide/test-trajectory']
