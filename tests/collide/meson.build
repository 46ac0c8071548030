c_tests += ['collide/test-advance', 'collide/test-broad-phase', 'collide/test-proximity']
c_tests += ['collide/test-dop-pairs', 'collide/test-dop-tree']
