//! Every action of the window, fired in every state. None may crash it, hang it or make it print.

use glib::Variant;
use wuzi_core::rules::Point;

use crate::{
    actions::Actions,
    atspi::Accessible,
    database,
    desktop::{Desktop, wait_for},
    display::Display,
    fake, online,
    player::{PROGRAM, Wuzi, set_settings},
    tournaments,
};

/// How a state is reached, in order, and how it is recognised.
struct State {
    /// The value of the setting.
    clock: &'static str,
    command_line: &'static str,
    moves: &'static str,
    /// Each is fired as soon as it is enabled. A point is picked instead, and a button's label pressed.
    actions: &'static [&'static str],
    /// Text that is on view for as long as the state holds.
    sign: &'static str,
    /// An action that is enabled for as long.
    enabled: &'static str,
}

const TWO: &str = "--mode two-players";
const WON: &str = "g7 h8 i6 i8 k10 j8 o15 k8 l8 g8";
/// Sage ponders only once it has moved, and a forced block comes at once.
const SAGE_MUST_BLOCK: &str = r#"{"format": "wuzi", "version": 1,
    "players": [{"colour": "black"}, {"colour": "white", "level": "sage"}],
    "moves": ["h8", "g8", "i8", "h9", "j8", "i7", "k8"]}"#;

/// Makes a test of each row.
macro_rules! states {
    ($($name:ident: $clock:expr, $command_line:expr, $moves:expr, $actions:expr, $sign:expr, $enabled:expr;)*) => {$(
        #[test]
        fn $name() {
            sweep(&State {
                clock: $clock,
                command_line: $command_line,
                moves: $moves,
                actions: &$actions,
                sign: $sign,
                enabled: $enabled,
            });
        }
    )*};
}

states! {
    clock_running:     "per-game", TWO, "h8 i9", [], "Black to move", "pause";
    computer_thinking: "none", "--mode watch --level guard", "", [], "Guard is thinking…", "pause";
    engine_thinking:   "per-game", "--mode computer", "h8", [], "Fake is thinking…", "undo";
    sage_pondering:    "none", "sage.wuzi", "", [], "Your turn", "undo";
    in_an_opening:     "per-game", "--mode two-players --opening swap2", "h8 h9 j10", [], "Player 2 picks a colour", "add-two";
    declaring:         "per-game", "--mode two-players --opening yamaguchi", "h8 h9 j10", [], "Declare", "declare";
    offering:          "none", "--mode two-players --opening rif", "h8 h9 j10", ["take-white", "i9", "g9"], "Offer fifth move 2 of 2. White keeps only one, so each should be good", "undo";
    picking:           "none", "--mode two-players --opening rif", "h8 h9 j10", ["take-white", "i9", "g9", "g7"], "Pick the lettered stone that stays as Black’s move: the worst for Black. You then move", "undo";
    studying:          "none", TWO, "h8 i9 j10", ["study", "back"], "Move 2", "delete";
    in_a_study:        "none", "study.sgf", "", ["last", "back"], "Move 2", "merge";
    steering:          "none", "study.sgf", "", ["analyse", "tool"], "Pick a point to write on it, and again to wipe it", "drop-tool";
    exploring:         "none", "study.sgf", "", ["explore"], "Drill", "drill";
    drilling:          "none", "study.sgf", "", ["drill"], "Change Sides", "go-back";
    reviewing:         "none", TWO, WON, ["review"], "Lessons from This Game", "back";
    retrying:          "none", "miss.sgf --rule freestyle", "", ["review", "Retry Mistakes"], "Back to Review", "copy";
    setting_up:        "none", TWO, "h8", ["set-up"], "Setting up", "clear-stones";
    game_over:         "per-game", TWO, WON, [], "White wins", "rematch";
    in_a_puzzle:       "per-game", TWO, "h8", ["puzzles-of"], "Solution", "go-back";
    draw_offered:      "per-game", TWO, "h8", ["offer-draw"], "White offers a draw", "accept";
    analysing:         "none", TWO, "h8 a1 i8 a3 j8 a5", ["analyse"], "Best moves for Black, with Black’s chances", "undo";
    on_a_page:         "per-game", TWO, "h8", ["players"], "Add Player", "go-back";
    inviting:          "per-game", "--invite", "", [], "Copy Link", "go-back";
    in_a_tournament:   "per-game", "fixture.wuzi", "", ["tournaments"], "Round 1 of 3", "go-back";
    friend_is_away:    "none", "friend.wuzi", "", [], "Not connected", "chat";
    choosing_a_mode:   "per-game", TWO, "h8", ["mode"], "Welcome to Wuzi", "mode";
    dialog_open:       "per-game", TWO, "h8", ["resign"], "Resign?", "resign";
}

fn sweep(state: &State) {
    let desktop = Desktop::new();
    let silent_engine = fake::engine(&desktop.path(""), ":");
    // A small window is quicker to draw.
    let settings = format!(
        "clock='{}'\npace='slow'\nengines=[('Fake', {silent_engine:?})]\nlevel='engine:Fake'\n\
         relay='none'\nwindow-width=680\nwindow-height=420",
        state.clock
    );
    set_settings(&desktop, &settings);
    desktop.write("study.sgf", "(;RU[renju];B[hh]C[A note](;W[ig];B[jf])(;W[gi]LB[aa:A]))");
    // One move, since the sweep waits for its review after every action.
    desktop.write("miss.sgf", "(;GM[4]SZ[15]AB[hh][ih][jh]AW[aa][ca];W[oo])");
    desktop.write("sage.wuzi", SAGE_MUST_BLOCK);
    tournaments::furnish(&desktop);
    online::furnish(&desktop);
    database::stock(&desktop);
    let actions = Actions::on(&desktop);
    let mut subject = Subject::launch(&desktop, state);
    let (quit, others): (Vec<_>, Vec<_>) =
        actions.all().into_iter().partition(|action| action.name == "quit");
    assert!(quit.len() == 1 && !others.is_empty(), "the window’s actions were not found");
    for action in others {
        for parameter in action.parameters() {
            subject.survive(&action.name, parameter);
        }
    }
    subject.assert_state();
    actions.fire("quit", None);
    subject.wuzi.await_exit();
}

/// The program, which is in the state between one action and the next.
struct Subject<'a> {
    desktop: &'a Desktop,
    state: &'a State,
    wuzi: Wuzi<'a>,
    actions: Actions,
    display: Display,
    sign: Accessible,
}

impl<'a> Subject<'a> {
    fn launch(desktop: &'a Desktop, state: &'a State) -> Self {
        let title = if state.command_line == "--invite" { "Play a Friend" } else { "Wuzi" };
        let arguments: Vec<_> = state.command_line.split(' ').collect();
        let mut wuzi = Wuzi::launch(desktop, &arguments, title);
        if title != "Wuzi" {
            online::printed_invitation(&mut wuzi);
        }
        let actions = Actions::on(desktop);
        let sign = state.reach(&wuzi, &actions);
        Self { desktop, state, wuzi, actions, display: Display::of(desktop), sign }
    }

    fn survive(&mut self, name: &str, parameter: Option<Variant>) {
        eprintln!(
            "firing {name} {}",
            parameter.as_ref().map(Variant::to_string).unwrap_or_default()
        );
        let before = self.actions.named(name);
        self.assert_state();
        self.actions.fire(name, parameter);
        // One that is disabled must change nothing, which the next `assert_state` checks.
        if before.is_enabled {
            self.wuzi.close_dialogs(&self.display);
            if let Some(state) = before.state {
                self.actions.set_state(name, state);
            }
            self.begin_again();
        }
        assert_eq!(self.wuzi.terminal.printed(), "", "after {name}");
    }

    fn assert_state(&self) {
        assert_eq!(self.sign.name(), self.state.sign);
        assert!(self.actions.named(self.state.enabled).is_enabled, "{}", self.state.enabled);
    }

    /// A second launch hands its command line to the first, which is quicker than a restart.
    fn begin_again(&mut self) {
        let arguments: Vec<_> = self.state.command_line.split(' ').collect();
        assert!(self.desktop.command(PROGRAM, &arguments).output().unwrap().status.success());
        self.wuzi.close_dialogs(&self.display);
        self.sign = self.state.reach(&self.wuzi, &self.actions);
    }
}

impl State {
    /// Goes on from a new game, and returns the sign.
    fn reach(&self, wuzi: &Wuzi, actions: &Actions) -> Accessible {
        let await_enabled = |name| {
            wait_for(&format!("the action {name}"), || actions.named(name).is_enabled.then_some(()))
        };
        if !self.moves.is_empty() {
            wuzi.type_moves(self.moves);
            wuzi.await_moves(self.moves);
        }
        for name in self.actions {
            if name.parse::<Point>().is_ok() {
                wuzi.cell(name).activate();
                continue;
            }
            if name.starts_with(char::is_uppercase) {
                wuzi.press(name);
                continue;
            }
            // The explorer stays open from one study to the next.
            if *name == "explore" && wuzi.sees("Drill").is_some() {
                continue;
            }
            // A study reopens where it was left, which may be at its end.
            if *name != "last" {
                await_enabled(name);
            }
            actions.fire(name, actions.named(name).parameters().remove(0));
        }
        await_enabled(self.enabled);
        wuzi.await_text(self.sign)
    }
}
