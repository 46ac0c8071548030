c_tests += ['project/test-assets', 'project/test-check', 'project/test-inspecting', 'project/test-journal',
            'project/test-player', 'project/test-project', 'project/test-running', 'project/test-seeking']
