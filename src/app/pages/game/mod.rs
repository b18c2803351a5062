//! The page of the game: the board, the players, the status bar and the panels, as the controller
//! has them.

mod model;

use std::cell::{Cell, OnceCell};

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
use wuzi_core::{
    game::Outcome,
    message,
    message::Message,
    rules::Side,
    session::{Command, Effect, Mode, Session, coaching::Ask},
};

use crate::app::{
    board::{BoardPane, BoardView},
    controller::{Controller, Event},
    panels::{
        coach::{self, CoachPanel},
        engine_log::EngineLog,
        status_bar::{self, StatusBar},
        study::StudyPanel,
    },
    platform::{language::translate, sound::Cue},
    settings::Settings,
    widgets::player_card::PlayerCard,
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "game.ui")]
    pub struct GamePage {
        #[template_child]
        pub(super) flap: TemplateChild<adw::Flap>,
        #[template_child]
        pub(super) study_panel: TemplateChild<StudyPanel>,
        #[template_child]
        pub(super) pane: TemplateChild<BoardPane>,
        #[template_child]
        pub(super) players: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) status_bar: TemplateChild<StatusBar>,
        #[template_child]
        pub(super) pause_page: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub(super) resume_button: TemplateChild<gtk::Button>,
        pub(super) controller: OnceCell<Controller>,
        pub(super) cards: OnceCell<[PlayerCard; 2]>,
        /// Most games never need these two, and the window should not wait for them.
        pub(super) coach: OnceCell<CoachPanel>,
        pub(super) engine_log: OnceCell<EngineLog>,
        /// Whether the status bar has been showing a question.
        pub(super) is_asking: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for GamePage {
        const NAME: &str = "WuziGamePage";
        type Type = super::GamePage;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for GamePage {}
    impl WidgetImpl for GamePage {}
    impl BinImpl for GamePage {}
}

glib::wrapper! {
    pub struct GamePage(ObjectSubclass<imp::GamePage>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl GamePage {
    pub fn attach(&self, window: &gtk::Window, controller: &Controller, settings: &Settings) {
        let imp = self.imp();
        imp.controller.get_or_init(|| controller.clone());
        let cards = imp.cards.get_or_init(|| Side::BOTH.map(PlayerCard::new));
        cards.iter().for_each(|card| imp.players.append(card));
        imp.pane.set_bars(&*imp.players, &*imp.status_bar);
        imp.pane.set_cover(&*imp.pause_page);
        imp.pane.attach(window, controller.clone(), settings);
        self.attach_study_panel();
        let aiming = controller.clone();
        self.board().connect_aim(move |point| {
            if aiming.session().analysing().is_some() {
                aiming.send(Command::Coach(Ask::PointAt(point)));
            }
        });
        let status_bar = imp.status_bar.get();
        status_bar.fit(window.default_width());
        window.connect_default_width_notify(move |window| status_bar.fit(window.default_width()));
        controller.connect(clone!(
            #[weak(rename_to = page)]
            self,
            move |events| page.follow(events)
        ));
        self.follow(&[Event::Updated]);
    }

    pub fn board(&self) -> &BoardView {
        self.imp().pane.board()
    }

    /// It opens and closes the study panel.
    pub fn study_action(&self, name: &str) -> gio::PropertyAction {
        gio::PropertyAction::new(name, &*self.imp().flap, "reveal-flap")
    }

    pub fn announce(&self, news: &Message) {
        self.imp().pane.announce(&translate(news));
    }

    pub fn refuse(&self, reason: &Message) {
        self.imp().status_bar.show_refusal(reason);
        self.announce(reason);
    }

    fn controller(&self) -> &Controller {
        self.imp().controller.get().expect("the window attaches its page before showing it")
    }

    fn sender(&self) -> impl Fn(Command) + use<> {
        let controller = self.controller().clone();
        move |command| controller.send(command)
    }

    fn attach_study_panel(&self) {
        let (imp, send, board) = (self.imp(), self.sender(), self.board().clone());
        imp.study_panel.attach(self.sender());
        imp.flap.connect_reveal_flap_notify(move |flap| {
            send(Command::Study(flap.reveals_flap()));
            if !flap.reveals_flap() {
                board.grab_focus();
            }
        });
        // In a narrow window the panel would cover the board.
        imp.flap.connect_folded_notify(|flap| {
            if flap.is_folded() {
                let flap = flap.clone();
                glib::idle_add_local_once(move || flap.set_reveal_flap(false));
            }
        });
    }

    fn follow(&self, events: &[Event]) {
        let workspace = self.controller().workspace();
        let (imp, session) = (self.imp(), workspace.session());
        if events.iter().any(|event| matches!(event, Event::Updated)) {
            self.board().refresh();
            self.refresh_cover(session);
            self.refresh_panels(session);
            imp.status_bar.refresh(session, workspace.rating_changes());
            self.lead_focus(session);
        }
        for card in imp.cards.get().into_iter().flatten() {
            card.refresh(session, &workspace.profiles().roster());
        }
        for event in events {
            match event {
                &Event::Began { is_for_study, .. } => self.begin(is_for_study),
                &Event::Searched(progress) if !session.is_looking_away() => {
                    imp.status_bar.show_progress(progress);
                }
                Event::Heard(engine, messages) => {
                    imp.engine_log.get().inspect(|log| log.add(engine, messages));
                }
                _ => {}
            }
        }
        let effects = events.iter().filter_map(Event::effect);
        if effects.clone().any(is_news) {
            let news = coach::in_words(session).unwrap_or_else(|| status_bar::in_words(session));
            imp.pane.announce(&news);
        }
        effects.for_each(|effect| self.show_effect(effect, session));
    }

    fn begin(&self, is_for_study: bool) {
        let imp = self.imp();
        imp.engine_log.get().inspect(|log| log.clear());
        let is_revealed = is_for_study && !imp.flap.is_folded();
        imp.flap.set_reveal_flap(is_revealed);
        // A new game knows nothing of a panel that was open already.
        self.controller().send(Command::Study(is_revealed));
        self.board().begin_game();
    }

    fn show_effect(&self, effect: &Effect, session: &Session) {
        let pane = &self.imp().pane;
        match effect {
            Effect::Moved if session.is_looking_away() => pane.play(Cue::Stone),
            Effect::Moved | Effect::Explored => {
                self.board().animate_landing();
                pane.play(Cue::Stone);
            }
            &Effect::Ended(outcome) => {
                self.board().animate_win();
                pane.play(closing_cue(outcome, session.play().mode()));
            }
            Effect::TimeRunsLow => {
                pane.play(Cue::LowTime);
                self.announce(&message!("Time is running out"));
            }
            Effect::Refused(reason) => self.refuse(reason),
            _ => {}
        }
    }

    fn refresh_cover(&self, session: &Session) {
        let (imp, is_hidden) = (self.imp(), session.play().is_board_hidden());
        if imp.pause_page.get_visible() != is_hidden {
            imp.pause_page.set_visible(is_hidden);
            match is_hidden {
                true => imp.resume_button.grab_focus(),
                false => self.board().grab_focus(),
            };
        }
    }

    fn refresh_panels(&self, session: &Session) {
        let (imp, is_in_view) = (self.imp(), !session.play().is_board_hidden());
        // The moves would give away the hidden board.
        imp.study_panel.set_visible(is_in_view && session.setting_up().is_none());
        if imp.flap.reveals_flap() {
            imp.study_panel.refresh(session);
        }

        // The review has its own buttons and words for all that the bar would say.
        imp.status_bar.set_visible(session.review().is_none());
        let has_coach = CoachPanel::is_wanted(session);
        if has_coach {
            imp.coach.get_or_init(|| self.add_panel(CoachPanel::new(self.sender())));
        }
        imp.coach.get().inspect(|panel| panel.refresh(session));

        // An engine's messages share their place with the coach, and give way to it.
        let game = session.game();
        let has_engine = game.seats.players.iter().any(|player| player.engine().is_some());
        let is_live =
            game.outcome().is_none() || imp.engine_log.get().is_some_and(EngineLog::has_text);
        let has_log = has_engine && is_live && is_in_view && !has_coach;
        if has_log {
            imp.engine_log.get_or_init(|| self.add_panel(EngineLog::new()));
        }
        imp.engine_log.get().inspect(|log| log.set_visible(has_log));
    }

    fn add_panel<T: IsA<gtk::Widget>>(&self, panel: T) -> T {
        self.imp().pane.append(&panel);
        panel
    }

    /// To the choice of colour when one is due, and back to the board after any answer, or when
    /// the button that had the focus has gone.
    fn lead_focus(&self, session: &Session) {
        let (imp, play) = (self.imp(), session.play());
        let can_choose = play.choosing_seat().is_some();
        let was_asking = imp.is_asking.replace(can_choose || play.can_answer_draw());
        if can_choose && !was_asking {
            imp.status_bar.first_choice().inspect(|button| _ = button.grab_focus());
        } else if was_asking && !imp.is_asking.get() || !imp.pane.has_usable_focus() {
            self.board().grab_focus();
        }
    }
}

/// Whether a screen reader should say how things stand now.
fn is_news(effect: &Effect) -> bool {
    use Effect::{Changed, Coached, Hinted, Looked, Offered};
    matches!(effect, Changed | Hinted | Looked | Coached | Offered)
}

fn closing_cue(outcome: Outcome, mode: Mode) -> Cue {
    match outcome.winner() {
        Some(winner) if mode != (Mode::Computer { person: winner.other() }) => Cue::Win,
        _ => Cue::Loss,
    }
}
