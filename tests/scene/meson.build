c_tests += ['scene/test-arranging', 'scene/test-camera', 'scene/test-cell-editing', 'scene/test-cell-pictures',
            'scene/test-cells', 'scene/test-colormap', 'scene/test-depth-order', 'scene/test-entities',
            'scene/test-following', 'scene/test-footing', 'scene/test-gizmo', 'scene/test-lookout',
            'scene/test-messages', 'scene/test-rig', 'scene/test-run-frames', 'scene/test-sight']
