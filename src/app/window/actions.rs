//! Everything that a button, a menu item or a shortcut can ask of the window.

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    game::Choice,
    session::{Command, Session, Walk, coaching::Ask},
};

use super::Window;
use crate::app::{
    dialogs::{about, help, preferences, shortcuts},
    pages::practice,
};

struct Action {
    name: &'static str,
    shortcuts: &'static [&'static str],
    is_enabled: fn(&Session) -> bool,
    perform: fn(&Window),
}

const fn action(
    name: &'static str,
    shortcuts: &'static [&'static str],
    is_enabled: fn(&Session) -> bool,
    perform: fn(&Window),
) -> Action {
    Action { name, shortcuts, is_enabled, perform }
}

const ALWAYS: fn(&Session) -> bool = |_| true;
const IN_VIEW: fn(&Session) -> bool = |session| !session.is_board_hidden();

const SETTING_UP: fn(&Session) -> bool = |session| session.setting_up().is_some();

#[rustfmt::skip]
const ACTIONS: &[Action] = &[
    action("new-game", &["<Control>n"], ALWAYS, Window::ask_for_new_game),
    action("mode", &["<Control>m"], ALWAYS, Window::ask_for_mode),
    action("undo", &["<Control>z"], Session::can_undo, |window| window.apply(Command::Undo)),
    action("redo", &["<Control><Shift>z", "<Control>y"], Session::can_redo, |window| window.apply(Command::Redo)),
    action("resign", &["<Control>r"], |session| session.resigning_side().is_some(), Window::ask_to_resign),
    action("rematch", &["<Control><Shift>n"], Session::can_rematch, Window::rematch),
    action("offer-draw", &["<Control>d"], Session::can_offer_draw, |window| window.apply(Command::OfferDraw)),
    action("accept-draw", &[], Session::can_answer_draw, |window| window.apply(Command::AnswerDraw { accepted: true })),
    action("decline-draw", &[], Session::can_answer_draw, |window| window.apply(Command::AnswerDraw { accepted: false })),
    action("take-black", &[], Session::can_choose, |window| window.apply(Command::Choose(Choice::Black))),
    action("take-white", &[], Session::can_choose, |window| window.apply(Command::Choose(Choice::White))),
    action("add-two", &[], Session::can_choose, |window| window.apply(Command::Choose(Choice::AddTwo))),
    action("hint", &["<Control>h"], Session::can_hint, |window| window.apply(Command::Hint)),
    action("pause", &["<Control>p", "Pause"], |session| session.can_pause() || session.is_paused(), Window::toggle_pause),
    action("step", &["<Control>period"], Session::can_step, |window| window.apply(Command::Step)),

    action("review", &["<Control><Shift>r"], Session::can_review, |window| window.apply(Command::Coach(Ask::Review))),
    action("analyse", &["<Control><Shift>a"], Session::can_analyse, Window::toggle_analysis),
    action("puzzles", &[], ALWAYS, |window| window.train(practice::Kind::Puzzles)),
    action("learn", &[], ALWAYS, |window| window.train(practice::Kind::Lessons)),

    action("promote", &[], Session::can_promote, |window| window.edit_tree(Command::Promote, &gettext("Main line changed"))),
    action("delete", &["Delete"], |session| session.is_studying() && session.can_delete(), |window| window.edit_tree(Command::Delete, &gettext("Moves deleted"))),
    action("play-from-here", &[], Session::can_play_from_here, Window::play_from_here),
    action("set-up", &[], IN_VIEW, Window::begin_setting_up),
    action("clear-stones", &[], SETTING_UP, |window| window.apply(Command::ClearStones)),
    action("cancel-set-up", &[], SETTING_UP, |window| window.take_up(Command::CancelSetUp, None)),

    action("open", &["<Control>o"], ALWAYS, Window::choose_file_to_open),
    action("my-games", &["<Control>g"], ALWAYS, |window| window.show_games_of(None)),
    action("players", &[], ALWAYS, Window::show_players),
    action("save", &["<Control>s"], ALWAYS, Window::save),
    action("save-as", &["<Control><Shift>s"], ALWAYS, |window| window.save_as(|_| {})),
    action("export", &["<Control>e"], ALWAYS, Window::export_shown),
    action("copy", &["<Control>c"], ALWAYS, Window::copy),
    action("paste", &["<Control>v"], ALWAYS, Window::paste),

    action("preferences", &["<Control>comma"], ALWAYS, |window| window.present_over_game(&preferences::new(window, window.settings()))),
    action("shortcuts", &["<Control>question"], ALWAYS, |window| window.present_over_game(&shortcuts::new(window))),
    action("help", &["F1"], ALWAYS, |window| window.present_over_game(&help::new(window, window.settings()))),
    action("about", &[], ALWAYS, |window| window.present_over_game(&about::new(window))),
    action("quit", &["<Control>q", "<Control>w"], ALWAYS, Window::close),
];

const WALKS: [(&str, &[&str], Walk); 5] = [
    ("first", &["Home"], Walk::ToMove(0)),
    ("back", &["Page_Up", "<Alt>Left"], Walk::Back),
    ("forward", &["Page_Down", "<Alt>Right"], Walk::Forward),
    ("last", &["End"], Walk::End),
    ("head", &["Escape"], Walk::Head),
];

fn all_shortcuts() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    let walks = WALKS.map(|(name, shortcuts, _)| (name, shortcuts));
    ACTIONS
        .iter()
        .map(|action| (action.name, action.shortcuts))
        .chain(walks)
        .chain([("study", &["F9"][..]), ("show-threats", &["<Control>t"])])
}

/// The first shortcut of an action.
pub fn shortcut(name: &str) -> &'static str {
    all_shortcuts().find(|&(known, _)| known == name).expect("the action exists").1[0]
}

impl Window {
    pub(super) fn add_actions(&self) {
        let entry = gio::ActionEntry::<Self>::builder;
        self.add_action_entries(ACTIONS.iter().map(|action| {
            entry(action.name).activate(|window, _, _| (action.perform)(window)).build()
        }));
        self.add_action_entries(WALKS.map(|(name, _, walk)| {
            entry(name).activate(move |window, _, _| window.apply(Command::Look(walk))).build()
        }));
        self.add_action(&self.settings().create_action("pace"));

        // Unlike the application's accelerators, these let the comment field have its keys first.
        let controller = gtk::ShortcutController::new();
        for (name, shortcuts) in all_shortcuts() {
            for trigger in shortcuts.iter().copied().map(gtk::ShortcutTrigger::parse_string) {
                controller.add_shortcut(gtk::Shortcut::new(
                    trigger,
                    Some(gtk::NamedAction::new(&format!("win.{name}"))),
                ));
            }
        }
        self.add_controller(controller);
    }

    pub(super) fn enable_actions(&self) {
        let states: Vec<_> = {
            let session = self.session();
            let walks = WALKS.map(|(name, _, walk)| (name, session.can_walk(walk)));
            ACTIONS
                .iter()
                .map(|action| (action.name, (action.is_enabled)(&session)))
                .chain(walks)
                .collect()
        };
        for (name, is_enabled) in states {
            self.lookup_action(name)
                .and_downcast::<gio::SimpleAction>()
                .inspect(|action| action.set_enabled(is_enabled));
        }
    }

    fn rematch(&self) {
        let terms = self.session().rematch();
        self.start(terms);
    }

    fn toggle_pause(&self) {
        let is_paused = self.session().is_paused();
        self.apply(if is_paused { Command::Resume } else { Command::Pause });
    }

    fn export_shown(&self) {
        // A tick hands in a comment that is being typed.
        self.apply(Command::Tick);
        let (position, game) =
            (self.session().shown_position().clone(), self.session().game().clone());
        self.export(position, game);
    }
}
