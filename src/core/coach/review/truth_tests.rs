//! Checks the coach's words by brute force, with the referee alone, over games between the levels.

use super::{tests::reviewed_games, *};
use crate::{
    coach::{
        Purpose, purpose,
        threats::{Tactic, Threat, ThreatKind, made_by},
    },
    rules::{Side, Status},
};

/// The position with a stone more, whoever's turn it was. `None` for a foul.
fn with_stone(position: &Position, at: Point, side: Side) -> Option<Position> {
    let mut next = position.clone();
    if next.to_move() != Some(side) {
        next.play(Move::Pass).ok()?;
    }
    next.play(Move::Place(at)).ok()?;
    (!matches!(next.status(), Status::BlackFouled { .. })).then_some(next)
}

/// The free points at which a side makes a five that holds all these stones.
fn fives(position: &Position, side: Side, stones: &[Point]) -> Vec<Point> {
    let holds_all = |at| {
        position.rule().winning_runs(position.board(), at, side).any(|run| {
            stones.iter().all(|stone| run.points(position.size()).any(|point| point == *stone))
        })
    };
    position.board().free_points().filter(|&at| holds_all(at)).collect()
}

fn is_open_four(position: &Position, side: Side, stones: &[Point]) -> bool {
    let ends = fives(position, side, stones);
    let survives = |&end: &Point| {
        with_stone(position, end, side.other())
            .is_none_or(|at| !fives(&at, side, stones).is_empty())
    };
    ends.len() == 2 && ends.iter().all(survives)
}

fn stands(position: &Position, Threat { side, kind, stones, .. }: &Threat) -> bool {
    let makes_open_four = |at: Point| {
        with_stone(position, at, *side).is_some_and(|next| {
            next.to_move().is_some() && is_open_four(&next, *side, &[stones, &[at][..]].concat())
                || position.wins_at(at, *side)
                    && !position.rule().binds(*side)
                    && fives(position, *side, stones).is_empty()
        })
    };
    let near = |at: &Point| stones.iter().any(|stone| stone.distance(*at) == 1);
    stones.iter().all(|&stone| position.board().stone_at(stone) == Some(*side))
        && match kind {
            ThreatKind::OpenThree => {
                stones.len() == 3
                    && position.board().free_points().filter(near).any(makes_open_four)
            }
            ThreatKind::Four => !fives(position, *side, stones).is_empty(),
            ThreatKind::OpenFour => is_open_four(position, *side, stones),
        }
}

fn makes(position: &Position, at: Point, side: Side, tactic: Tactic) -> bool {
    let Some(next) = with_stone(position, at, side) else { return false };
    let made = made_by(position, at, side);
    let kinds: Vec<_> = made.iter().map(|threat| threat.kind).collect();
    let needed: &[ThreatKind] = match tactic {
        Tactic::Five => return next.status() == Status::Five { winner: side },
        Tactic::OpenThree => &[ThreatKind::OpenThree],
        Tactic::Four => &[ThreatKind::Four],
        Tactic::DoubleThree => &[ThreatKind::OpenThree, ThreatKind::OpenThree],
        Tactic::FourThree => &[ThreatKind::Four, ThreatKind::OpenThree],
        Tactic::DoubleFour => &[ThreatKind::Four, ThreatKind::Four],
        Tactic::OpenFour => &[ThreatKind::OpenFour],
    };
    kinds.starts_with(needed) && made.iter().all(|t| t.stones.contains(&at) && stands(&next, t))
}

fn is_true_purpose(before: &Position, at: Point, purpose: &Purpose) -> bool {
    let side = before.to_move().unwrap();
    let Some(after) = &with_stone(before, at, side) else {
        return matches!(purpose, Purpose::Fouls(..));
    };
    match purpose {
        Purpose::Fouls(..) => false,
        Purpose::Makes(tactic, _) => makes(before, at, side, *tactic),
        Purpose::ForcesFoul(four) => {
            stands(after, four) && after.foul_at(four.completions[0]).is_some()
        }
        Purpose::Blocks(threat) => {
            threat.side != side && stands(before, threat) && !stands(after, threat)
        }
        Purpose::Delays(four) => {
            stands(before, four) && fives(after, four.side, &four.stones).len() == 1
        }
        &Purpose::Prevents(point, tactic) => {
            makes(before, point, side.other(), tactic) && !makes(after, point, side.other(), tactic)
        }
        &Purpose::Prepares(point, tactic) => makes(after, point, side, tactic),
        Purpose::Denies(threat) => stands(&with_stone(before, at, side.other()).unwrap(), threat),
        &Purpose::Builds(point) => made_by(after, point, side)
            .iter()
            .any(|t| t.stones.contains(&at) && stands(&with_stone(after, point, side).unwrap(), t)),
        Purpose::Quiet => made_by(before, at, side).is_empty(),
    }
}

fn is_true_fault(before: &Position, after: &Position, fault: &Fault) -> bool {
    let side = before.to_move().unwrap();
    match *fault {
        Fault::Fouls(at, foul) => after.status() == Status::BlackFouled { at, foul },
        Fault::Ignores(ref threat) => threat.side != side && stands(after, threat),
        Fault::Allows(at, tactic) => tactic.is_none_or(|made| makes(after, at, side.other(), made)),
        Fault::Misses(at, tactic) => tactic.is_none_or(|made| makes(before, at, side, made)),
        Fault::LosesGround(from, to) => from > to,
    }
}

#[test]
fn every_stated_reason_is_true_on_the_board() {
    let (mut faults, mut proofs) = (0, 0);
    for (end, judgements) in reviewed_games() {
        let mut before = Position::new(end.rule(), end.size());
        for judged in judgements {
            let mut after = before.clone();
            after.play(judged.played).unwrap();
            let context = format!("{} {:?}: {judged:?}", end.rule(), before.moves());
            for at in [judged.played, judged.best].into_iter().filter_map(Move::point) {
                let purpose = purpose(&before, at);
                assert!(is_true_purpose(&before, at, &purpose), "{purpose:?} in {context}");
            }
            if judged.verdict.is_bad() {
                let fault = Fault::of(&before, judged);
                assert!(is_true_fault(&before, &after, &fault), "{fault:?} in {context}");
                let is_oversight = Oversight::of(&before, judged.played).is_some();
                assert!(judged.best != judged.played, "{context}");
                assert!(judged.best_chance > 0.0 || is_oversight, "{context}");
                faults += 1;
            }
            if let Some(Proof { start: mut at, steps }) = Proof::of(&before, judged) {
                for step in &steps {
                    assert!(
                        is_true_purpose(&at, step.point, &step.purpose),
                        "{step:?} in {context}"
                    );
                    at.play(Move::Place(step.point)).unwrap();
                }
                assert_eq!(at.status(), Status::Five { winner: steps[0].side }, "{context}");
                proofs += 1;
            }
            before = after;
        }
    }
    assert!(faults > 100 && proofs > 200, "{faults} faults, {proofs} proofs");
}
