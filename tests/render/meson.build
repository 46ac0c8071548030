c_tests += ['render/test-render', 'render/test-transparency']
