c_tests += ['collide/test-advance', 'collide/test-broad-phase', 'collide/test-proximity']
