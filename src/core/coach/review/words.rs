//! A judgement in words and marks. Each function takes the position in which the move was played.

use super::{Fault, fault::after};
use crate::{
    coach::{
        Markup, Purpose, Remark, advantage,
        threats::{self, ThreatKind},
    },
    game::Judgement,
    message,
    rules::{Move, Position},
};

/// What was wrong with a bad move, or what a good one does.
pub fn reason(position: &Position, judged: &Judgement) -> Remark {
    let remark = match (judged.played, forbidden_block(position, judged)) {
        _ if judged.verdict.is_bad() => Fault::of(position, judged).remark(position, judged.played),
        (_, Some(remark)) => remark,
        (Move::Place(point), _) => Remark::on_move(position, point),
        (Move::Pass, _) => message!("Passes the turn").into(),
    };
    remark.marking(badge(judged))
}

/// The better move and what it does, or else how the game stands if that is proved.
pub fn advice(position: &Position, judged: &Judgement) -> Option<Remark> {
    if judged.verdict.is_bad() {
        return better(position, judged);
    }
    after(position, judged.played).to_move()?;
    if judged.win_chance == 1.0 {
        Some(message!("It wins by force").into())
    } else {
        let is_lost = judged.best_chance == 0.0 && !judged.loss_after.is_empty();
        is_lost.then(|| message!("The opponent has a forced win").into())
    }
}

pub fn better(position: &Position, judged: &Judgement) -> Option<Remark> {
    let best = judged.best.point()?;
    let remark = match advantage(position, best, judged.played) {
        Purpose::Quiet => message!("{point} was better", point = best).into(),
        purpose => Remark::on_purpose(position, best, &purpose)
            .within(message!("{point} was better. {purpose}", point = best), "purpose"),
    };
    Some(remark.marking(Markup::of_target(best)))
}

/// Why a move is held back, on the position before it.
pub fn objection(position: &Position, judged: &Judgement) -> Remark {
    let sentence = message!("{fault}. Choose another point, or this one again to insist.");
    tried(position, judged, reason(position, judged).within(sentence, "fault"))
}

/// What a move in a retry came to, on the position before it. The answer stays hidden.
pub fn ruling(position: &Position, judged: &Judgement) -> Remark {
    let remark = match Fault::of(position, judged) {
        Fault::Misses(..) if judged.verdict.is_bad() => {
            Remark::new(message!("There is a forced win to find"), badge(judged))
        }
        _ => reason(position, judged),
    };
    tried(position, judged, remark)
}

pub fn badge(judged: &Judgement) -> Markup {
    let verdict = judged.played.point().map(|point| (point, judged.gravest_verdict()));
    Markup { verdict, ..Markup::default() }
}

fn tried(position: &Position, judged: &Judgement, remark: Remark) -> Remark {
    let ghost = Markup::of_line(position, judged.played.point().as_slice());
    Remark::new(remark.words, ghost.and(remark.markup))
}

/// A four that is left on the board because Black may not block it.
fn forbidden_block(position: &Position, judged: &Judgement) -> Option<Remark> {
    let after = after(position, judged.played);
    let left = threats::on_board(&after, after.to_move()?).into_iter().next()?;
    let block = left.completions[0];
    (left.kind >= ThreatKind::Four && position.foul_at(block).is_some()).then(|| {
        let words = message!(
            "Black may not block the four {line} at {point}",
            line = left.span(),
            point = block
        );
        Remark::new(words, Markup { ruled_out: Some(block), ..Markup::of_threat(&left) })
    })
}
