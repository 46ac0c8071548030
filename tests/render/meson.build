c_tests += ['render/test-render']
