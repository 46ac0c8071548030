c_tests += ['geometry/test-bounds', 'geometry/test-frustum', 'geometry/test-geometry', 'geometry/test-mesh',
            'geometry/test-octree', 'geometry/test-polygons']
