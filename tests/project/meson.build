c_tests += ['project/test-assets', 'project/test-breakpoints', 'project/test-cell-runs', 'project/test-charts',
            'project/test-check-behavior', 'project/test-check-frame', 'project/test-check', 'project/test-collisions',
            'project/test-crowds', 'project/test-follower', 'project/test-history', 'project/test-inspecting',
            'project/test-journal', 'project/test-looking-back', 'project/test-pilot', 'project/test-player',
            'project/test-project', 'project/test-running', 'project/test-seeking', 'project/test-spilling',
            'project/test-stock', 'project/test-tables', 'project/test-why']
