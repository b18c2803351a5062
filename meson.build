project('wuzi', version: '0.1.0', license: 'MIT', meson_version: '>= 1.0')

app_id = 'io.github.wuzi_gomoku.Wuzi'
i18n = import('i18n')

dependency('gtk4', version: '>= 4.8')
dependency('libadwaita-1', version: '>= 1.2')

cargo = find_program('cargo')
cargo_options = ['--locked', '--manifest-path', meson.project_source_root() / 'Cargo.toml']
cargo_target = meson.project_build_root() / 'cargo'
cargo_env = {
  'CARGO_TARGET_DIR': cargo_target,
  'WUZI_LOCALEDIR': get_option('prefix') / get_option('localedir'),
}

programs = ['wuzi', 'wuzi-cli', 'pbrain-wuzi']
custom_target(
  'programs',
  output: programs,
  command: [find_program('build-aux/cargo-build'), '@OUTDIR@', programs],
  env: cargo_env,
  build_always_stale: true,
  build_by_default: true,
  console: true,
  install: true,
  install_dir: get_option('bindir'),
)

test(
  'core',
  cargo,
  args: ['test', cargo_options, '--release', '--package', 'wuzi-core'],
  env: cargo_env,
  timeout: 1200,
)

subdir('data')
subdir('po')

import('gnome').post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
