//! All that touches GTK.

mod application;
mod board;
mod config;
mod controller;
mod dialogs;
mod launch;
mod pages;
mod panels;
mod platform;
mod settings;
mod widgets;
mod window;

use gio::prelude::*;
use platform::{language, support_files};

pub fn run() -> glib::ExitCode {
    match prepare() {
        Ok(settings) => application::new(settings).run(),
        Err(error) => {
            eprintln!("wuzi: {error:#}");
            glib::ExitCode::FAILURE
        }
    }
}

fn prepare() -> anyhow::Result<settings::Settings> {
    language::adopt_locale();
    let files = support_files::find()?;
    language::use_translations(&files.locale_folder)?;
    gio::resources_register_include!("wuzi.gresource")?;
    Ok(settings::Settings::new(files.schema))
}
