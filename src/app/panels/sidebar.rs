//! All that stands beside or below the game's board: the status bar, one panel, and the tabs that
//! choose it.

use std::cell::{Cell, OnceCell};

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    game::Step,
    library::database::Filter,
    message::Message,
    session::{Command, Session, Tool, coaching::Ask},
};

use super::{
    chat::ChatPanel,
    coach::CoachPanel,
    engine_log::EngineLog,
    explorer::ExplorerPanel,
    status_bar::{StatusBar, is_guiding},
    study::StudyPanel,
};
use crate::app::{
    board::BoardView,
    controller::{Controller, Workspace},
    settings::Settings,
    widgets::{menu, scroll_into_view},
};

const UNREAD: &str = "unread";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Moves,
    Analysis,
    Review,
    Explorer,
    Engine,
    Chat,
}

impl Tab {
    const ALL: [Self; 6] =
        [Self::Moves, Self::Analysis, Self::Review, Self::Explorer, Self::Engine, Self::Chat];

    /// Any but the chat would give a hidden board away.
    fn can_be_shown(self, session: &Session) -> bool {
        match self {
            Self::Moves | Self::Engine => session.can_list_moves(),
            Self::Analysis | Self::Review => session.can_analyse(),
            Self::Explorer => session.can_explore(),
            Self::Chat => session.can_chat(),
        }
    }

    fn name(self) -> String {
        match self {
            Self::Moves => gettext("Moves"),
            Self::Analysis => gettext("Analysis"),
            Self::Review => gettext("Review"),
            Self::Explorer => gettext("Explorer"),
            Self::Engine => gettext("Engine"),
            Self::Chat => gettext("Chat"),
        }
    }
}

/// The scrolling starts afresh when any of this changes.
#[derive(Clone, Copy, Default, PartialEq)]
struct OnView {
    panel: Option<Tab>,
    has_status: bool,
    is_asking: bool,
    step: Option<Step>,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "sidebar.ui")]
    pub struct Sidebar {
        #[template_child]
        pub(super) scrolled: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub(super) panels: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) status_bar: TemplateChild<StatusBar>,
        #[template_child]
        pub(super) tabs: TemplateChild<gtk::Box>,
        pub(super) controller: OnceCell<Controller>,
        pub(super) board: OnceCell<BoardView>,
        pub(super) settings: OnceCell<Settings>,
        pub(super) buttons: OnceCell<[gtk::ToggleButton; 6]>,
        /// The panel that is shown while the coach has none.
        pub(super) chosen: Cell<Option<Tab>>,
        /// Below the board, there is room for the status bar or a panel but not for both.
        pub(super) is_low: Cell<bool>,
        pub(super) on_view: Cell<OnView>,
        /// Most games need no panel, and the window should not wait for them.
        pub(super) study: OnceCell<StudyPanel>,
        pub(super) coach: OnceCell<CoachPanel>,
        pub(super) explorer: OnceCell<ExplorerPanel>,
        pub(super) engine_log: OnceCell<EngineLog>,
        pub(super) chat: OnceCell<ChatPanel>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Sidebar {
        const NAME: &str = "WuziSidebar";
        type Type = super::Sidebar;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Sidebar {}
    impl WidgetImpl for Sidebar {}
    impl BoxImpl for Sidebar {}
}

glib::wrapper! {
    pub struct Sidebar(ObjectSubclass<imp::Sidebar>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl Sidebar {
    pub fn attach(&self, controller: &Controller, settings: &Settings, board: &BoardView) {
        self.imp().board.get_or_init(|| board.clone());
        self.imp().settings.get_or_init(|| settings.clone());
        self.imp().controller.get_or_init(|| controller.clone());
        menu::return_focus(self.status_bar(), board);
        self.imp().buttons.get_or_init(|| Tab::ALL.map(|tab| self.add_tab(tab)));
    }

    pub fn status_bar(&self) -> &StatusBar {
        &self.imp().status_bar
    }

    pub fn set_low(&self, is_low: bool) {
        self.imp().is_low.set(is_low);
        self.uncover_status();
    }

    /// Closes a chat that hides the status bar, unless it is being typed in.
    pub fn uncover_status(&self) {
        if self.imp().is_low.get() && !self.is_chatting() {
            self.imp().chosen.set(self.imp().chosen.get().filter(|&tab| tab != Tab::Chat));
        }
        self.refresh(&self.controller().workspace());
    }

    /// For a game that has just come onto the board.
    pub fn begin(&self) {
        let (imp, session) = (self.imp(), self.controller().session());
        imp.engine_log.get().inspect(|log| log.clear());
        imp.study.get().inspect(|panel| panel.end_search());
        if session.can_explore() && imp.chosen.get() == Some(Tab::Explorer) {
            return self.choose(Some(Tab::Explorer));
        }
        let is_for_study = session.can_explore();
        let is_engines = has_engine(&session);
        let wanted = is_for_study.then_some(Tab::Moves).or(is_engines.then_some(Tab::Engine));
        let wanted = wanted.or(session.play().link().map(|_| Tab::Chat));
        self.choose(wanted.filter(|_| !imp.is_low.get()));
    }

    /// Shows a panel, or closes it if it is shown.
    pub fn toggle(&self, tab: Tab) {
        let opens = self.shown(&self.controller().session()) != Some(tab);
        self.controller().send(Command::Coach(match tab {
            Tab::Analysis if opens => Ask::Analyse,
            Tab::Review if opens => Ask::Review,
            _ => Ask::Close,
        }));
        if matches!(tab, Tab::Moves | Tab::Explorer | Tab::Engine | Tab::Chat) {
            self.choose(opens.then_some(tab));
        }
    }

    pub fn find_comment(&self) {
        let panel = self.study_panel().clone();
        self.bring_up(Tab::Moves, move || panel.begin_search());
    }

    pub fn begin_chat(&self) {
        let panel = self.chat_panel().clone();
        self.bring_up(Tab::Chat, move || _ = panel.is_mapped() && panel.grab_focus());
    }

    pub fn shows_chat(&self) -> bool {
        self.imp().chat.get().is_some_and(WidgetExt::is_mapped)
    }

    pub fn is_chatting(&self) -> bool {
        self.imp().chat.get().is_some_and(|chat| chat.is_mapped() && chat.focus_child().is_some())
    }

    /// Marks the tab, if the chat is closed.
    pub fn note_chat(&self) {
        let button = self.imp().buttons.get().map(|all| &all[Tab::Chat as usize]);
        button.filter(|it| !it.is_active()).inspect(|it| it.add_css_class(UNREAD));
    }

    fn bring_up(&self, tab: Tab, then: impl FnOnce() + 'static) {
        if self.shown(&self.controller().session()) != Some(tab) {
            self.toggle(tab);
        }
        // After the controller's turn, which brings the panel into view, and before the next key.
        glib::MainContext::ref_thread_default()
            .spawn_local_with_priority(glib::Priority::HIGH, async move { then() });
    }

    pub fn explorer_filter(&self) -> Filter {
        self.imp().explorer.get().map(ExplorerPanel::filter).unwrap_or_default()
    }

    pub fn log(&self, engine: &str, messages: &[Message]) {
        self.engine_log().add(engine, messages);
    }

    pub fn refresh(&self, workspace: &Workspace) {
        let (imp, session) = (self.imp(), workspace.session());
        imp.status_bar
            .refresh(workspace, matches!(self.shown(session), Some(Tab::Moves | Tab::Explorer)));
        let (is_low, is_asking) = (imp.is_low.get(), imp.status_bar.is_asking());
        // The chat never gives way, since what is being typed would go to the game.
        let fits = |tab| tab == Tab::Chat || !(is_low && is_asking);
        let shown = self.shown(session).filter(|&tab| fits(tab));
        let has_room = match shown {
            None => true,
            // It has its own buttons and words for all that the bar would say.
            Some(Tab::Review) => session.play().can_answer(),
            Some(Tab::Chat) => !is_low || is_asking,
            Some(_) => !is_low || is_guiding(session),
        };
        imp.status_bar.set_visible(has_room || *session.tool() != Tool::Stone);
        self.show_panel(shown, session);
        self.show_tabs(shown, session, fits);
        // Tabs that cannot be used give their room to the question.
        imp.tabs.set_visible(fits(Tab::Moves) || Tab::Chat.can_be_shown(session));
        let (has_status, step) = (imp.status_bar.get_visible(), session.game().step());
        self.scroll_for(OnView { panel: shown, has_status, is_asking, step });
    }

    fn scroll_for(&self, now: OnView) {
        let before = self.imp().on_view.replace(now);
        if before != now {
            self.imp().scrolled.vadjustment().set_value(0.0);
            match now.panel {
                Some(Tab::Chat) if before.panel != now.panel && now.is_asking => {
                    scroll_into_view(self.chat_panel().upcast_ref())
                }
                _ => self.status_bar().reveal_answers(),
            }
        }
    }

    fn show_tabs(&self, shown: Option<Tab>, session: &Session, fits: impl Fn(Tab) -> bool) {
        let imp = self.imp();
        let has_said_something = imp.engine_log.get().is_some_and(|log| !log.is_empty());
        let has_log = has_engine(session) && (has_said_something || !session.can_explore());
        for (button, tab) in imp.buttons.get().into_iter().flatten().zip(Tab::ALL) {
            button.set_active(shown == Some(tab));
            if shown == Some(tab) {
                button.remove_css_class(UNREAD);
            }
            button.set_visible(match tab {
                // Five tabs would not fit.
                Tab::Explorer if session.can_chat() || has_log || shown == Some(Tab::Engine) => {
                    shown == Some(tab)
                }
                Tab::Explorer => session.can_explore(),
                Tab::Engine => shown == Some(tab) || has_log && shown != Some(Tab::Explorer),
                Tab::Chat => tab.can_be_shown(session),
                Tab::Analysis | Tab::Review => session.play().permits().help,
                Tab::Moves => true,
            });
            // A review that is on its way to being possible would only flicker.
            let is_possible = tab != Tab::Review || session.game().has_begun();
            button.set_sensitive(tab.can_be_shown(session) && is_possible && fits(tab));
        }
    }

    fn controller(&self) -> &Controller {
        self.imp().controller.get().expect("the page attaches its sidebar before showing it")
    }

    fn board(&self) -> &BoardView {
        self.imp().board.get().expect("it is attached")
    }

    fn shown(&self, session: &Session) -> Option<Tab> {
        let coached = session.review().map(|_| Tab::Review);
        let coached = session.analysing().map(|_| Tab::Analysis).or(coached);
        coached.or(self.imp().chosen.get()).filter(|tab| tab.can_be_shown(session))
    }

    fn choose(&self, tab: Option<Tab>) {
        self.imp().chosen.set(tab);
        self.controller().send(Command::Study(matches!(tab, Some(Tab::Moves | Tab::Explorer))));
    }

    fn show_panel(&self, shown: Option<Tab>, session: &Session) {
        let imp = self.imp();
        let panel: Option<&gtk::Widget> = shown.map(|tab| match tab {
            Tab::Moves => {
                let panel = self.study_panel();
                panel.refresh(session);
                panel.upcast_ref()
            }
            Tab::Analysis | Tab::Review => {
                let panel = imp.coach.get_or_init(|| {
                    self.add_panel(CoachPanel::new(
                        self.controller(),
                        imp.settings.get().expect("it is attached"),
                    ))
                });
                panel.refresh(session);
                panel.upcast_ref()
            }
            Tab::Explorer => {
                let make = || ExplorerPanel::new(self.controller(), self.board());
                let panel = imp.explorer.get_or_init(|| self.add_panel(make()));
                panel.refresh();
                panel.upcast_ref()
            }
            Tab::Engine => self.engine_log().upcast_ref(),
            Tab::Chat => {
                self.chat_panel().refresh(session);
                self.chat_panel().upcast_ref()
            }
        });
        std::iter::successors(imp.status_bar.next_sibling(), WidgetExt::next_sibling)
            .for_each(|each| each.set_visible(Some(&each) == panel));
    }

    fn study_panel(&self) -> &StudyPanel {
        let make = || StudyPanel::new(self.controller(), self.board());
        self.imp().study.get_or_init(|| self.add_panel(make()))
    }

    fn chat_panel(&self) -> &ChatPanel {
        let make = || ChatPanel::new(self.controller(), self.board());
        self.imp().chat.get_or_init(|| self.add_panel(make()))
    }

    fn engine_log(&self) -> &EngineLog {
        self.imp().engine_log.get_or_init(|| self.add_panel(EngineLog::new()))
    }

    fn add_panel<T: IsA<gtk::Widget>>(&self, panel: T) -> T {
        panel.set_vexpand(true);
        panel.set_visible(false);
        menu::return_focus(&panel, self.board());
        self.imp().panels.append(&panel);
        panel
    }

    fn add_tab(&self, tab: Tab) -> gtk::ToggleButton {
        let button = gtk::ToggleButton::builder().label(tab.name()).focus_on_click(false).build();
        button.add_css_class("flat");
        button.set_hexpand(true);
        let label = button.child().and_downcast::<gtk::Label>();
        label.inspect(|label| label.set_ellipsize(gtk::pango::EllipsizeMode::End));
        button.connect_clicked(clone!(
            #[weak(rename_to = sidebar)]
            self,
            move |button| match tab {
                Tab::Chat if button.is_active() => sidebar.begin_chat(),
                _ => sidebar.toggle(tab),
            }
        ));
        self.imp().tabs.append(&button);
        button
    }
}

fn has_engine(session: &Session) -> bool {
    session.game().seats.players.iter().any(|player| player.engine().is_some())
}
