use super::*;
use crate::{
    rules::{Rule, Side::*},
    testing::{moves, position},
};

fn game(text: &str) -> Game {
    let mut game = Game::new(position(Rule::Freestyle, ""));
    play(&mut game, text);
    game
}

fn play(game: &mut Game, text: &str) {
    for played in moves(text) {
        game.play(played).unwrap();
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
    assert!(game.play(Move::Pass).is_err());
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
