app_args = [
  '-DORR_LOCALE_DIR="@0@"'.format(get_option('prefix') / get_option('localedir')),
  '-DORR_DATA_DIR="@0@"'.format(data_dir),
]

cli = executable('orrery-cli',
  'cli/main.c',
  'cli/orr-arguments.c',
  'cli/orr-command-run.c',
  'cli/orr-commands-editing.c',
  'cli/orr-commands.c',
  'cli/orr-open.c',
  'cli/orr-report.c',
  'cli/orr-script-behavior.c',
  'cli/orr-script-scene.c',
  'cli/orr-script-tree.c',
  'cli/orr-script.c',
  'cli/orr-watch.c',
  'orr-locale.c',
  c_args: app_args,
  dependencies: engine,
  install: true,
)

window_library = static_library('orrery-window',
  'window/orr-asset-loader.c',
  'window/orr-keys.c',
  'window/orr-task.c',
  'window/orr-window-adding.c',
  'window/orr-window-appearance.c',
  'window/orr-window-arranging.c',
  'window/orr-window-assets.c',
  'window/orr-window-audit.c',
  'window/orr-window-cells.c',
  'window/orr-window-clipboard.c',
  'window/orr-window-couplings.c',
  'window/orr-window-driving.c',
  'window/orr-window-editing.c',
  'window/orr-window-expressions.c',
  'window/orr-window-files.c',
  'window/orr-window-help.c',
  'window/orr-window-machine.c',
  'window/orr-window-memory.c',
  'window/orr-window-menus.c',
  'window/orr-window-notices.c',
  'window/orr-window-panes.c',
  'window/orr-window-playback.c',
  'window/orr-window-probe.c',
  'window/orr-window-recovery.c',
  'window/orr-window-running.c',
  'window/orr-window-saving.c',
  'window/orr-window-scene.c',
  'window/orr-window-workspace.c',
  'window/orr-window.c',
  'window/orr-worker.c',
  ui_resources,
  c_args: app_args,
  dependencies: widgets,
)

# Nothing calls the resources, so only linking it whole keeps them.
window_parts = declare_dependency(link_whole: window_library, include_directories: 'window', dependencies: widgets)

window = executable('orrery', 'orr-locale.c', 'window/main.c', c_args: app_args, dependencies: window_parts,
  install: true)

programs = [cli, window]
