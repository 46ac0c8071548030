c_tests += ['library/test-library']

test('test_installed', python, args: files('test_installed.py'), depends: [liborrery, cli],
  env: test_env, protocol: 'tap', suite: 'cli', timeout: 300)
