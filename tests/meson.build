python = find_program('python3')

test_env = environment({
  'ORRERY_BUILD': meson.project_build_root(),
  'ORRERY_SOURCE': meson.project_source_root(),
  'PYTHONPATH': meson.current_source_dir() / 'support',
  'PYTHONDONTWRITEBYTECODE': '1',
  'ORRERY_CACHE': meson.current_build_dir() / 'cache',
  'ORRERY_CACHE_FALLBACK': '',
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
})

test_support = declare_dependency(
  link_with: static_library('test-support', 'support/orr-test.c', 'support/orr-test-world.c', dependencies: engine),
  include_directories: 'support',
  dependencies: engine,
)

# Each folder adds to these. A C test is one source file, named from here and without ".c".
c_tests = []
python_tests = []
gui_tests = []

foreach folder : ['base', 'expr', 'geometry', 'cells', 'collide', 'model', 'trace', 'sim', 'visual', 'scene', 'render', 'diagram',
                  'formats', 'world', 'project', 'library', 'cli', 'gui', 'tools', 'bench']
  subdir(folder)
endforeach

foreach name : c_tests
  test(name, executable(name.underscorify(), name + '.c', dependencies: test_support, build_by_default: false),
    env: test_env, protocol: 'tap', suite: 'engine', timeout: 300)
endforeach

foreach suite, scripts : {'cli': python_tests, 'gui': gui_tests}
  foreach script : scripts
    test(import('fs').stem(script), python, args: script, depends: programs,
      env: test_env, protocol: 'tap', suite: suite, timeout: 600)
  endforeach
endforeach
