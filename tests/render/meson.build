c_tests += ['render/test-cell-painter', 'render/test-governor', 'render/test-hiding', 'render/test-motion-and-rest',
            'render/test-render', 'render/test-same-picture', 'render/test-solids', 'render/test-survey',
            'render/test-transparency']
