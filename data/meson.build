datadir = get_option('datadir')
po_dir = meson.project_source_root() / 'po'

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

metainfo = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data(app_id + '.mime.xml', rename: app_id + '.xml', install_dir: datadir / 'mime/packages')
install_data(app_id + '.gschema.xml', install_dir: datadir / 'glib-2.0/schemas')
install_data('icons/apps' / app_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons/apps' / app_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

checks = {
  'desktop-file-validate': [desktop_file],
  'appstreamcli': ['validate', '--no-net', '--explain', metainfo],
  'glib-compile-schemas': ['--strict', '--dry-run', meson.current_source_dir()],
}
foreach name, arguments : checks
  checker = find_program(name, required: false)
  if checker.found()
    test(name, checker, args: arguments, suite: 'data')
  endif
endforeach
