executable('bench-log', 'bench-log.c', 'log-generator.c', 'log-probe.c', dependencies: engine,
  build_by_default: false)
