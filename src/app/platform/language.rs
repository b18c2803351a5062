//! The player's language.

use std::{io, path::Path};

use gettextrs::{
    LocaleCategory, bind_textdomain_codeset, bindtextdomain, gettext, setlocale, textdomain,
};
use wuzi_core::message::Message;

use crate::app::config::PACKAGE;

/// Must run before any thread is started.
pub fn adopt_locale() {
    // SAFETY: this is the first thing that the program does, so no other thread reads the locale.
    unsafe { setlocale(LocaleCategory::LcAll, "") };
}

pub fn use_translations(folder: &Path) -> io::Result<()> {
    bindtextdomain(PACKAGE, folder)?;
    bind_textdomain_codeset(PACKAGE, "UTF-8")?;
    textdomain(PACKAGE)?;
    Ok(())
}

pub fn translate(message: &Message) -> String {
    message.render(&gettext)
}
