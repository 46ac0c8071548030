widget_deps = [engine, deps['gtk4'], deps['libadwaita-1']]
widget_folders = include_directories('.', 'expression', 'inspector', 'playback', 'scene', 'shell', 'tree')

widget_library = static_library('orrery-widgets',
  'orr-canvas.c',
  'orr-compat.c',
  'orr-menus.c',
  'orr-problem-list.c',
  'orr-session.c',
  'orr-ui.c',
  'expression/orr-expression-entry.c',
  'inspector/orr-color-button.c',
  'inspector/orr-inspector.c',
  'inspector/orr-property-editor.c',
  'playback/orr-event-table.c',
  'playback/orr-lanes.c',
  'playback/orr-play-bar.c',
  'playback/orr-timeline.c',
  'scene/orr-scene-input.c',
  'scene/orr-scene-view.c',
  'shell/orr-key-file.c',
  'shell/orr-preferences.c',
  'tree/orr-model-tree.c',
  'tree/orr-node-list.c',
  include_directories: widget_folders,
  dependencies: widget_deps,
)

widgets = declare_dependency(link_with: widget_library, include_directories: widget_folders, dependencies: widget_deps)
