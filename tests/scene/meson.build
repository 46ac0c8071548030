c_tests += ['scene/test-camera', 'scene/test-cell-editing', 'scene/test-cells', 'scene/test-colormap',
            'scene/test-following', 'scene/test-messages']
