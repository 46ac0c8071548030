gui_tests += files('test_arm.py', 'test_atm.py', 'test_cell_rules.py', 'test_cell_runs.py', 'test_cells_page.py',
                   'test_chart_page.py', 'test_cities.py', 'test_classes.py', 'test_colliders.py', 'test_components.py',
                   'test_contacts.py', 'test_couplings.py', 'test_debugger.py', 'test_drawing.py',
                   'test_experiments.py', 'test_exporting.py', 'test_expressions.py', 'test_files.py',
                   'test_finding.py', 'test_handles.py', 'test_inspector.py', 'test_journey.py', 'test_large_worlds.py',
                   'test_library.py', 'test_live.py', 'test_ma.py', 'test_machine.py', 'test_permissions.py',
                   'test_results.py', 'test_robots.py', 'test_saving.py', 'test_scene.py', 'test_shapes.py',
                   'test_shell.py', 'test_table_dialog.py', 'test_teaching.py', 'test_tree.py', 'test_verifying.py',
                   'test_what_if.py', 'test_why.py', 'test_world_history.py', 'test_worlds.py')
