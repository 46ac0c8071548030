app_args = [
  '-DORR_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DORR_DATA_DIR="@0@"'.format(data_dir),
]

cli = executable('orrery-cli',
  'cli/main.c',
  'cli/orr-arguments.c',
  'cli/orr-commands.c',
  'cli/orr-watch.c',
  'orr-locale.c',
  c_args: app_args,
  dependencies: engine,
  install: true,
)

programs = [cli]
