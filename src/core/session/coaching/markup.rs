//! What the coach draws on the shown position.

use super::{Aside, Retry};
use crate::{
    coach::{
        Markup,
        review::{advice, better, reason, ruling},
    },
    game::Judgement,
    rules::Position,
};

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
