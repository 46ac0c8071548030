python = find_program('python3')

test_env = environment({
  'ORRERY_BUILD': meson.project_build_root(),
  'ORRERY_SOURCE': meson.project_source_root(),
  'PYTHONPATH': meson.current_source_dir() / 'support',
  'PYTHONDONTWRITEBYTECODE': '1',
  'ORRERY_CACHE': meson.current_build_dir() / 'cache',
  'ORRERY_CACHE_FALLBACK': '',
  # Software OpenGL would otherwise compile the same shaders for every window and picture.
  'MESA_SHADER_CACHE_DIR': meson.current_build_dir() / 'shaders',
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

foreach folder : ['base', 'expr', 'geometry', 'cells', 'collide', 'model', 'trace', 'sim', 'study', 'visual', 'scene', 'render', 'diagram',
                  'formats', 'world', 'project', 'library', 'cli', 'gui', 'tools', 'bench']
  subdir(folder)
endforeach

# Every test links most of the engine, which mold does in a third of the time.
quick_link = cc.get_supported_link_arguments('-fuse-ld=mold')

foreach name : c_tests
  program = executable(name.underscorify(), name + '.c', dependencies: test_support, link_args: quick_link,
    build_by_default: false)
  test(name, program, env: test_env, protocol: 'tap', suite: 'engine', timeout: 300)
endforeach

# The longest tests start first, so that none is left running alone at the end.
foreach suite, scripts : {'cli': python_tests, 'gui': gui_tests}
  foreach script : scripts
    test(import('fs').stem(script), python, args: script, depends: programs,
      env: test_env, protocol: 'tap', suite: suite, timeout: 600, priority: suite == 'gui' ? 2 : 1)
  endforeach
endforeach
