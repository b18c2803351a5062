use std::{sync::atomic::AtomicBool, time::Duration};

use super::*;
use crate::{
    coach::{
        analysis::{Findings, Suggestion},
        review::{self, Effort},
    },
    formats::{self, Assumed, Format},
    game::Verdict,
    rules::Side,
    session::{
        Command, Mode, Preferences, Walk,
        tests::{AGAINST_GUARD, Rig, seats, terms},
    },
    testing::point,
};

/// White has the open three h8–j8, and Black is to move.
const WHITE_THREATENS: &str = "a8 h8 b2 i8 o1 j8";

pub(super) fn job_in(effects: Vec<Effect>) -> Option<(Ticket, Job)> {
    effects.into_iter().rev().find_map(|effect| match effect {
        Effect::Consult(job) => Some(job),
        _ => None,
    })?
}

impl Rig {
    /// Applies a command, and does the coach's job for it as the worker would.
    pub(super) fn consult(&mut self, command: Command) -> Vec<Effect> {
        let (ticket, job) = job_in(self.apply(command)).expect("a job");
        let stop = &AtomicBool::new(false);
        let finding = match job {
            // By nodes, so that the test is the same on every machine.
            Job::Review { end, course } => Finding::Reviewed(
                review::review(
                    &end,
                    course.ruled_stones(),
                    Effort::Nodes(10_000),
                    stop,
                    &mut |_, _| {},
                )
                .unwrap(),
            ),
            job => job.run(stop, &mut |_| {}),
        };
        self.ask(Ask::Found { ticket, finding })
    }

    pub(super) fn reviewed_move(&self) -> (usize, &Judgement) {
        self.session.review().unwrap().shown_move(self.session.game()).unwrap()
    }

    pub(super) fn ask(&mut self, ask: Ask) -> Vec<Effect> {
        self.apply(Command::Coach(ask))
    }
}

fn warned_rig() -> Rig {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.play(WHITE_THREATENS);
    rig.apply(Command::Prefer(Preferences { warn: true, ..Preferences::default() }));
    rig
}

fn reviewed_rig() -> Rig {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.play("h8 e5 i8 e6 j8 e7 a1 e8 e9 e4");
    let mut game = rig.session.game().clone();
    game.seats = seats(AGAINST_GUARD);
    rig.open(game);
    rig.consult(Command::Coach(Ask::Review));
    rig
}

#[test]
fn a_losing_move_is_held_back_until_it_is_repeated() {
    let mut rig = warned_rig();
    let effects = rig.consult(Command::Place(point("o15")));
    let Some(Effect::Refused(warning)) = effects.first() else { panic!("{effects:?}") };
    assert!(warning.to_string().starts_with("Does not stop the open three h8–j8."));
    assert_eq!(rig.session.markup().threats[0].span(), "h8–j8");
    assert!(rig.session.is_coached());
    rig.assert_moves(WHITE_THREATENS);
    rig.play("o15");
    rig.assert_moves(&format!("{WHITE_THREATENS} o15"));
    assert_eq!(rig.session.markup(), Default::default());
}

#[test]
fn a_sound_move_lands_after_its_check_but_not_after_an_undo() {
    let mut rig = warned_rig();
    let (ticket, _) = job_in(rig.apply(Command::Place(point("g8")))).unwrap();
    rig.apply(Command::Undo);
    rig.ask(Ask::Found { ticket, finding: Finding::Nothing });
    rig.apply(Command::Redo);
    rig.assert_moves(WHITE_THREATENS);
    rig.consult(Command::Place(point("g8")));
    rig.assert_moves(&format!("{WHITE_THREATENS} g8"));
}

#[test]
fn analysis_follows_the_shown_position_and_shows_the_line_that_is_pointed_at() {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.play("h8 a1 i8 a15 j8 o1 k8 g8");
    let (stale, _) = job_in(rig.ask(Ask::Analyse)).unwrap();
    rig.consult(Command::Look(Walk::Back));
    let finding = Finding::Lines { findings: Default::default(), is_last: true };
    rig.ask(Ask::Found { ticket: stale, finding });
    assert_eq!(rig.session.analysing().unwrap().black_chance(), Some(1.0));

    let (first, _) = rig.session.markup().candidates[0];
    rig.ask(Ask::PointAt(Some(first)));
    assert_eq!(rig.session.markup().ghosts[0], (first, Side::White));
    assert_eq!(rig.session.markup().ghosts.len(), 2);
}

#[test]
fn a_review_opens_on_its_first_teaching_and_is_kept_with_the_game() {
    let mut rig = reviewed_rig();
    let (index, judged) = rig.reviewed_move();
    assert_eq!((index, judged.verdict), (6, Verdict::Blunder));

    let text = Format::Json.write(rig.session.game()).unwrap().text();
    let game = formats::read(text.as_bytes(), Assumed::default()).unwrap().game;
    assert_eq!(game.judgements().len(), 10);
    assert_eq!(&game, rig.session.game());
    rig.open(game);
    assert!(job_in(rig.ask(Ask::Review)).is_none());
    assert_eq!(rig.reviewed_move().0, 6);

    let edited = text.replacen("\"a1\"", "\"b1\"", 1);
    let game = formats::read(edited.as_bytes(), Assumed::default()).unwrap().game;
    assert_eq!(game.judgements().len(), 6);
}

#[test]
fn a_cancelled_review_leaves_nothing() {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    rig.play("h8 i9");
    let (ticket, _) = job_in(rig.ask(Ask::Review)).unwrap();
    assert_eq!(rig.ask(Ask::Close), [Effect::Consult(None)]);
    rig.ask(Ask::Found { ticket, finding: Finding::Reviewing(Vec::new(), 0.5) });
    assert!(rig.session.review().is_none() && rig.session.game().judgements().is_empty());
}

#[test]
fn a_proof_is_stepped_through_without_touching_the_game() {
    let mut rig = reviewed_rig();
    let game = rig.session.game().clone();
    rig.ask(Ask::InReview(InReview::Prove));
    for shown in [2, 3, 3] {
        rig.apply(Command::Look(Walk::Forward));
        rig.play("o15");
        assert_eq!(rig.session.markup().ghosts.len(), shown);
    }
    rig.apply(Command::Look(Walk::Head));
    assert_eq!(rig.reviewed_move().0, 6);
    assert!(rig.session.review().unwrap().aside().is_none() && *rig.session.game() == game);
}

#[test]
fn a_retry_judges_each_attempt_and_keeps_the_answer_hidden() {
    let mut rig = reviewed_rig();
    let game = rig.session.game().clone();
    rig.ask(Ask::InReview(InReview::Retry));
    assert_eq!(rig.session.shown_position().moves().len(), 6);
    for (at, is_bad) in [("o15", true), ("k8", false), ("g8", false)] {
        rig.consult(Command::Place(point(at)));
        let markup = rig.session.markup();
        assert_eq!((markup.verdict.unwrap().1.is_bad(), markup.targets.len()), (is_bad, 0), "{at}");
    }
    rig.ask(Ask::InReview(InReview::Reveal));
    assert_eq!(rig.session.markup().targets.len(), 1);
    assert_eq!(*rig.session.game(), game);
}

#[test]
fn undo_in_a_retry_takes_back_the_attempt_and_never_the_game() {
    let mut rig = reviewed_rig();
    let game = rig.session.game().clone();
    rig.ask(Ask::InReview(InReview::Retry));
    rig.consult(Command::Place(point("o15")));
    assert!(rig.session.can_undo());
    for _ in 0..2 {
        rig.apply(Command::Undo);
        assert!(rig.session.markup().verdict.is_none() && !rig.session.can_undo());
        assert!(rig.session.review().unwrap().is_retrying());
    }
    assert_eq!(*rig.session.game(), game);
}

#[test]
fn an_analysis_speaks_once_it_has_settled_and_once_it_has_a_proof() {
    let mut rig = Rig::new(terms(Mode::TwoPlayers));
    let (ticket, _) = job_in(rig.ask(Ask::Analyse)).unwrap();
    let reports = [(200, None), (1100, None), (2000, None), (3000, Some(9)), (4000, Some(7))];
    let speaks = reports.map(|(millis, win_in)| {
        let lines = vec![Suggestion { points: vec![point("h8")], chance: Some(0.9), win_in }];
        let findings =
            Findings { lines, elapsed: Duration::from_millis(millis), ..Findings::default() };
        let finding = Finding::Lines { findings, is_last: false };
        rig.ask(Ask::Found { ticket, finding }).contains(&Effect::Coached)
    });
    assert_eq!(speaks, [false, true, false, true, false]);
}
