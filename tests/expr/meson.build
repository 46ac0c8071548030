c_tests += ['expr/test-against-tree', 'expr/test-language']
