project('orrery', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu17', 'buildtype=debugoptimized', 'warning_level=2'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'org.orrery.Orrery'
data_dir = get_option('prefix') / get_option('datadir') / 'orrery'

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DGETTEXT_PACKAGE="orrery"',
  '-DG_LOG_DOMAIN="Orrery"',
  '-DORR_VERSION="@0@"'.format(meson.project_version()),
  '-DORR_APP_ID="@0@"'.format(app_id),
  # One source for Debian 12's libraries and for current ones.
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74', '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2', '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  # Fused multiply-adds would make results depend on the processor.
  '-ffp-contract=off',
  cc.get_supported_arguments(
    '-Wno-unused-parameter', '-Wno-missing-field-initializers',
    '-Wshadow', '-Wformat=2', '-Wno-format-nonliteral', '-Wmissing-prototypes', '-Wstrict-prototypes',
    '-Wfloat-conversion', '-Wpointer-arith', '-Wundef', '-Wvla', '-Wwrite-strings',
    '-Wduplicated-cond', '-Wlogical-op', '-ftree-vectorize',
  ),
  language: 'c',
)

deps = {}
foreach name, version : {
  'gio-2.0': '2.74', 'gmodule-no-export-2.0': '2.74', 'libxml-2.0': '2.9', 'epoxy': '1.5', 'cglm': '0.8',
  'pangocairo': '1.50', 'libpng': '1.6', 'gdk-pixbuf-2.0': '2.42',
  'assimp': '5.2', 'glu': '9.0', 'libarchive': '3.6', 'sleef': '3.5', 'gtk4': '4.8', 'libadwaita-1': '1.2',
  'sqlite3': '3.35', 'libpq': '14',
}
  deps += {name: dependency(name, version: '>= ' + version, include_type: 'system')}
endforeach
deps += {'meshoptimizer': cc.find_library('meshoptimizer', has_headers: 'meshoptimizer.h')}

pch = {}
foreach name : ['glib', 'gtk']
  pch += {name: get_option('precompile') ? meson.project_source_root() / 'tools/pch/pch-@0@.h'.format(name) : []}
endforeach

subdir('data')
subdir('engine')
subdir('ui')
subdir('widgets')
subdir('app')
subdir('po')
subdir('tests')
