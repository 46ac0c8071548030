python_tests += files('test_building.py', 'test_bundles.py', 'test_cache.py', 'test_cell_examples.py',
                      'test_cell_rules.py', 'test_cell_runs.py', 'test_cities.py', 'test_classes.py', 'test_collide.py',
                      'test_collisions.py', 'test_commands.py', 'test_contacts.py', 'test_corpus.py', 'test_crowds.py',
                      'test_documents.py', 'test_editing.py', 'test_examples.py', 'test_exports.py', 'test_figures.py',
                      'test_film.py', 'test_gltf.py', 'test_live.py', 'test_logs.py', 'test_long_exports.py',
                      'test_ma.py', 'test_measuring.py', 'test_motion_examples.py', 'test_recordings.py',
                      'test_resting.py', 'test_robot_cell.py', 'test_robots.py', 'test_run.py', 'test_scxml.py',
                      'test_tables.py', 'test_textbook.py', 'test_world_files.py', 'test_world_history.py',
                      'test_world_join.py', 'test_world_mishaps.py', 'test_world_people.py', 'test_x3d.py')
