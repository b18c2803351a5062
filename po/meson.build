# build-aux/translations keeps the template up to date: xgettext alone cannot read Rust.
i18n.gettext('wuzi')
