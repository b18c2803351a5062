use super::*;
use crate::{
    rules::{Move, Rule, Side::*},
    testing::{moves, position},
};

fn game(text: &str) -> Game {
    let mut game = Game::new(position(Rule::Freestyle, ""));
    play(&mut game, text);
    game
}

fn play(game: &mut Game, text: &str) {
    for played in moves(text) {
        game.record(played).unwrap();
    }
}

fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

#[test]
fn a_new_move_after_an_undo_becomes_the_main_line_and_the_old_one_is_kept() {
    let mut game = game("h8 i9 j10");
    game.undo();
    game.undo();
    play(&mut game, "g7");
    let walked: Vec<_> = game.tree().walk().map(|(node, _)| game.tree().played(node)).collect();
    assert_eq!(walked, moves("h8 g7 i9 j10"));
    assert!(!game.can_redo());
}

#[test]
fn playing_an_undone_move_again_keeps_what_followed_it() {
    let mut game = game("h8 i9");
    game.undo();
    game.undo();
    play(&mut game, "h8");
    game.redo();
    assert_eq!(game.position().moves(), moves("h8 i9"));
    assert_eq!(game.tree().move_count(), 2);
}

#[test]
fn undo_takes_back_a_resignation_before_any_move() {
    let mut game = game("h8");
    game.concede(Concession::Resigned(White));
    assert_eq!(game.outcome().unwrap().winner(), Some(Black));
    assert!(game.record(Move::Pass).is_err());
    game.undo();
    assert_eq!((game.to_move(), game.position().moves().len()), (Some(White), 1));
}

#[test]
fn an_increment_comes_after_each_move_and_undo_returns_the_time() {
    let mut game = game("");
    game.time_control = Some(TimeControl::PerGame { base: seconds(60), increment: seconds(2) });
    game.spend(seconds(10));
    play(&mut game, "h8");
    game.spend(seconds(5));
    let clocks = |game: &Game| Side::BOTH.map(|side| game.time_left(side).unwrap().as_secs());
    assert_eq!(clocks(&game), [52, 55]);
    game.undo();
    assert_eq!(clocks(&game), [60, 60]);
    game.redo();
    assert_eq!(clocks(&game), [52, 60]);
}

#[test]
fn a_move_limit_starts_afresh_each_turn_and_running_out_loses() {
    let mut game = game("");
    game.time_control = Some(TimeControl::PerMove(seconds(10)));
    game.spend(seconds(9));
    play(&mut game, "h8 i9");
    game.spend(seconds(9));
    assert_eq!(game.outcome(), None);
    game.spend(seconds(1));
    assert_eq!(game.outcome(), Some(Outcome::Conceded(Concession::OutOfTime(Black))));
}

fn opened_by(rule: OpeningRule) -> Game {
    let mut game = game("");
    game.set_opening(rule, []).unwrap();
    game
}

fn place(name: &str) -> Action {
    Action::Move(name.parse().unwrap())
}

#[test]
fn an_action_out_of_turn_or_against_the_step_is_refused_and_changes_nothing() {
    let (first, second) = (Some(Seat::First), Some(Seat::Second));
    let mut choosing = opened_by(OpeningRule::Swap);
    choosing.act(first, place("h8")).unwrap();
    for (game, seat, action, reason) in [
        (game(""), second, place("h8"), "other player’s turn"),
        (game(""), None, place("h8"), "other player’s turn"),
        (game(""), first, place("pass"), "do not allow"),
        (game(""), first, Action::Choose(Choice::White), "do not allow"),
        (game("h8"), second, place("h8"), "occupied"),
        (game("a1 a2 b1 b2 c1 c2 d1 d2 e1"), second, Action::Resign, "is over"),
        (opened_by(OpeningRule::Pro), first, place("a1"), "centre"),
        (opened_by(OpeningRule::Balanced), first, place("h8"), "other player’s turn"),
        (opened_by(OpeningRule::Balanced), None, Action::Resign, "do not allow"),
        (choosing.clone(), second, place("h9"), "Choose a colour"),
        (choosing.clone(), second, Action::Choose(Choice::AddTwo), "do not allow"),
        (choosing, first, Action::Choose(Choice::White), "other player’s turn"),
    ] {
        let mut after = game.clone();
        let refusal = after.act(seat, action).unwrap_err().to_string();
        assert!(refusal.contains(reason) && after == game, "{action:?}: {refusal}");
    }
}

#[test]
fn a_seat_resigns_out_of_turn_with_the_colour_that_it_swapped_for() {
    let mut game = opened_by(OpeningRule::Swap);
    game.act(Some(Seat::First), place("h8")).unwrap();
    game.act(Some(Seat::Second), Action::Choose(Choice::Black)).unwrap();
    game.act(Some(Seat::Second), Action::Resign).unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Conceded(Concession::Resigned(Black))));
}

#[test]
fn a_choice_that_a_record_does_not_reach_is_dropped_with_its_swap() {
    let mut game = game("h8 h9");
    game.seats.first_seat_side = White;
    game.set_opening(OpeningRule::Swap2, [(Choice::Black, seconds(0))]).unwrap();
    assert_eq!((game.course().choices().count(), game.seats.first_seat_side), (0, Black));
}
