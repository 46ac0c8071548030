ui_resources = gnome.compile_resources('orr-resources', 'orrery.gresource.xml',
  source_dir: ['.', '../data'],
  c_name: 'orr',
)
