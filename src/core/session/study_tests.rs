use super::{
    coaching::{Analyser, Job, Steer},
    tests::*,
    *,
};
use crate::{
    coach::analysis::Query,
    engine::Threats,
    formats::{self, Assumed},
    game::{Action, Concession, Details, Mark, NodeId, Seat},
    rules::{
        Rule,
        Side::{Black, White},
    },
    testing::{moves, point},
    ticket::Ticket,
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
    let seats = seats(Mode::OnePlayer { person: White });
    rig.take_up(Arrival::New(game_from(rig.session.shown_position(), White, seats, None).unwrap()));
    rig.play("h9 e1");
    assert_eq!(
        (rig.session.game().start().board().stones().count(), rig.winner()),
        (5, Some(Black))
    );
}

#[test]
fn a_cancelled_set_up_gives_back_the_view_and_the_edits() {
    let mut rig = with_variation();
    rig.apply(Command::Turn(Symmetry::TURN));
    let (game, line) = (rig.session.game().clone(), shown(&rig));
    rig.take_up(Arrival::SetUp);
    rig.apply(Command::ClearStones);
    rig.take_up(Arrival::Restored(game.try_into().unwrap()));
    assert_eq!((shown(&rig), rig.session.view()), (line, Symmetry::TURN));
    rig.apply(Command::Undo);
    assert_eq!((shown(&rig), rig.session.game().tree().move_count()), (moves("h8 g7"), 4));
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

fn study_of(text: &str) -> Rig {
    let mut rig = Rig::new(timed(AGAINST_GUARD));
    rig.open(formats::read(text.as_bytes(), Assumed::default()).unwrap().game);
    rig
}

#[test]
fn in_a_study_undo_and_redo_take_back_edits_and_nothing_is_played() {
    let mut rig = study_of("(;B[hh];W[ig];B[ii])");
    let before = rig.session.game().clone();
    assert!(
        !rig.session.can_undo()
            && !rig.session.can_hint()
            && rig.session.resigning_seat().is_none()
    );
    rig.apply(Command::Look(Walk::ToMove(0)));
    rig.play("h8 i9 j7 a1");
    assert_eq!(rig.session.shown_turn(), Some(Black));
    for text in ["A", "An", "Any"] {
        rig.apply(Command::Comment(rig.session.shown_node(), text.into()));
    }
    let after = rig.session.game().clone();
    (0..9).for_each(|_| _ = rig.apply(Command::Undo));
    assert_eq!((rig.session.game(), shown(&rig)), (&before, moves("h8 i9")));
    (0..3).for_each(|_| _ = rig.apply(Command::Redo));
    assert_eq!((rig.session.game(), shown(&rig)), (&after, moves("h8 i9 j7 a1")));
    rig.open(reopen(&after));
    assert_eq!(shown(&rig), moves("h8 i9 j7 a1"), "it reopens where it was left");
}

#[test]
fn a_score_sheet_is_entered_in_any_order_and_counts_for_nobody() {
    let mut rig = study_of("(;)");
    let details = Details {
        rule: Rule::Renju,
        names: ["Ann".into(), "Bob".into()],
        round: "3".into(),
        result: Some(Concession::Resigned(Black)),
        ..rig.session.game().details()
    };
    rig.apply(Command::Describe(Box::new(details.clone())));
    rig.play("h8 i9 a1");
    rig.apply(Command::Delete);
    rig.play("j10");
    rig.assert_moves("h8 i9 j10");
    assert_eq!((reopen(rig.session.game()).details(), rig.winner()), (details, Some(White)));
    assert!(!rig.effects.iter().any(|it| matches!(it, Effect::Count(_) | Effect::Think(_))));
}

#[test]
fn another_rule_says_what_it_cuts_off_and_can_be_undone() {
    let mut rig = study_of("h8 a1 i8 c1 j9 e1 j10 g1 j8 a3 0-1");
    let before = rig.session.game().clone();
    let renju = Details { rule: Rule::Renju, ..before.details() };
    assert!(
        rig.apply(Command::Describe(Box::new(renju)))
            .iter()
            .any(|it| matches!(it, Effect::Told(_)))
    );
    assert_eq!(shown(&rig).len(), 9);
    rig.apply(Command::Undo);
    assert_eq!(rig.session.game(), &before);
}

#[test]
fn a_guessed_rule_is_confirmed_before_the_coach_starts_and_that_is_no_edit() {
    let mut rig = study_of("(;5A[];B[hh])");
    assert_eq!(rig.apply(Command::Coach(Ask::Review)), [Effect::RuleInDoubt { for_review: true }]);
    let effects = rig.apply(Command::Describe(Box::new(rig.session.game().details())));
    rig.apply(Command::Coach(Ask::Analyse));
    assert!(rig.session.analysing().is_some() && !effects.contains(&Effect::Edited));
}

#[test]
fn a_mirrored_line_goes_on_as_the_library_does() {
    let mut rig = study_of("(;B[hh];W[ig];B[ii];W[ji])");
    rig.apply(Command::Look(Walk::ToMove(1)));
    rig.play("g9 g7");
    assert_eq!(rig.session.next_moves().collect::<Vec<_>>(), moves("f7"));
    rig.apply(Command::Look(Walk::Forward));
    assert_eq!(shown(&rig), moves("h8 g9 g7 f7"));
}

#[test]
fn labels_take_the_next_free_letter_and_a_second_pick_wipes_one() {
    let mut rig = study_of("(;)");
    rig.apply(Command::Use(Tool::Label(None)));
    rig.play("a1 a2 a3 a1 a4 z9");
    rig.apply(Command::Use(Tool::Label(Some(Mark::Cross.sign().into()))));
    rig.play("a2 a5 a5");
    let labels = rig.session.game().tree().labels(NodeId::ROOT).unwrap();
    assert_eq!(labels.values().cloned().collect::<String>(), "×CA");
}

fn inquiry(effects: Vec<Effect>) -> (Ticket, Job) {
    let job = |effect| if let Effect::Consult(job) = effect { job } else { None };
    effects.into_iter().rev().find_map(job).unwrap()
}

fn analyse(rig: &mut Rig, command: Command) -> Vec<Point> {
    let (ticket, job) = inquiry(rig.apply(command));
    rig.apply(Command::Coach(Ask::Found { ticket, finding: job.run(&false.into(), &mut |_| {}) }));
    rig.session.analysing().unwrap().findings.lines.iter().map(|line| line.first()).collect()
}

#[test]
fn a_proof_stays_with_its_position_in_any_view_and_only_if_every_move_was_tried() {
    let mut rig = study_of("(;RU[freestyle];B[hh];W[ao];B[ih];W[am];B[jh];W[ak])");
    rig.apply(Command::Coach(Ask::Analyse));
    let fours = Command::Coach(Ask::Steer(Steer::Query(Query::Win(Threats::Fours))));
    let first = analyse(&mut rig, fours)[0];
    rig.open(reopen(rig.session.game()));
    rig.apply(Command::Look(Walk::ToMove(0)));
    rig.play("f8 o5 g8 o3 h8 o1");
    let proved = rig.session.proof().unwrap();
    assert_eq!(
        (proved.win_in, proved.line[0]),
        (3, Symmetry::MIRROR.apply(Default::default(), first))
    );

    rig.apply(Command::Look(Walk::Back));
    rig.apply(Command::Coach(Ask::Steer(Steer::Prefer(Analyser { lines: 10, engine: None }))));
    rig.apply(Command::Coach(Ask::Analyse));
    rig.apply(Command::Use(Tool::Include));
    assert_eq!(analyse(&mut rig, Command::Place(point("a15"))), [point("a15")]);
    assert_eq!((rig.session.markup().included, rig.session.proof()), (vec![point("a15")], None));
}
