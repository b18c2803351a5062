//! Everything that a button, a menu item or a shortcut can ask of the window.

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    coach::analysis::Query,
    game::{Action, Choice, Mark},
    practice::{lessons::Lesson, puzzles::Theme},
    rules::{Move, Side, Symmetry},
    session::{
        Command, Session, Terms, Tool, Walk, WithFriend,
        coaching::{Analysing, Ask, Steer},
    },
};

use super::{Window, exporting, launching, loading, paging, questions, saving, studying};
use crate::app::{
    controller::Next,
    dialogs::{self, about, help, preferences, shortcuts},
    pages::practice::Place,
    panels::sidebar::Tab,
};

struct WindowAction {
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
) -> WindowAction {
    WindowAction { name, shortcuts, is_enabled, perform }
}

const ALWAYS: fn(&Session) -> bool = |_| true;
const IN_VIEW: fn(&Session) -> bool = |session| !session.play().is_board_hidden();
const ASKED: fn(&Session) -> bool = |session| session.play().can_answer();
const SETTING_UP: fn(&Session) -> bool = |session| session.setting_up().is_some();

/// These are off under a page.
#[rustfmt::skip]
const GAME_ACTIONS: &[WindowAction] = &[
    action("new-game", &["<Control>n"], ALWAYS, questions::ask_for_new_game),
    action("mode", &["<Control>m"], ALWAYS, launching::ask_for_mode),
    action("undo", &["<Control>z"], Session::can_undo, |window| window.send(Command::Undo)),
    action("redo", &["<Control><Shift>z", "<Control>y"], Session::can_redo, |window| window.send(Command::Redo)),
    action("resign", &["<Control>r"], |session| session.resigning_seat().is_some(), questions::ask_to_resign),
    action("rematch", &["<Control><Shift>n"], Session::can_rematch, rematch),
    action("next-opponent", &[], |session| session.game().outcome().is_some(), play_next_opponent),
    action("offer-draw", &["<Control>d"], Session::can_offer_draw, |window| window.send(Command::OfferDraw)),
    action("accept", &[], ASKED, |window| window.send(Command::Answer { accepted: true })),
    action("decline", &[], ASKED, |window| window.send(Command::Answer { accepted: false })),
    action("claim", &[], |session| session.play().footing().is_some_and(|it| it.can_claim), |window| window.send(Command::Friend(WithFriend::Claim))),
    action("chat", &["<Control>l"], Session::can_chat, |window| window.page().begin_chat()),
    action("take-black", &[], |session| offers(session, Choice::Black), |window| choose(window, Choice::Black)),
    action("take-white", &[], |session| offers(session, Choice::White), |window| choose(window, Choice::White)),
    action("add-two", &[], |session| offers(session, Choice::AddTwo), |window| choose(window, Choice::AddTwo)),
    action("offer-ten", &[], |session| offers(session, Choice::OfferTen), |window| choose(window, Choice::OfferTen)),
    action("declare", &[], |session| offers(session, Choice::Declare(1)), declare),
    action("pass", &[], |session| session.passing_seat().is_some(), pass),
    action("hint", &["<Control>h"], Session::can_hint, |window| window.send(Command::Hint)),
    action("move-now", &["<Control>Return"], |session| session.play().can_hurry(), |window| window.send(Command::MoveNow)),
    action("study", &["F9"], IN_VIEW, |window| window.page().toggle(Tab::Moves)),
    action("pause", &["<Control>p", "Pause"], |session| session.play().can_pause() || session.play().can_resume(), toggle_pause),
    action("step", &["<Control>period"], |session| session.play().can_step(), |window| window.send(Command::Step)),

    action("review", &["<Control><Shift>r"], Session::can_review, |window| window.send(Command::Coach(Ask::Review))),
    action("analyse", &["<Control><Shift>a"], Session::can_analyse, |window| window.page().toggle(Tab::Analysis)),
    action("explore", &["<Control><Shift>e"], Session::can_explore, |window| window.page().toggle(Tab::Explorer)),
    action("drill", &[], Session::can_explore, paging::drill),

    action("promote", &[], Session::can_promote, |window| edit_tree(window, Command::Promote, &gettext("Main line changed"))),
    action("delete", &["Delete"], |session| session.is_studying() && session.can_delete(), |window| edit_tree(window, Command::Delete, &gettext("Moves deleted"))),
    action("restore", &[], Session::can_restore, |window| window.send(Command::Undo)),
    action("play-from-here", &[], Session::can_play_from_here, questions::ask_to_play_from_here),
    action("set-up", &[], Session::may_be_helped, |window| window.send(Next::SetUp)),
    action("new-study", &[], ALWAYS, studying::begin),
    action("study-copy", &[], |session| session.can_analyse() && !session.game().is_study(), studying::study_a_copy),
    action("details", &["<Control>i"], Session::can_describe, studying::edit_details),
    action("merge", &[], |session| session.game().is_study(), loading::merge_file),
    action("find", &["<Control>f"], Session::can_list_moves, |window| window.page().find_comment()),
    action("turn", &[], IN_VIEW, |window| window.send(Command::Turn(Symmetry::TURN))),
    action("mirror", &[], IN_VIEW, |window| window.send(Command::Turn(Symmetry::MIRROR))),
    action("label", &[], |session| session.can_use(&Tool::Label(None)), studying::ask_for_label),
    action("drop-tool", &["Escape"], |session| *session.tool() != Tool::Stone, |window| window.send(Command::Use(Tool::Stone))),
    action("forget-picks", &[], |session| session.analysing().is_some_and(Analysing::has_picks), |window| steer(window, Steer::ForgetPicks)),
    action("diagram", &[], IN_VIEW, exporting::make_diagram),
    action("make-problem", &[], can_make_problem, studying::make_problem),
    action("clear-stones", &[], SETTING_UP, |window| window.send(Command::ClearStones)),
    action("cancel-set-up", &[], SETTING_UP, |window| window.send(Next::CancelSetUp)),

    action("save", &["<Control>s"], ALWAYS, saving::save),
    action("save-as", &["<Control><Shift>s"], ALWAYS, |window| saving::save_as(window, None)),
    action("export", &["<Control>e"], ALWAYS, exporting::export_shown),
    action("copy", &["<Control>c"], ALWAYS, saving::copy),
    action("paste", &["<Control>v"], ALWAYS, loading::paste),

];

#[rustfmt::skip]
const GENERAL_ACTIONS: &[WindowAction] = &[
    action("puzzles", &[], ALWAYS, |window| paging::practise(window, Place::Puzzles)),
    action("learn", &[], ALWAYS, |window| paging::practise(window, Place::Learn)),
    action("openings", &[], ALWAYS, |window| paging::practise(window, Place::Openings)),
    action("open", &["<Control>o"], ALWAYS, loading::choose_file),
    action("my-games", &["<Control>g"], ALWAYS, paging::show_games),
    action("players", &[], ALWAYS, paging::show_players),
    action("tournaments", &["<Control><Shift>t"], ALWAYS, paging::show_tournaments),
    action("preferences", &["<Control>comma"], ALWAYS, |window| window.present_over_game(&preferences::new(window, window.settings()))),
    action("shortcuts", &["<Control>question"], ALWAYS, |window| window.present_over_game(&shortcuts::new(window))),
    action("help", &["F1"], ALWAYS, |window| window.present_over_game(&help::new(window, window.settings()))),
    action("about", &[], ALWAYS, |window| window.present_over_game(&about::new(window))),
    action("quit", &["<Control>q", "<Control>w"], ALWAYS, questions::ask_to_quit),
];

/// This is on only under a page.
const GO_BACK: WindowAction =
    action("go-back", &["Escape", "Back"], ALWAYS, |window| window.navigator().go_back());

type Link = (&'static str, fn(&str) -> Place);

/// An unknown id leads to the list.
const LINKS: [Link; 2] = [
    ("lesson", |id| Lesson::with_id(id).map_or(Place::Learn, Place::Lesson)),
    ("puzzles-of", |id| Theme::with_id(id).map_or(Place::Puzzles, Place::Theme)),
];

/// An action whose state is one of several ids, and follows the session.
struct Selector {
    name: &'static str,
    /// `None` while there is nothing to choose.
    state: fn(&Session) -> Option<String>,
    command: fn(&str) -> Option<Command>,
}

const SELECTORS: [Selector; 4] = [
    Selector {
        name: "set-up-colour",
        state: |session| Some(colour_id(session.setting_up()?).into()),
        command: |id| {
            Side::BOTH.into_iter().find(|&it| colour_id(it) == id).map(Command::SetUpColour)
        },
    },
    Selector {
        name: "query",
        state: |session| Some(session.analysing()?.query.id().into()),
        command: |id| {
            Some(Command::Coach(Ask::Steer(Steer::Query(
                Query::ALL.into_iter().find(|it| it.id() == id)?,
            ))))
        },
    },
    Selector {
        name: "tool",
        state: |session| {
            session.can_use(&Tool::Label(None)).then(|| tool_id(session.tool()).into())
        },
        command: |id| {
            let named = [Tool::Stone, Tool::Label(None)];
            let mark = || Some(Tool::Label(Some(Mark::with_sign(id)?.sign().into())));
            named.into_iter().find(|tool| tool_id(tool) == id).or_else(mark).map(Command::Use)
        },
    },
    Selector {
        name: "pick",
        state: |session| session.can_use(&Tool::Exclude).then(|| tool_id(session.tool()).into()),
        command: |id| {
            [Tool::Exclude, Tool::Include]
                .into_iter()
                .find(|it| tool_id(it) == id)
                .map(Command::Use)
        },
    },
];

const WALKS: [(&str, &[&str], Walk); 5] = [
    ("first", &["Home"], Walk::ToMove(0)),
    ("back", &["Page_Up", "<Alt>Left"], Walk::Back),
    ("forward", &["Page_Down", "<Alt>Right"], Walk::Forward),
    ("last", &["End"], Walk::End),
    ("head", &["Escape"], Walk::Head),
];

fn all_actions() -> impl Iterator<Item = &'static WindowAction> {
    GAME_ACTIONS.iter().chain(GENERAL_ACTIONS).chain([&GO_BACK])
}

fn all_shortcuts() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    let walks = WALKS.map(|(name, shortcuts, _)| (name, shortcuts));
    all_actions()
        .map(|action| (action.name, action.shortcuts))
        .chain(walks)
        .chain([("show-threats", &["<Control>t"][..])])
}

/// The first shortcut of an action.
pub fn shortcut(name: &str) -> &'static str {
    all_shortcuts().find(|&(known, _)| known == name).expect("the action exists").1[0]
}

pub(super) fn add(window: &Window) {
    let entry = gio::ActionEntry::<Window>::builder;
    window.add_action_entries(all_actions().map(|action| {
        entry(action.name).activate(|window, _, _| (action.perform)(window)).build()
    }));
    window.add_action_entries(WALKS.map(|(name, _, walk)| {
        entry(name).activate(move |window, _, _| window.send(Command::Look(walk))).build()
    }));

    window.add_action_entries(LINKS.map(|(name, place)| {
        let link = entry(name).parameter_type(Some(glib::VariantTy::STRING));
        link.activate(move |window, _, id| {
            paging::practise(window, place(id.and_then(glib::Variant::str).unwrap_or_default()))
        })
        .build()
    }));
    window.add_action_entries(SELECTORS.map(|Selector { name, command, .. }| {
        let selector =
            entry(name).parameter_type(Some(glib::VariantTy::STRING)).state("".to_variant());
        selector
            .change_state(move |window, _, id| {
                id.and_then(glib::Variant::str)
                    .and_then(command)
                    .into_iter()
                    .for_each(|it| window.send(it))
            })
            .build()
    }));

    for key in ["pace", "show-threats", "analysis-lines", "analyser", "mute-chat"] {
        window.add_action(&window.settings().create_action(key));
    }

    // Unlike the application's accelerators, these let the comment field have its keys first.
    let controller = gtk::ShortcutController::new();
    for (name, shortcuts) in all_shortcuts() {
        for trigger in shortcuts.iter().copied().map(gtk::ShortcutTrigger::parse_string) {
            let action = gtk::NamedAction::new(&format!("win.{name}"));
            controller.add_shortcut(gtk::Shortcut::new(trigger, Some(action)));
        }
    }
    window.add_controller(controller);
    // Lists, labels and fields would take this one, to select nothing.
    let first = dialogs::shortcuts(&[(shortcut("analyse"), "win.analyse")]);
    first.set_propagation_phase(gtk::PropagationPhase::Capture);
    window.add_controller(first);

    enable(window);
    window.controller().connect(clone!(
        #[weak]
        window,
        move |_| enable(&window)
    ));
}

pub(super) fn enable(window: &Window) {
    let is_at_game = window.navigator().top().is_none();
    let session = &*window.controller().session();
    let find = |name| window.lookup_action(name).and_downcast::<gio::SimpleAction>();
    let walks = WALKS.map(|(name, _, walk)| (name, session.can_walk(walk)));
    let others = GAME_ACTIONS.iter().map(|action| (action.name, (action.is_enabled)(session)));
    for (name, is_enabled) in others.chain(walks) {
        find(name).inspect(|action| action.set_enabled(is_enabled && is_at_game));
    }
    find(GO_BACK.name).inspect(|action| action.set_enabled(!is_at_game));
    for Selector { name, state, .. } in SELECTORS {
        let (Some(action), state) = (find(name), state(session)) else { continue };
        action.set_enabled(state.is_some() && is_at_game);
        state.inspect(|id| action.set_state(&id.to_variant()));
    }
}

fn colour_id(side: Side) -> &'static str {
    match side {
        Side::Black => "black",
        Side::White => "white",
    }
}

fn tool_id(tool: &Tool) -> &str {
    match tool {
        Tool::Stone => "stone",
        Tool::Label(text) => text.as_deref().unwrap_or("letters"),
        Tool::Exclude => "exclude",
        Tool::Include => "include",
    }
}

/// The engine's answer would be help in a game that is still going on.
fn can_make_problem(session: &Session) -> bool {
    let is_at_stake = session.game().is_rated && session.game().outcome().is_none();
    session.can_play_from_here() && !is_at_stake
}

fn steer(window: &Window, steer: Steer) {
    window.send(Command::Coach(Ask::Steer(steer)));
}

fn offers(session: &Session, choice: Choice) -> bool {
    let step = session.play().choosing_seat().and(session.game().step());
    step.is_some_and(|step| step.admits(choice))
}

fn choose(window: &Window, choice: Choice) {
    let seat = window.controller().session().play().choosing_seat();
    seat.inspect(|&seat| window.send(Command::Act(seat, Action::Choose(choice))));
}

fn declare(window: &Window) {
    window.page().number_to_declare().inspect(|&count| choose(window, Choice::Declare(count)));
}

fn pass(window: &Window) {
    let seat = window.controller().session().passing_seat();
    seat.inspect(|&seat| window.send(Command::Act(seat, Action::Move(Move::Pass))));
}

fn rematch(window: &Window) {
    if window.controller().session().play().link().is_some() {
        return window.send(Command::Friend(WithFriend::Rematch));
    }
    let terms = Terms::rematch(window.controller().session().game());
    terms.into_iter().for_each(|terms| window.send(Next::NewGame(terms)));
}

/// The start dialog then offers that level too.
fn play_next_opponent(window: &Window) {
    let workspace = window.controller().workspace();
    let game = workspace.session().game();
    if let Some(level) = workspace.profiles().roster().next_opponent(game) {
        window.settings().set_string("level", level.id()).ok();
        window.send(Next::NewGame(Terms::like(game).against(level)));
    }
}

fn toggle_pause(window: &Window) {
    let can_resume = window.controller().session().play().can_resume();
    window.send(if can_resume { Command::Resume } else { Command::Pause });
}

fn edit_tree(window: &Window, edit: Command, done: &str) {
    window.send(edit);
    window.offer_to_restore(done);
}
