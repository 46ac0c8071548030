# Only these two benchmarks need C++ and a peer, so all else builds without them.
osg = dependency('openscenegraph-osgUtil', method: 'pkg-config', required: false, include_type: 'system')
if osg.found() and add_languages('cpp', required: false, native: false)
  executable('bench-traversal', 'bench-traversal.c', 'bench.c', 'osg-peer.cpp', dependencies: [test_support, osg],
    build_by_default: false)
endif

fcl = dependency('fcl', method: 'pkg-config', required: false, include_type: 'system')
if fcl.found() and add_languages('cpp', required: false, native: false)
  # FCL's own flags name an old C++, which neither its peer nor the C files can be compiled with.
  fcl_peer = static_library('fcl-peer', 'fcl-peer.cpp', dependencies: [deps['gio-2.0'], fcl],
    cpp_args: ['-std=c++17', '-DNDEBUG'], build_by_default: false)
  executable('bench-narrow', 'bench-narrow.c', 'bench.c', 'collide-meshes.c', link_with: fcl_peer, dependencies: engine,
    build_by_default: false)
endif

executable('bench-log', 'bench-log.c', 'bench.c', 'log-generator.c', 'log-probe.c', dependencies: engine,
  build_by_default: false)
executable('bench-spill', 'bench-spill.c', 'bench.c', 'log-generator.c', 'log-probe.c', dependencies: engine,
  build_by_default: false)
executable('bench-edit', 'bench-edit.c', 'bench.c', 'edit-probe.c', 'log-generator.c', dependencies: window_parts,
  build_by_default: false)
executable('bench-devstone', 'bench-devstone.c', 'bench.c', 'sim-probe.c', dependencies: test_support,
  build_by_default: false)
executable('bench-window', 'bench-window.c', 'bench.c', dependencies: window_parts, build_by_default: false)
executable('bench-cull', 'bench-cull.c', 'bench.c', dependencies: engine, build_by_default: false,
  c_args: '-DFACTORY="@0@"'.format(meson.project_source_root() / 'data/examples/factory.orrery'))
executable('bench-city', 'bench-city.c', 'bench.c', dependencies: engine, build_by_default: false)
executable('bench-spaces', 'bench-spaces.c', 'bench.c', dependencies: engine, build_by_default: false)
executable('bench-draw', 'bench-draw.c', 'bench.c', dependencies: test_support, build_by_default: false)
executable('bench-broad', 'bench-broad.c', 'bench.c', dependencies: engine, build_by_default: false)
executable('bench-export', 'bench-export.c', 'bench.c', 'log-generator.c', dependencies: engine, build_by_default: false,
  c_args: '-DFACTORY="@0@"'.format(meson.project_source_root() / 'data/examples/factory.orrery'))
executable('bench-world', 'bench-world.c', 'bench.c', dependencies: test_support, build_by_default: false)
executable('bench-cells', 'bench-cells.c', 'bench.c', dependencies: engine, build_by_default: false)
executable('bench-charts', 'bench-charts.c', 'bench.c', dependencies: engine, build_by_default: false)
executable('bench-verify', 'bench-verify.c', 'bench.c', dependencies: engine, build_by_default: false,
  c_args: ['-DPHILOSOPHERS="@0@"'.format(meson.project_source_root() / 'data/examples/philosophers.orrery'),
    '-DCLI="@0@"'.format(meson.project_build_root() / 'app/orrery-cli')])
executable('bench-queue', 'bench-queue.c', 'bench.c', dependencies: engine, build_by_default: false,
  c_args: '-DEXAMPLES="@0@"'.format(meson.project_source_root() / 'data/examples'))
executable('bench-sweep', 'bench-sweep.c', 'bench.c', dependencies: engine, build_by_default: false,
  c_args: '-DQUEUE="@0@"'.format(meson.project_source_root() / 'data/examples/queue.orrery'))
