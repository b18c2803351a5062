//! The application: one process with one window, which later launches are handed to.

use adw::prelude::*;
use gettextrs::gettext;
use glib::ExitCode;

use super::{
    config::APP_ID,
    launch::{self, Launch},
    settings::Settings,
    window::Window,
};

pub fn new(settings: Settings) -> adw::Application {
    let application =
        adw::Application::new(Some(APP_ID), gio::ApplicationFlags::HANDLES_COMMAND_LINE);
    glib::set_application_name(&gettext("Wuzi"));
    launch::declare_options(&application);
    application.connect_startup(|_| {
        gtk::Window::set_default_icon_name(APP_ID);
        crate::app::platform::style::follow_high_contrast();
    });
    application.connect_command_line(move |application, command_line| {
        let Ok(launch) = Launch::of(command_line, &settings) else { return ExitCode::FAILURE };
        main_window().unwrap_or_else(|| Window::new(application, settings.clone())).launch(launch);
        ExitCode::SUCCESS
    });
    application
}

pub fn main_window() -> Option<Window> {
    let application = gio::Application::default().and_downcast::<gtk::Application>()?;
    application.windows().into_iter().find_map(|window| window.downcast().ok())
}
