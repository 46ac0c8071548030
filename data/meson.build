shader_resources = gnome.compile_resources('orr-shaders', 'shaders/shaders.gresource.xml',
  source_dir: 'shaders',
  c_name: 'orr_shaders',
)

world_resources = gnome.compile_resources('orr-worlds', 'worlds/worlds.gresource.xml',
  source_dir: 'worlds',
  c_name: 'orr_worlds',
)

install_subdir('examples', install_dir: data_dir)
install_subdir('library', install_dir: data_dir)
install_subdir('schemas', install_dir: data_dir)
install_data('icons/scalable/apps' / app_id + '.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps',
)
