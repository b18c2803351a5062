use super::{tests::*, *};
use crate::{
    game::Seat,
    rules::Side::{Black, White},
    testing::{moves, point},
};

fn shown(rig: &Rig) -> Vec<Move> {
    rig.session.shown_position().moves().to_vec()
}

/// The main line is h8 i9 j10, and h8 g7 f6 is shown.
fn with_variation() -> Rig {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.play("h8 i9 j10");
    rig.apply(Command::Look(Walk::ToMove(1)));
    rig.play("g7 f6");
    rig
}

#[test]
fn a_move_in_an_earlier_position_starts_a_variation() {
    let mut rig = with_variation();
    rig.assert_moves("h8 i9 j10");
    assert_eq!(shown(&rig), moves("h8 g7 f6"));
    for (walk, expected) in [
        (Walk::Back, "h8 g7"),
        (Walk::Sibling(-1), "h8 i9"),
        (Walk::ToMove(0), ""),
        (Walk::End, "h8 i9 j10"),
    ] {
        rig.apply(Command::Look(walk));
        assert_eq!(shown(&rig), moves(expected));
    }
    assert!(!rig.session.is_looking_away());
}

#[test]
fn a_promotion_and_a_deletion_can_each_be_undone() {
    for (edit, main_line, move_count) in
        [(Command::Promote, "h8 g7 f6", 5), (Command::Delete, "h8 i9 j10", 3)]
    {
        let mut rig = with_variation();
        rig.apply(Command::Comment(rig.session.shown_node(), "Kept".into()));
        let before = rig.session.game().clone();
        rig.apply(Command::Look(Walk::Back));
        rig.apply(edit);
        rig.assert_moves(main_line);
        assert_eq!(rig.session.game().tree().move_count(), move_count);
        rig.apply(Command::Undo);
        assert_eq!((rig.session.game(), shown(&rig)), (&before, moves("h8 g7")));
    }
}

#[test]
fn looking_back_neither_stops_the_computer_nor_charges_the_wrong_clock() {
    let mut rig = Rig::new(timed(AGAINST_GUARD));
    rig.play("h8");
    rig.apply(Command::Look(Walk::Back));
    rig.wait(3);
    rig.apply(Command::Place(point("a1")));
    let clocks = [Black, White].map(|side| rig.session.game().time_left(side).unwrap().as_secs());
    assert_eq!(clocks, [10, 7]);
    rig.play("i9");
    rig.assert_moves("h8 i9");
    assert_eq!(shown(&rig), moves("a1"));
}

#[test]
fn an_edit_to_a_finished_game_needs_the_study_panel() {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.play("h8");
    rig.resign();
    rig.play("i9");
    assert_eq!(rig.edits(), 2, "a stray click is no edit");
    rig.apply(Command::Study(true));
    rig.play("i9");
    assert_eq!((rig.edits(), rig.winner()), (3, Some(Black)));
}

#[test]
fn a_position_is_set_up_and_played_out_against_the_computer() {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.take_up(Arrival::SetUp);
    rig.play("a1 b1 c1 d1 o15 o15");
    assert!(matches!(rig.apply(Command::Place(point("e1")))[..], [Effect::Refused(_)]));
    rig.apply(Command::SetUpColour(White));
    rig.play("h8");
    let seats = seats(Mode::Computer { person: White });
    rig.take_up(Arrival::New(game_from(rig.session.shown_position(), White, seats, None).unwrap()));
    rig.play("h9 e1");
    assert_eq!(
        (rig.session.game().start().board().stones().count(), rig.winner()),
        (5, Some(Black))
    );
}

#[test]
fn setting_up_begins_with_the_shown_stones_and_obeys_only_its_own_commands() {
    let mut rig = Rig::new(timed(Mode::TwoPlayers));
    rig.play("h8 h9");
    rig.take_up(Arrival::SetUp);
    rig.wait(100);
    for command in [Command::Act(Seat::First, Action::Resign), Command::Hint, Command::Undo] {
        assert_eq!(rig.apply(command), []);
    }
    assert_eq!(rig.session.shown_position().board().stones().count(), 2);
    rig.apply(Command::ClearStones);
    assert!(rig.session.shown_position().board().is_empty());
}
