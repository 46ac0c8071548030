c_tests += ['geometry/test-geometry', 'geometry/test-mesh']
