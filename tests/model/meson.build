c_tests += ['model/test-clipboard', 'model/test-collider-edit', 'model/test-components', 'model/test-coupling-edits',
            'model/test-document', 'model/test-find', 'model/test-listing', 'model/test-names', 'model/test-population',
            'model/test-random-edits', 'model/test-remedies', 'model/test-rule-label', 'model/test-transactions',
            'model/test-transition-label', 'model/test-tree-edit', 'model/test-xml']
