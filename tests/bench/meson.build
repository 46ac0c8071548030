executable('bench-log', 'bench-log.c', 'bench.c', 'log-generator.c', 'log-probe.c', dependencies: engine,
  build_by_default: false)
executable('bench-edit', 'bench-edit.c', 'bench.c', 'edit-probe.c', 'log-generator.c', dependencies: window_parts,
  build_by_default: false)
executable('bench-devstone', 'bench-devstone.c', 'bench.c', 'sim-probe.c', dependencies: test_support,
  build_by_default: false)
executable('bench-window', 'bench-window.c', 'bench.c', dependencies: window_parts, build_by_default: false)
