c_tests += ['model/test-clipboard', 'model/test-document', 'model/test-rule-label', 'model/test-transactions',
            'model/test-tree-edit', 'model/test-xml']
