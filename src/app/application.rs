//! The application: one process with one window, which later launches are handed to.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use glib::ExitCode;
use wuzi_core::session::{
    Command,
    coaching::{Ask, Steer},
};

use super::{
    config::APP_ID,
    controller::Controller,
    launch::{self, Launch},
    platform::{sound::Sound, style},
    settings::Settings,
    window::{self, Window},
};

pub fn new(settings: Settings) -> adw::Application {
    let application =
        adw::Application::new(Some(APP_ID), gio::ApplicationFlags::HANDLES_COMMAND_LINE);
    // GTK would add this path to the icon theme while a thread reads that, and then read it again.
    application.set_resource_base_path(None);
    glib::set_application_name(&gettext("Wuzi"));
    launch::declare_options(&application);
    application.connect_startup(|_| style::load());
    application.connect_command_line(move |application, command_line| {
        let Ok(launch) = Launch::of(command_line, &settings) else { return ExitCode::FAILURE };
        let running = application.windows().into_iter().find_map(|it| it.downcast().ok());
        let (window, troubles) = running.map(|window| (window, Vec::new())).unwrap_or_else(|| {
            let (controller, troubles) = Controller::start(settings.clone());
            follow_settings(&settings, controller.clone());
            let window = Window::new(application, controller, settings.clone());
            set_icon_after_first_frame(&window);
            (window, troubles)
        });
        window::launch(&window, launch, troubles);
        ExitCode::SUCCESS
    });
    application
}

/// GTK would draw the icon before it shows the window.
fn set_icon_after_first_frame(window: &Window) {
    window.add_tick_callback(|_, _| {
        glib::idle_add_local_once(|| {
            gtk::Window::set_default_icon_name(APP_ID);
            let shown = gtk::Window::list_toplevels().into_iter().flat_map(|it| it.downcast());
            shown.for_each(|window: gtk::Window| window.set_icon_name(Some(APP_ID)));
        });
        glib::ControlFlow::Break
    });
}

/// Any request also has the board drawn again, in the theme that it has by then.
fn follow_settings(settings: &Settings, controller: Controller) {
    let (own, music) = (settings.clone(), Sound::new(settings.clone()));
    let follow = Rc::new(move || {
        music.follow_settings();
        controller.send(Command::Prefer(own.preferences()));
        controller.send(Command::Coach(Ask::Steer(Steer::Prefer(own.analyser()))));
    });
    follow();
    let on_contrast = follow.clone();
    adw::StyleManager::default().connect_high_contrast_notify(move |_| on_contrast());
    settings.connect_changed(None, move |_, _| follow());
}
