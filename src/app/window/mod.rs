//! The main window. It owns the session, carries out its effects and shows its state.

pub mod actions;
mod chooser;
mod coaching;
mod effects;
mod launching;
mod opening;
mod players;
mod questions;
mod saving;
mod stage;
mod studying;
mod table_layout;
mod training;
mod visitors;

use std::{
    cell::{Cell, OnceCell, Ref, RefCell},
    rc::Rc,
};

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use table_layout::TableLayout;
use wuzi_core::{
    message::Message,
    rules::Side,
    session::{Command, Session},
};

use super::{
    board::{Act, BoardView},
    config::PACKAGE,
    controller::{engines::ExternalEngines, profiles::Profiles, storage::Storage, worker::Worker},
    dialogs::{self, start::StartDialog},
    panels::{coach::CoachPanel, engine_log::EngineLog, status_bar::StatusBar, study::StudyPanel},
    platform::{
        language::translate,
        screen_reader::{Announcer, name_icon_buttons},
        sound::Sound,
    },
    settings::Settings,
    widgets::{names::rule_and_size, player_card::PlayerCard},
};

/// What the window is made with.
struct Parts {
    session: Rc<RefCell<Session>>,
    settings: Settings,
    storage: RefCell<Storage>,
    profiles: Rc<Profiles>,
    cards: [PlayerCard; 2],
    sound: Sound,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "window.ui")]
    pub struct Window {
        #[template_child]
        pub(super) window_title: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub(super) toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub(super) table: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) players: TemplateChild<gtk::Box>,

        #[template_child]
        pub(super) board: TemplateChild<BoardView>,
        #[template_child]
        pub(super) pause_page: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub(super) resume_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) status_bar: TemplateChild<StatusBar>,

        #[template_child]
        pub(super) menu_button: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub(super) flap: TemplateChild<adw::Flap>,
        #[template_child]
        pub(super) study_panel: TemplateChild<StudyPanel>,

        pub(super) edit_toast: glib::WeakRef<adw::Toast>,
        pub(super) parts: OnceCell<Parts>,
        pub(super) announcer: Announcer,
        pub(super) thinker: Cell<Option<Worker>>,
        pub(super) coach: OnceCell<CoachPanel>,
        pub(super) coach_worker: Cell<Option<Worker>>,
        pub(super) visitors: RefCell<ExternalEngines>,
        pub(super) engine_log: OnceCell<EngineLog>,
        /// What the game that has just ended did to the ratings.
        pub(super) rating_news: RefCell<Option<String>>,
        /// What was wrong with the players' file, until that has been said.
        pub(super) roster_damage: Cell<Option<Message>>,
        pub(super) next_tick: RefCell<Option<glib::SourceId>>,

        pub(super) start_dialog: glib::WeakRef<StartDialog>,
        /// Where Save writes.
        pub(super) file: RefCell<Option<std::path::PathBuf>>,
        /// Whether the game has changes that are on no disk, because the autosave failed.
        pub(super) at_risk: Cell<bool>,
        /// False until a game has been started, opened or continued.
        pub(super) has_game: Cell<bool>,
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
            self.obj().ask_to_quit();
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
    pub fn new(application: &adw::Application, settings: Settings) -> Self {
        let window: Self = glib::Object::builder()
            .property("application", application)
            .property("default-width", settings.int("window-width"))
            .property("default-height", settings.int("window-height"))
            .property("maximized", settings.boolean("window-maximized"))
            .build();
        let imp = window.imp();
        let folder = glib::user_data_dir().join(PACKAGE);
        let (profiles, damage) = Profiles::open(folder.clone());
        imp.roster_damage.set(damage);
        let parts = imp.parts.get_or_init(|| Parts {
            session: Rc::new(RefCell::new(Session::new(rand::random()))),
            sound: Sound::new(settings.clone()),
            settings,
            storage: RefCell::new(Storage::new(folder)),
            profiles: Rc::new(profiles),
            cards: Side::BOTH.map(PlayerCard::new),
        });
        imp.table.set_layout_manager(Some(TableLayout::default()));
        parts.cards.iter().for_each(|card| imp.players.append(card));
        name_icon_buttons(window.upcast_ref());
        window.add_actions();
        window.attach_board();
        window.attach_study_panel();
        window.attach_coach();
        window.accept_dropped_files();
        window.follow_settings();
        imp.status_bar.fit(window.default_width());
        window.connect_default_width_notify(|window| {
            window.imp().status_bar.fit(window.default_width())
        });
        window.connect_focus_widget_notify(|window| window.imp().announcer.clear());
        window
    }

    fn parts(&self) -> &Parts {
        self.imp().parts.get().expect("the window is made by Window::new")
    }

    fn session(&self) -> Ref<'_, Session> {
        self.parts().session.borrow()
    }

    fn settings(&self) -> &Settings {
        &self.parts().settings
    }

    fn attach_board(&self) {
        let board = self.imp().board.get();
        board.attach(
            self.parts().session.clone(),
            self.settings().clone(),
            clone!(
                #[weak(rename_to = window)]
                self,
                move |choice| match choice {
                    Ok(Act::Play(point)) => window.apply(Command::Play(point)),
                    Ok(Act::Walk(walk)) => window.apply(Command::Look(walk)),
                    Err(reason) => window.refuse(&reason),
                }
            ),
        );
        dialogs::return_focus(&self.imp().menu_button, &board);
        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(move |_, key, code, modifiers| {
            board.type_key(key, code, modifiers)
        });
        self.add_controller(keys);
    }

    fn follow_settings(&self) {
        let follow = clone!(
            #[weak(rename_to = window)]
            self,
            move || {
                window.parts().sound.follow_settings();
                window.apply(Command::Prefer(window.settings().preferences()));
            }
        );
        adw::StyleManager::default().connect_high_contrast_notify(clone!(
            #[strong]
            follow,
            move |_| follow()
        ));
        follow();
        self.settings().connect_changed(None, move |_, _| follow());
    }

    fn refresh(&self) {
        let imp = self.imp();
        imp.board.refresh();
        self.enable_actions();
        self.show_board_or_pause_page();
        self.refresh_study_panel();
        self.refresh_coach();
        self.refresh_engine_log();

        let session = self.session();
        if session.game().outcome().is_none() {
            imp.rating_news.take();
        }
        let ratings = imp.rating_news.borrow().clone().filter(|_| !session.is_looking_away());
        imp.status_bar.refresh(&session, ratings.as_deref());
        imp.window_title.set_title(&self.file_name().unwrap_or_else(|| gettext("Wuzi")));
        imp.window_title.set_subtitle(&translate(&rule_and_size(session.game())));
    }

    fn show_board_or_pause_page(&self) {
        let imp = self.imp();
        let is_hidden = self.session().is_board_hidden();
        if imp.pause_page.get_visible() != is_hidden {
            imp.pause_page.set_visible(is_hidden);
            imp.board.set_visible(!is_hidden);
            if is_hidden {
                imp.resume_button.grab_focus()
            } else {
                imp.board.grab_focus()
            };
        }
    }

    fn refuse(&self, reason: &Message) {
        self.imp().status_bar.show_refusal(reason);
        self.announce(reason);
    }

    fn announce(&self, news: &Message) {
        self.imp().announcer.say(self, &translate(news));
    }

    fn toast(&self, message: &Message) {
        self.announce(message);
        // A toast's own title would be read as markup, and cut short in a narrow window.
        let title = gtk::Label::builder()
            .label(translate(message))
            .wrap(true)
            .wrap_mode(gtk::pango::WrapMode::WordChar)
            .natural_wrap_mode(gtk::NaturalWrapMode::None)
            .xalign(0.0)
            .build();
        self.imp().toasts.add_toast(adw::Toast::builder().custom_title(&title).timeout(3).build());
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
