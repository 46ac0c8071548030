widget_deps = [engine, deps['gtk4'], deps['libadwaita-1']]

widget_library = static_library('orrery-widgets',
  'orr-canvas.c',
  'orr-color-button.c',
  'orr-compat.c',
  'orr-event-table.c',
  'orr-inspector.c',
  'orr-lanes.c',
  'orr-model-tree.c',
  'orr-node-list.c',
  'orr-play-bar.c',
  'orr-problem-list.c',
  'orr-property-editor.c',
  'orr-scene-input.c',
  'orr-scene-view.c',
  'orr-session.c',
  'orr-timeline.c',
  'orr-ui.c',
  dependencies: widget_deps,
)

widgets = declare_dependency(link_with: widget_library, include_directories: '.', dependencies: widget_deps)
