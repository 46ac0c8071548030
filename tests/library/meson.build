c_tests += ['library/test-library']

# Built here for the warnings and the linter. The test builds it again, against the installed files.
executable('car-wash', '../../examples/car-wash/car-wash.c', include_directories: '../../engine/public',
  link_with: liborrery)

test('test_installed', python, args: files('test_installed.py'), depends: [liborrery, cli],
  env: test_env, protocol: 'tap', suite: 'cli', timeout: 300)
