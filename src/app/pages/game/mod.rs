//! The page of the game: the header bar, the board, the players and the sidebar, as the controller
//! has them.

mod header;
mod model;

use std::cell::{Cell, OnceCell};

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
use header::GameHeader;
use wuzi_core::{
    game::Outcome,
    library::database::Filter,
    message,
    message::Message,
    rules::Side,
    session::{Command, Effect, Mode, Session, coaching::Ask},
};

use crate::app::{
    board::{BoardPane, BoardView},
    controller::{Controller, Event, Workspace},
    panels::{
        coach,
        sidebar::{Sidebar, Tab},
        status_bar,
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
        pub(super) header: TemplateChild<GameHeader>,
        #[template_child]
        pub(super) pane: TemplateChild<BoardPane>,
        #[template_child]
        pub(super) sidebar: TemplateChild<Sidebar>,
        #[template_child]
        pub(super) pause_page: TemplateChild<adw::StatusPage>,

        pub(super) controller: OnceCell<Controller>,
        pub(super) cards: OnceCell<[PlayerCard; 2]>,
        /// Whether the status bar has been showing a question.
        pub(super) is_asking: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for GamePage {
        const NAME: &str = "WuziGamePage";
        type Type = super::GamePage;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for GamePage {}

    impl WidgetImpl for GamePage {
        fn grab_focus(&self) -> bool {
            self.pane.grab_focus()
        }
    }

    impl BoxImpl for GamePage {}
}

glib::wrapper! {
    pub struct GamePage(ObjectSubclass<imp::GamePage>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl GamePage {
    pub fn attach(&self, controller: &Controller, settings: &Settings) {
        let imp = self.imp();
        imp.controller.get_or_init(|| controller.clone());
        let cards = imp.cards.get_or_init(|| Side::BOTH.map(PlayerCard::new));
        cards.iter().for_each(|card| imp.pane.add_card(card));
        imp.pane.set_sidebar(&*imp.sidebar);
        imp.pane.set_cover(&*imp.pause_page);
        imp.pane.attach(self, controller.clone(), settings);
        imp.header.attach(&imp.pane);
        imp.sidebar.attach(controller, settings, self.board());
        let aiming = controller.clone();
        self.board().connect_aim(move |point| {
            if aiming.session().analysing().is_some() {
                aiming.send(Command::Coach(Ask::PointAt(point)));
            }
        });
        let (header, sidebar) = (imp.header.get(), imp.sidebar.get());
        imp.pane.connect_stacked_notify(move |pane| {
            header.fit(pane.stacked());
            sidebar.set_low(pane.stacked());
        });
        imp.pane.connect_card_width_notify(clone!(
            #[weak(rename_to = page)]
            self,
            move |_| page.refresh_cards()
        ));
        controller.connect(clone!(
            #[weak(rename_to = page)]
            self,
            move |events| page.follow(events)
        ));
        self.follow(&[Event::Updated]);
    }

    fn board(&self) -> &BoardView {
        self.imp().pane.board()
    }

    pub fn toggle(&self, tab: Tab) {
        self.imp().sidebar.toggle(tab);
    }

    pub fn find_comment(&self) {
        self.imp().sidebar.find_comment();
    }

    pub fn begin_chat(&self) {
        self.imp().sidebar.begin_chat();
    }

    pub fn shows_status(&self) -> bool {
        self.imp().sidebar.status_bar().is_visible()
    }

    pub fn shows_chat(&self) -> bool {
        self.imp().sidebar.shows_chat()
    }

    pub fn number_to_declare(&self) -> Option<u8> {
        self.imp().sidebar.status_bar().number_to_declare()
    }

    pub fn explorer_filter(&self) -> Filter {
        self.imp().sidebar.explorer_filter()
    }

    pub fn announce(&self, news: &Message) {
        self.imp().pane.announce(&translate(news));
    }

    fn controller(&self) -> &Controller {
        self.imp().controller.get().expect("the window attaches its page before showing it")
    }

    fn follow(&self, events: &[Event]) {
        let workspace = self.controller().workspace();
        let (imp, session) = (self.imp(), workspace.session());
        if events.iter().any(|event| matches!(event, Event::Updated)) {
            // The first refresh makes a button for every point, which the start need not wait for.
            match workspace.has_game() || !session.game().is_blank() {
                true => self.board().refresh(),
                false => self.board().redraw(),
            }
            self.refresh_cover(session);
            imp.header.refresh(&workspace);
            imp.sidebar.refresh(&workspace);
            self.lead_focus(session);
        }
        let friend = session.play().link().map(|link| link.friend());
        let is_relayed = friend.is_some_and(|key| self.controller().switchboard().is_relayed(key));
        imp.sidebar.status_bar().show_connection(session, is_relayed);
        self.refresh_cards();
        for event in events {
            match event {
                Event::Began { .. } => {
                    imp.sidebar.begin();
                    self.board().begin_game();
                    if self.leads_focus() && !imp.is_asking.get() {
                        imp.pane.grab_focus();
                    }
                }
                &Event::Searched(progress) if !session.is_looking_away() => {
                    imp.sidebar.status_bar().show_progress(progress);
                }
                Event::Heard(engine, messages) => imp.sidebar.log(engine, messages),
                _ => {}
            }
        }
        let effects = events.iter().filter_map(Event::effect);
        if let Some(news) = news(effects.clone(), &workspace) {
            imp.pane.announce(&news);
        }
        effects.for_each(|effect| self.show_effect(effect, session));
    }

    fn show_effect(&self, effect: &Effect, session: &Session) {
        let pane = &self.imp().pane;
        match effect {
            Effect::Proposed => pane.play(Cue::Stone),
            Effect::Moved if session.is_looking_away() => pane.play(Cue::Stone),
            Effect::Moved | Effect::Explored => {
                self.board().animate_landing();
                pane.play(Cue::Stone);
            }
            &Effect::Ended(outcome) => {
                let mode = session.play().mode();
                self.imp().sidebar.uncover_status();
                self.board().animate_win();
                pane.play(if is_cheered(outcome, mode) { Cue::Win } else { Cue::Loss });
                if is_cheered(outcome, mode) && mode != Mode::Watch {
                    self.board().celebrate();
                }
            }
            Effect::TimeRunsLow => {
                pane.play(Cue::LowTime);
                self.announce(&message!("Time is running out"));
            }
            Effect::Chatted(Some(_)) => self.imp().sidebar.note_chat(),
            Effect::Offered if status_bar::is_pressing(session) => {
                self.imp().sidebar.uncover_status()
            }
            Effect::Refused(reason) => {
                self.imp().sidebar.status_bar().show_refusal(reason);
                self.announce(reason);
            }
            _ => {}
        }
    }

    /// Nothing that a friend does may turn a line of chat into a move.
    fn leads_focus(&self) -> bool {
        self.is_visible() && !self.imp().sidebar.is_chatting()
    }

    fn refresh_cards(&self) {
        let (imp, workspace) = (self.imp(), self.controller().workspace());
        let roster = workspace.profiles().roster();
        for card in imp.cards.get().into_iter().flatten() {
            card.refresh(workspace.session(), &roster, imp.pane.card_width());
        }
    }

    fn refresh_cover(&self, session: &Session) {
        let (imp, is_hidden) = (self.imp(), session.play().is_board_hidden());
        if imp.pause_page.get_visible() != is_hidden {
            imp.pause_page.set_visible(is_hidden);
            if self.leads_focus() {
                imp.pane.grab_focus();
            }
        }
    }

    /// To the question of an opening when one is due, and back to the board after any answer, or when
    /// the button that had the focus has gone.
    fn lead_focus(&self, session: &Session) {
        let (imp, play) = (self.imp(), session.play());
        let can_choose = play.choosing_seat().is_some() && !play.can_answer();
        let was_asking = imp.is_asking.replace(can_choose || play.can_answer());
        let has_lost_focus = !imp.pane.has_usable_focus();
        if !self.leads_focus() {
            return;
        }
        if can_choose && (!was_asking || has_lost_focus) {
            imp.sidebar.status_bar().focus_question();
        } else if was_asking && !imp.is_asking.get() || has_lost_focus {
            imp.pane.grab_focus();
        }
    }
}

/// What a screen reader should say after these effects.
fn news<'a>(
    mut effects: impl Iterator<Item = &'a Effect> + Clone,
    workspace: &Workspace,
) -> Option<String> {
    use Effect::{Changed, Coached, Hinted, Looked, Offered, TookBack};
    effects.clone().find(|it| matches!(it, Changed | Hinted | Looked | Coached | Offered))?;
    let session = workspace.session();
    let now = coach::analysis_in_words(session)
        .filter(|_| effects.clone().any(|effect| *effect == Coached))
        .or_else(|| coach::in_words(session))
        .unwrap_or_else(|| status_bar::in_words(workspace));
    Some(match effects.any(|effect| *effect == TookBack) {
        true => translate(&message!("Taken back. Before that: {news}", news = now)),
        false => now,
    })
}

/// Whether there is a winner, and no person at this computer has lost to a program.
fn is_cheered(outcome: Outcome, mode: Mode) -> bool {
    outcome.winner().is_some_and(|winner| mode != (Mode::OnePlayer { person: winner.other() }))
}
