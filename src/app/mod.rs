//! All that touches GTK.

mod about;
mod application;
mod board;
mod club;
mod coach;
mod config;
mod dialogs;
mod engines;
mod game_chooser;
mod game_row;
mod help;
mod i18n;
mod kept_file;
mod launch;
mod my_games;
mod names;
mod picture;
mod player_card;
mod preferences;
mod rows;
mod screen_reader;
mod settings;
mod sound;
mod start_dialog;
mod status_bar;
mod storage;
mod study_panel;
mod support_files;
mod thinker;
mod trainer;
mod window;
mod worker;

use gio::prelude::*;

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
    i18n::adopt_locale();
    let files = support_files::find()?;
    i18n::use_translations(&files.locale_folder)?;
    gio::resources_register_include!("wuzi.gresource")?;
    Ok(settings::Settings::new(files.schema))
}
