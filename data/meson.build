shader_resources = gnome.compile_resources('orr-shaders', 'shaders/shaders.gresource.xml',
  source_dir: 'shaders',
  c_name: 'orr_shaders',
)
