//! A head start for the weaker player.

use std::{num::NonZeroU8, time::Duration};

use super::{tests::*, *};
use crate::{
    coach::threats,
    game::{Odds, OpeningRule},
    rules::{
        Rule,
        Side::{Black, White},
    },
    testing::{moves, point, size},
};

/// White has it.
fn with(odds: Odds, mut terms: Terms) -> Terms {
    terms.seats.players[1].odds = odds;
    terms
}

fn stones(stones: u8) -> Odds {
    Odds { stones, ..Odds::default() }
}

fn stones_of(rig: &Rig) -> [usize; 2] {
    let board = rig.session.game().start().board();
    Side::BOTH.map(|side| board.stones().filter(|&(_, colour)| colour == side).count())
}

#[test]
fn handicap_stones_fit_every_board_and_threaten_nothing() {
    for (lines, rule) in (5..=22).zip(Rule::ALL.into_iter().cycle()) {
        let terms = Terms { rule, size: size(lines), ..terms(Mode::TwoPlayers) };
        let rig = Rig::new(with(stones(200), terms));
        let position = rig.session.game().position();
        assert_eq!((stones_of(&rig), position.to_move()), ([0, 4], Some(Black)));
        assert_eq!(threats::winning_points(position, White), []);
    }
}

#[test]
fn a_head_start_is_unrated_and_stays_with_its_player_through_a_file_and_a_rematch() {
    let mut rig = Rig::new(with(stones(2), terms(Mode::TwoPlayers)));
    assert!(!rig.session.game().is_rated);
    rig.play("a1");
    rig.resign();
    rig.start(Terms::rematch(&reopen(rig.session.game())).unwrap());
    assert_eq!(stones_of(&rig), [2, 0]);
}

#[test]
fn an_opening_rule_leaves_out_the_stones() {
    let rig = opened_by(OpeningRule::Swap2, with(stones(2), terms(Mode::TwoPlayers)));
    assert_eq!(stones_of(&rig), [0, 0]);
}

#[test]
fn only_the_helped_clock_is_longer() {
    let odds = Odds { time_factor: NonZeroU8::new(3).unwrap(), ..Odds::default() };
    let mut rig = Rig::new(with(odds, timed(Mode::TwoPlayers)));
    rig.play("h8");
    rig.wait(25);
    rig.apply(Command::Tick);
    let game = reopen(rig.session.game());
    let left = Side::BOTH.map(|side| game.time_left(side).unwrap());
    assert_eq!(left, [10, 5].map(Duration::from_secs));
}

#[test]
fn an_own_coach_helps_one_seat_whatever_the_preferences() {
    for is_preferred in [false, true] {
        let mut rig =
            Rig::new(with(Odds { is_coached: true, ..Odds::default() }, terms(Mode::TwoPlayers)));
        rig.open(with_a_three(rig.session.game()));
        let preferences =
            Preferences { show_threats: is_preferred, warn: is_preferred, ..Default::default() };
        rig.apply(Command::Prefer(preferences));
        let help = |rig: &Rig| (!rig.session.markup().threats.is_empty(), rig.session.can_hint());
        assert_eq!(help(&rig), (false, false));
        assert!(rig.apply(Command::Place(point("o3"))).contains(&Effect::Moved));
        assert_eq!(help(&rig), (true, true));
        assert!(!rig.apply(Command::Place(point("a1"))).contains(&Effect::Moved));
    }
}

/// Black is to move, and White has an open three.
fn with_a_three(game: &Game) -> Game {
    let mut game = game.clone();
    moves("a15 h8 c15 i8 o1 j8").into_iter().for_each(|it| game.record(it).unwrap());
    game
}
