use std::time::Duration;

use super::*;
use crate::{
    engine::Answer,
    formats::{self, Assumed, Format},
    game::{Action, Choice, Concession, OpeningRule, Outcome, Player, Seat, Seats, TimeControl},
    rules::{
        Position, Rule,
        Side::{self, Black, White},
    },
    testing::{board, moves, point, size},
    ticket::Ticket,
};

pub const AGAINST_GUARD: Mode = Mode::OnePlayer { person: Black };
pub const BLACK_WINS: &str = "a1 a2 b1 b2 c1 c2 d1 d2 e1";
const DOUBLE_THREE_AT_J8: &str = "h8 a1 i8 c1 j9 e1 j10 g1";

/// A session with a hand-wound clock and every effect so far.
pub struct Rig {
    pub session: Session,
    now: Instant,
    pub effects: Vec<Effect>,
}

/// Guard sits wherever the computer does.
pub fn seats(mode: Mode) -> Seats {
    let [black, white] = Side::BOTH.map(|side| match mode {
        Mode::TwoPlayers => Player::default(),
        Mode::OnePlayer { person } if person == side => Player::default(),
        _ => Player::of_level("guard"),
    });
    Seats::new(black, white)
}

pub fn terms(mode: Mode) -> Terms {
    Terms { seats: seats(mode), rule: Rule::Renju, ..Terms::default() }
}

pub fn opened_by(opening: OpeningRule, terms: Terms) -> Rig {
    Rig::new(Terms { opening, ..terms })
}

pub fn reply(ticket: Ticket, chosen: Option<Move>) -> Command {
    Command::Reply { ticket, answer: chosen.map(|played| Ok(Answer::Move(played))) }
}

/// The game as it comes back from its file.
pub fn reopen(game: &Game) -> Game {
    let text = Format::Json.write(game).unwrap().text();
    formats::read(text.as_bytes(), Assumed::default()).unwrap().game
}

pub fn timed(mode: Mode) -> Terms {
    Terms { time_control: Some(TimeControl::PerMove(Duration::from_secs(10))), ..terms(mode) }
}

impl Rig {
    pub fn new(terms: Terms) -> Self {
        let mut rig = Self { session: Session::new(0), now: Instant::now(), effects: Vec::new() };
        rig.start(terms);
        rig
    }

    pub fn apply(&mut self, command: Command) -> Vec<Effect> {
        let effects = self.session.apply(command, self.now);
        self.effects.extend(effects.clone());
        effects
    }

    pub fn take_up(&mut self, arrival: Arrival) {
        self.effects.extend(self.session.take_up(arrival, self.now));
    }

    pub fn start(&mut self, terms: Terms) {
        self.take_up(Arrival::New(terms.into_game(None).unwrap()));
    }

    /// Goes through the autosave, as after a kill.
    pub fn recover(&mut self) {
        self.take_up(Arrival::Recovered(reopen(self.session.game()).try_into().unwrap()));
    }

    /// For whoever has to act, person or not.
    pub fn choose(&mut self, choice: Choice) -> Vec<Effect> {
        self.apply(Command::Act(self.session.game().seat_to_act().unwrap(), Action::Choose(choice)))
    }

    pub fn resign(&mut self) -> Vec<Effect> {
        self.apply(Command::Act(self.session.resigning_seat().unwrap(), Action::Resign))
    }

    /// Makes these moves, each as the person's click or as the computer's reply.
    pub fn play(&mut self, text: &str) {
        for played in moves(text) {
            match self.session.play().awaited().filter(|_| self.session.play().is_others_turn()) {
                Some(ticket) => self.apply(reply(ticket, Some(played))),
                None => self.apply(Command::Place(played.point().unwrap())),
            };
        }
    }

    pub fn wait(&mut self, seconds: u64) {
        self.now += Duration::from_secs(seconds);
    }

    /// Gives the computer's answer to what it was last asked.
    pub fn answer(&mut self, answer: Answer) -> Vec<Effect> {
        let ticket = self.session.play().awaited().unwrap();
        self.apply(Command::Reply { ticket, answer: Some(Ok(answer)) })
    }

    pub fn last_thought(&self) -> &Thought {
        let mut thoughts = self.effects.iter().filter_map(|effect| match effect {
            Effect::Think(thought) => Some(thought),
            _ => None,
        });
        thoughts.next_back().unwrap()
    }

    pub fn open(&mut self, game: Game) {
        self.take_up(Arrival::Record(game.try_into().unwrap()));
    }

    #[track_caller]
    pub fn assert_moves(&self, text: &str) {
        assert_eq!(self.session.game().position().moves(), moves(text));
    }

    pub fn winner(&self) -> Option<Side> {
        self.session.game().outcome().and_then(Outcome::winner)
    }

    /// How many changes were worth keeping.
    pub fn edits(&self) -> usize {
        self.effects.iter().filter(|&effect| *effect == Effect::Edited).count()
    }
}

#[test]
fn undo_takes_back_one_move_between_two_people_even_after_the_end() {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.play(BLACK_WINS);
    assert_eq!(rig.effects.last(), Some(&Effect::Ended(Outcome::Five { winner: Black })));
    rig.apply(Command::Undo);
    rig.assert_moves("a1 a2 b1 b2 c1 c2 d1 d2");
}

#[test]
fn undo_and_redo_go_to_the_persons_turn_against_the_computer() {
    let mut rig = Rig::new(terms(AGAINST_GUARD));
    rig.play("h8 i9 j10 g7");
    rig.apply(Command::Undo);
    rig.assert_moves("h8 i9");
    rig.apply(Command::Redo);
    rig.assert_moves("h8 i9 j10 g7");
    assert_eq!(rig.session.play().awaited(), None);
}

#[test]
fn undo_while_the_computer_thinks_cancels_it_and_drops_its_reply() {
    let mut rig = Rig::new(terms(AGAINST_GUARD));
    rig.play("h8");
    let ticket = rig.session.play().awaited().unwrap();
    assert!(rig.apply(Command::Undo).contains(&Effect::CancelThinking));
    rig.play("g7");
    assert_eq!(rig.apply(reply(ticket, Some(Move::Place(point("i9"))))), []);
    rig.assert_moves("g7");
}

#[test]
fn the_computer_opens_afresh_after_an_undo_to_the_start() {
    let mut rig = Rig::new(terms(Mode::OnePlayer { person: White }));
    rig.play("h8");
    rig.apply(Command::Undo);
    rig.assert_moves("");
    let seeds = rig.effects.iter().filter_map(|effect| match effect {
        Effect::Think(thought) => Some(thought.request.seed),
        _ => None,
    });
    assert!(matches!(seeds.collect::<Vec<_>>()[..], [first, second] if first != second));
}

#[test]
fn a_person_cannot_move_for_the_computer() {
    let mut rig = Rig::new(terms(AGAINST_GUARD));
    rig.play("h8");
    rig.apply(Command::Place(point("i9")));
    rig.assert_moves("h8");
}

#[test]
fn a_forbidden_point_is_refused_with_its_reason_unless_fouls_are_strict() {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.play(DOUBLE_THREE_AT_J8);
    let refusal = rig.apply(Command::Place(point("j8")));
    assert!(
        matches!(&refusal[..], [Effect::Refused(why)] if why.to_string().contains("two open threes"))
    );

    rig.apply(Command::Prefer(Preferences { strict_fouls: true, ..Preferences::default() }));
    rig.play("j8");
    assert_eq!(rig.winner(), Some(White));
}

#[test]
fn black_passes_when_every_free_point_is_forbidden() {
    let mut stones = board(size(6), "a1 b1 c1 e1 f1", "");
    for at in size(6).points().filter(|at| at.row() > 0) {
        stones.put(at, Side::BOTH[usize::from((at.column() / 2 + at.row()) % 2)]).unwrap();
    }
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.open(Game::new(Position::from_setup(Rule::Renju, stones, Black).unwrap()));
    rig.assert_moves("pass");
    assert_eq!(rig.session.game().outcome(), Some(Outcome::Conceded(Concession::Dead)));
}

#[test]
fn the_person_resigns_even_on_the_computers_turn() {
    let mut rig = Rig::new(terms(AGAINST_GUARD));
    rig.play("h8");
    assert!(rig.resign().contains(&Effect::CancelThinking));
    assert_eq!(rig.winner(), Some(White));
}

#[test]
fn a_move_made_after_time_has_run_out_does_not_count() {
    let mut rig = Rig::new(timed(Mode::TwoPlayers));
    rig.wait(10);
    rig.play("h8");
    rig.assert_moves("");
    assert_eq!(rig.winner(), Some(White));
}

#[test]
fn a_person_is_warned_once_when_time_runs_low() {
    let mut rig = Rig::new(timed(Mode::TwoPlayers));
    let warned_at = (1..10).filter(|_| {
        rig.wait(1);
        rig.apply(Command::Tick) == [Effect::TimeRunsLow]
    });
    assert_eq!(warned_at.collect::<Vec<_>>(), [7]);
}

#[test]
fn pausing_hides_the_board_and_stops_the_clock() {
    let mut rig = Rig::new(timed(Mode::TwoPlayers));
    rig.wait(4);
    rig.apply(Command::Pause);
    assert!(rig.session.play().is_board_hidden());
    rig.wait(100);
    rig.play("h8");
    rig.apply(Command::Resume);
    rig.wait(1);
    rig.apply(Command::Tick);
    rig.assert_moves("");
    assert_eq!(rig.session.game().time_left(Black), Some(Duration::from_secs(5)));
}

#[test]
fn a_paused_watch_keeps_the_board_in_view_and_steps_one_move() {
    let mut rig = Rig::new(terms(Mode::Watch));
    rig.apply(Command::Pause);
    assert!(!rig.session.play().is_board_hidden());
    rig.apply(Command::Step);
    rig.play("h8");
    rig.assert_moves("h8");
    assert_eq!(rig.session.play().awaited(), None);
    rig.apply(Command::Resume);
    assert!(rig.session.play().awaited().is_some());
}

#[test]
fn a_failed_or_illegal_reply_pauses_the_game_until_it_is_tried_again() {
    for chosen in [None, Some(Move::Pass), Some(Move::Place(point("h8")))] {
        let mut rig = Rig::new(terms(AGAINST_GUARD));
        rig.play("h8");
        let ticket = rig.session.play().awaited().unwrap();
        assert!(matches!(rig.apply(reply(ticket, chosen)).last(), Some(Effect::Refused(_))));
        rig.apply(Command::Resume);
        rig.play("i9");
        rig.assert_moves("h8 i9");
    }
}

#[test]
fn a_hint_is_shown_not_played_and_lasts_until_the_next_move() {
    let mut rig = Rig::new(terms(AGAINST_GUARD));
    rig.apply(Command::Hint);
    let ticket = rig.session.play().awaited().unwrap();
    rig.apply(reply(ticket, Some(Move::Place(point("h8")))));
    rig.assert_moves("");
    assert_eq!(rig.session.hinted_point(), Some(point("h8")));
    rig.play("g7");
    assert_eq!(rig.session.hinted_point(), None);
}

#[test]
fn sage_ponders_only_while_a_person_is_to_move_and_nothing_else_searches() {
    let ponders = |rig: &Rig| rig.session.to_ponder().map(|it| it.moves().len());
    assert_eq!(ponders(&Rig::new(terms(AGAINST_GUARD))), None);
    let mut terms = terms(AGAINST_GUARD);
    terms.seats =
        Seats::new(terms.seats.player(Black).clone(), crate::game::Player::of_level("sage"));
    let mut rig = Rig::new(terms);
    rig.play("h8");
    assert_eq!(ponders(&rig), None);
    rig.answer(Answer::Move(Move::Place(point("h9"))));
    assert_eq!(ponders(&rig), Some(2));
    rig.apply(Command::Hint);
    assert_eq!(ponders(&rig), None);
    rig.answer(Answer::Move(Move::Place(point("i9"))));
    assert_eq!(ponders(&rig), None, "the coach checks the hint");
    rig.play("i9");
    rig.answer(Answer::Move(Move::Place(point("g7"))));
    assert_eq!(ponders(&rig), Some(4));
    rig.resign();
    assert_eq!(ponders(&rig), None);
}

#[test]
fn a_late_hint_is_not_taken_for_the_computers_move() {
    let mut rig = Rig::new(terms(AGAINST_GUARD));
    rig.apply(Command::Hint);
    let ticket = rig.session.play().awaited().unwrap();
    rig.play("g7");
    rig.apply(reply(ticket, Some(Move::Place(point("h8")))));
    rig.assert_moves("g7");
}

#[test]
fn a_move_is_an_edit_but_an_undo_a_pause_and_an_opened_game_are_not() {
    let mut rig = Rig::new(timed(Mode::TwoPlayers));
    rig.play("h8 i9");
    let game = rig.session.game().clone();
    rig.apply(Command::Undo);
    rig.apply(Command::Pause);
    rig.open(game);
    assert_eq!(rig.edits(), 2);
}

#[test]
fn a_person_cannot_act_from_the_computers_seat() {
    let mut rig = Rig::new(terms(AGAINST_GUARD));
    rig.play("h8");
    for action in [Action::Resign, Action::Move(Move::Place(point("i9")))] {
        assert_eq!(rig.apply(Command::Act(Seat::Second, action)), []);
    }
}
