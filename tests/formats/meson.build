c_tests += ['formats/test-bake', 'formats/test-log-damage', 'formats/test-log-dialects', 'formats/test-log-loader',
            'formats/test-mesh-levels', 'formats/test-meshes', 'formats/test-models', 'formats/test-recording',
            'formats/test-scan', 'formats/test-x3d-writer']
