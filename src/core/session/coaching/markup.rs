//! What the coach draws on the shown position.

use super::{Analysing, Aside, Retry};
use crate::{
    coach::{
        Markup, purpose,
        review::{self, Fault, Proof},
        threats,
    },
    game::Judgement,
    rules::{Move, Point, Position},
};

/// A longer line is guesswork, and would bury the position.
const MOST_GHOSTS: usize = 10;

pub fn of_review(before: &Position, judged: &Judgement, aside: Option<&Aside>) -> Markup {
    match aside {
        None => of_judged_move(before, judged),
        Some(Aside::Proof(proof, step)) => of_proof(proof, *step),
        Some(Aside::Retry(Retry::Awaited)) => Markup::default(),
        Some(Aside::Retry(Retry::Checking(point))) => Markup::of_line(before, &[*point]),
        Some(Aside::Retry(Retry::Judged(tried))) => of_tried_move(before, tried),
        Some(Aside::Retry(Retry::Revealed)) => {
            Markup { targets: judged.best.point().into_iter().collect(), ..Markup::default() }
        }
    }
}

pub fn of_analysis(position: &Position, analysing: &Analysing) -> Markup {
    let lines = &analysing.analysis.lines;
    match lines.iter().find(|line| Some(line.first()) == analysing.pointed_at) {
        Some(line) if line.win_in().is_some() => Markup::of_line(position, line.points()),
        Some(line) => {
            Markup::of_line(position, &line.points()[..line.points().len().min(MOST_GHOSTS)])
        }
        None => {
            let candidates = lines.iter().map(|line| (line.first(), line.win_chance())).collect();
            Markup { candidates, ..Markup::default() }
        }
    }
}

/// On the position after the move.
fn of_judged_move(before: &Position, judged: &Judgement) -> Markup {
    let better = judged.best.point().filter(|_| judged.verdict.is_bad());
    Markup {
        targets: better.into_iter().collect(),
        ..of_reason(before, judged, review::is_at_fault(before, judged))
    }
}

/// On the position before the move, and without giving away the better one.
pub fn of_tried_move(before: &Position, judged: &Judgement) -> Markup {
    let mut markup = of_reason(before, judged, !judged.loss_after.is_empty());
    markup.ghosts.splice(..0, Markup::of_line(before, judged.played.point().as_slice()).ghosts);
    markup
}

fn of_reason(before: &Position, judged: &Judgement, is_at_fault: bool) -> Markup {
    let point = judged.played.point();
    let mut markup =
        Markup { verdict: point.map(|point| (point, judged.verdict)), ..Markup::default() };
    match Fault::of(before, judged) {
        _ if !is_at_fault => {
            markup.threats = point.map_or(Vec::new(), |at| purpose(before, at).threats().to_vec());
        }
        Fault::Ignores(threat) => markup.threats = vec![threat],
        Fault::Allows(at, _) => mark_reply(&mut markup, before, judged.played, at),
        _ => {}
    }
    markup
}

/// The stone that starts the opponent's win, and the threats that it makes.
fn mark_reply(markup: &mut Markup, before: &Position, played: Move, at: Point) {
    let mut after = before.clone();
    if let (Ok(()), Some(side)) = (after.play(played), after.to_move()) {
        markup.threats = threats::made_by(&after, at, side);
        markup.ghosts.push((at, side));
    }
}

fn of_proof(proof: &Proof, step: usize) -> Markup {
    let steps = &proof.steps[..=step];
    Markup {
        ghosts: steps.iter().map(|step| (step.point, step.side)).collect(),
        threats: steps[step].purpose.threats().to_vec(),
        ..Markup::default()
    }
}
