//! What the coach draws on the shown position.

use super::{Analysing, Aside, Retry};
use crate::{
    coach::{
        Markup,
        review::{advice, better, reason, ruling},
    },
    game::Judgement,
    rules::Position,
};

/// A longer line is guesswork, and would bury the position.
const MOST_GHOSTS: usize = 10;

pub fn of_review(before: &Position, judged: &Judgement, aside: Option<&Aside>) -> Markup {
    match aside {
        None => {
            let advised = advice(before, judged).map(|advice| advice.markup);
            reason(before, judged).markup.and(advised.unwrap_or_default())
        }
        Some(Aside::Proof(proof, step)) => proof.remark(*step).markup,
        Some(Aside::Retry(Retry::Awaited)) => {
            Markup { ruled_out: judged.played.point(), ..Markup::default() }
        }
        Some(Aside::Retry(Retry::Checking(point))) => Markup::of_line(before, &[*point]),
        Some(Aside::Retry(Retry::Judged(tried))) => ruling(before, tried).markup,
        Some(Aside::Retry(Retry::Revealed)) => {
            better(before, judged).map(|better| better.markup).unwrap_or_default()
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
