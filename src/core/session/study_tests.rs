use super::{tests::*, *};
use crate::{
    game::Seat,
    rules::Side::{Black, White},
    testing::{moves, point},
};

fn shown(table: &Table) -> Vec<Move> {
    table.session.shown_position().moves().to_vec()
}

/// The main line is h8 i9 j10, and h8 g7 f6 is shown.
fn with_variation() -> Table {
    let mut table = Table::new(terms(Mode::TwoPlayers));
    table.play("h8 i9 j10");
    table.apply(Command::Look(Walk::ToMove(1)));
    table.play("g7 f6");
    table
}

#[test]
fn a_move_in_an_earlier_position_starts_a_variation() {
    let mut table = with_variation();
    table.assert_moves("h8 i9 j10");
    assert_eq!(shown(&table), moves("h8 g7 f6"));
    for (walk, expected) in [
        (Walk::Back, "h8 g7"),
        (Walk::Sibling(-1), "h8 i9"),
        (Walk::ToMove(0), ""),
        (Walk::End, "h8 i9 j10"),
    ] {
        table.apply(Command::Look(walk));
        assert_eq!(shown(&table), moves(expected));
    }
    assert!(!table.session.is_looking_away());
}

#[test]
fn a_promotion_and_a_deletion_can_each_be_undone() {
    for (edit, main_line, move_count) in
        [(Command::Promote, "h8 g7 f6", 5), (Command::Delete, "h8 i9 j10", 3)]
    {
        let mut table = with_variation();
        table.apply(Command::Comment(table.session.shown_node(), "Kept".into()));
        let before = table.session.game().clone();
        table.apply(Command::Look(Walk::Back));
        table.apply(edit);
        table.assert_moves(main_line);
        assert_eq!(table.session.game().tree().move_count(), move_count);
        table.apply(Command::Undo);
        assert_eq!((table.session.game(), shown(&table)), (&before, moves("h8 g7")));
    }
}

#[test]
fn looking_back_neither_stops_the_computer_nor_charges_the_wrong_clock() {
    let mut table = Table::new(timed(AGAINST_GUARD));
    table.play("h8");
    table.apply(Command::Look(Walk::Back));
    table.wait(3);
    table.apply(Command::Place(point("a1")));
    let clocks = [Black, White].map(|side| table.session.game().time_left(side).unwrap().as_secs());
    assert_eq!(clocks, [10, 7]);
    table.play("i9");
    table.assert_moves("h8 i9");
    assert_eq!(shown(&table), moves("a1"));
}

#[test]
fn an_edit_to_a_finished_game_needs_the_study_panel() {
    let mut table = Table::new(terms(Mode::TwoPlayers));
    table.play("h8");
    table.resign();
    table.play("i9");
    assert_eq!(table.edits(), 2, "a stray click is no edit");
    table.apply(Command::Study(true));
    table.play("i9");
    assert_eq!((table.edits(), table.winner()), (3, Some(Black)));
}

#[test]
fn a_position_is_set_up_and_played_out_against_the_computer() {
    let mut table = Table::new(terms(Mode::TwoPlayers));
    table.take_up(Arrival::SetUp);
    table.play("a1 b1 c1 d1 o15 o15");
    assert!(matches!(table.apply(Command::Place(point("e1")))[..], [Effect::Refused(_)]));
    table.apply(Command::SetUpColour(White));
    table.play("h8");
    let seats = seats(Mode::Computer { person: White });
    table.take_up(Arrival::New(
        game_from(table.session.shown_position(), White, seats, None).unwrap(),
    ));
    table.play("h9 e1");
    assert_eq!(
        (table.session.game().start().board().stones().count(), table.winner()),
        (5, Some(Black))
    );
}

#[test]
fn setting_up_begins_with_the_shown_stones_and_obeys_only_its_own_commands() {
    let mut table = Table::new(timed(Mode::TwoPlayers));
    table.play("h8 h9");
    table.take_up(Arrival::SetUp);
    table.wait(100);
    for command in [Command::Act(Seat::First, Action::Resign), Command::Hint, Command::Undo] {
        assert_eq!(table.apply(command), []);
    }
    assert_eq!(table.session.shown_position().board().stones().count(), 2);
    table.apply(Command::ClearStones);
    assert!(table.session.shown_position().board().is_empty());
}
