//! The main window: the game, the pages over it, and the toasts. Its actions lead to the
//! controller, at once or by way of the dialogs in the modules here, which keep no state.

pub mod actions;
mod chooser;
mod collecting;
mod exporting;
mod inviting;
mod launching;
mod loading;
mod paging;
mod questions;
mod saving;
mod studying;

use std::cell::{Cell, OnceCell};

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
pub use launching::launch;
use wuzi_core::{message, message::Message, session::Effect};

use super::{
    controller::{Controller, Event, Request},
    dialogs::{self, alert::Alert, start::StartDialog},
    pages::{game::GamePage, navigator::Navigator},
    panels::status_bar::{missed, tidings},
    platform::{language::translate, screen_reader::name_menu_items},
    settings::Settings,
    widgets::{names, toast},
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "window.ui")]
    pub struct Window {
        #[template_child]
        pub(super) navigator: TemplateChild<Navigator>,
        #[template_child]
        pub(super) toasts: TemplateChild<gtk::Overlay>,
        #[template_child]
        pub(super) page: TemplateChild<GamePage>,
        pub(super) ties: OnceCell<(Controller, Settings)>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Window {
        const NAME: &str = "WuziWindow";
        type Type = super::Window;
        type ParentType = adw::ApplicationWindow;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Window {}
    impl WidgetImpl for Window {}

    impl WindowImpl for Window {
        fn close_request(&self) -> glib::Propagation {
            questions::ask_to_quit(&self.obj());
            glib::Propagation::Stop
        }
    }

    impl ApplicationWindowImpl for Window {}
    impl AdwApplicationWindowImpl for Window {}
}

glib::wrapper! {
    pub struct Window(ObjectSubclass<imp::Window>)
        @extends adw::ApplicationWindow, gtk::ApplicationWindow, gtk::Window, gtk::Widget,
        @implements gio::ActionGroup, gio::ActionMap, gtk::Accessible, gtk::Buildable,
            gtk::ConstraintTarget, gtk::Native, gtk::Root, gtk::ShortcutManager;
}

impl Window {
    pub fn new(application: &adw::Application, controller: Controller, settings: Settings) -> Self {
        let window: Self = glib::Object::builder()
            .property("application", application)
            .property("default-width", settings.int("window-width"))
            .property("default-height", settings.int("window-height"))
            .property("maximized", settings.boolean("window-maximized"))
            .build();
        let imp = window.imp();
        let (controller, settings) = imp.ties.get_or_init(|| (controller, settings));
        // First, since the page gives the focus to buttons that must be enabled by then.
        actions::add(&window);
        imp.page.attach(controller, settings);
        paging::follow_turns(&window);
        name_menu_items(&window);
        imp.toasts.add_controller(loading::drop_target(&window));

        controller.connect(clone!(
            #[weak]
            window,
            move |events| events.iter().for_each(|event| window.follow(event))
        ));
        window
    }

    fn controller(&self) -> &Controller {
        &self.imp().ties.get().expect("the window is made by Window::new").0
    }

    fn settings(&self) -> &Settings {
        &self.imp().ties.get().expect("the window is made by Window::new").1
    }

    fn page(&self) -> &GamePage {
        &self.imp().page
    }

    fn navigator(&self) -> &Navigator {
        &self.imp().navigator
    }

    fn send(&self, request: impl Into<Request>) {
        self.controller().send(request);
    }

    fn follow(&self, event: &Event) {
        match event {
            Event::Began { warnings } => {
                // Another launch can bring a game while a question about the last one is open.
                questions::withdraw_all();
                self.navigator().go_to_game();
                dialogs::find::<StartDialog>().inspect(GtkWindowExt::close);
                if !warnings.is_empty() {
                    let heading = message!("Part of the Record Is Damaged");
                    self.show_error(&heading, &questions::as_lines(warnings));
                }
            }
            Event::Closed => self.quit(),
            Event::WouldLose { cause, next } => questions::ask_to_save(self, cause, next),
            Event::ChangedOutside(path) => questions::ask_to_overwrite(self, path),
            &Event::Session(Effect::RuleInDoubt { for_review }) => {
                studying::confirm_rule_for_coach(self, for_review)
            }
            Event::Notice(news) => self.toast(news),
            Event::Session(Effect::RematchAgreed) => toast::dismiss(&self.imp().toasts),
            Event::Session(Effect::Chatted(Some(line))) => self.pass_on(line),
            Event::Session(Effect::Moved) if !self.page().is_visible() => self.tell_of_friend(),
            Event::Session(effect) if !self.page().shows_status() => {
                self.stand_in_for_status(effect)
            }
            Event::WouldAbandon(next) => questions::ask_to_abandon(self, next),
            Event::Failed { heading, cause } => _ = self.show_error(heading, cause),
            Event::Updated
            | Event::Session(_)
            | Event::Searched(_)
            | Event::Heard(..)
            | Event::Online
            | Event::Tournament(_) => {}
        }
    }

    fn toast(&self, news: &Message) {
        self.page().announce(news);
        toast::show(&self.imp().toasts, &translate(news));
    }

    fn stand_in_for_status(&self, effect: &Effect) {
        let session = self.controller().session();
        if session.play().link().is_some() && matches!(effect, Effect::Offered | Effect::Ended(_)) {
            self.tell_of_friend();
        } else if let Some(news) = missed(effect, &session).filter(|_| self.page().is_visible()) {
            // The page has told the screen reader.
            toast::show(&self.imp().toasts, &translate(&news));
        }
    }

    fn tell_of_friend(&self) {
        tidings(&self.controller().session()).inspect(|news| self.toast(news));
    }

    /// What a friend has said.
    fn pass_on(&self, line: &str) {
        let speaker = names::friend_in(self.controller().session().game());
        let said = message!("{player}: {text}", text = line).with_message("player", speaker);
        if self.page().shows_chat() { self.page().announce(&said) } else { self.toast(&said) }
    }

    fn offer_to_restore(&self, done: &str) {
        let restore = clone!(
            #[weak(rename_to = window)]
            self,
            move || ActionGroupExt::activate_action(&window, "restore", None)
        );
        toast::offer_to_restore(&self.imp().toasts, done, restore);
    }

    fn show_error(&self, heading: &Message, body: &Message) -> Alert {
        let dialog = Alert::notice(&self.foremost(), &translate(heading), &translate(body));
        self.present_over_game(&dialog);
        dialog
    }

    /// The parent for a window that the start dialog can lead to.
    fn foremost(&self) -> gtk::Window {
        dialogs::find::<StartDialog>().map_or(self.clone().upcast(), Cast::upcast)
    }

    /// The clock stands still behind the dialog, which can use the window's actions.
    fn present_over_game(&self, dialog: &impl IsA<gtk::Window>) {
        let (dialog, hold) = (dialog.as_ref(), Cell::new(Some(self.controller().hold_clock())));
        dialog.insert_action_group("win", Some(self));
        dialog.connect_unmap(move |_| drop(hold.take()));
        dialog.present();
    }

    fn quit(&self) {
        let (settings, (width, height)) = (self.settings().draft(), self.default_size());
        // A desktop may lock these keys, and that must not keep the window open.
        settings.set_int("window-width", width).ok();
        settings.set_int("window-height", height).ok();
        settings.set_boolean("window-maximized", self.is_maximized()).ok();
        settings.apply();
        // Not `destroy`: GTK 4.8 would free this window under the dialog that is asking to quit.
        self.application().inspect(ApplicationExt::quit);
    }
}
