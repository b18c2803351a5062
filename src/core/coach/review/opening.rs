//! Judges the steps of renju's tournament openings, where the best stone is often not the
//! strongest but the evenest.

use std::sync::atomic::AtomicBool;

use super::verdict::{by_fall, thousandths};
use crate::{
    engine::{percent, weigh_step},
    game::{Action, Choice, Course, Deed, Judgement, Ruling, Stage, Verdict},
    message,
    message::Message,
    rules::{Position, Side},
};

/// Adds the rulings to the judgements of the game that ends in `end`, with so many nodes for each
/// search.
pub fn rule_on_opening(
    course: &Course,
    end: &Position,
    judgements: &mut [Judgement],
    nodes: u64,
    stop: &AtomicBool,
) {
    let positions: Vec<_> = super::positions(end).take(course.ruled_stones() + 1).collect();
    // Nothing speaks for or against the first two stones, or a swap after them.
    // Nor can a swap be weighed if the record lacks the number that was declared before it.
    let is_judged = |deed: &Deed| {
        let fits =
            !matches!(deed.action, Action::Choose(choice) if !deed.stage.step.admits(choice));
        course.rule().is_for_renju() && deed.stones() >= 3 && fits
    };
    let deeds: Vec<_> = course.deeds().into_iter().filter(is_judged).collect();
    for together in deeds.chunk_by(|one, next| one.is_offer() && next.is_offer()) {
        let Deed { after, ref stage, .. } = together[0];
        // An offer is held against the best move that was not offered at all.
        let stage = Stage { offers: course.offers().collect(), ..stage.clone() };
        let played: Vec<_> = together.iter().map(|deed| deed.action).collect();
        let position = positions.get(after).unwrap_or(end);
        let [(played, chance), (best, best_chance)] =
            weigh_step(&stage, position, &played, nodes, stop);
        let (verdict, best) = match chance >= best_chance {
            true => (Verdict::Best, played),
            false => (by_fall(best_chance, chance), best),
        };
        let ruling = Ruling { played, verdict, win_chance: thousandths(chance), best };
        if let Some(judged) = judgements.get_mut(together[0].stones() - 1) {
            judged.rulings.push(ruling);
        }
    }
}

/// For a ruling on the move with this index. `name` names the player who ended with a colour.
pub fn ruling_words(
    course: &Course,
    index: usize,
    ruling: &Ruling,
    name: impl Fn(Side) -> Message,
) -> Option<Message> {
    let is_it = |deed: &Deed| deed.stones() == index + 1 && deed.action == ruling.played;
    let deed = course.deeds().into_iter().find(is_it)?;
    let words = match ruling.verdict.is_bad() {
        true => message!("{deed}: {verdict} ({chance}%). {advice}")
            .with_message("advice", advice(ruling)),
        false => message!("{deed}: {verdict} ({chance}%)"),
    };
    Some(
        words
            .with_message("deed", deed.sentence(course, name(deed.by)))
            .with_message("verdict", ruling.verdict.name())
            .with("chance", percent(ruling.win_chance)),
    )
}

fn advice(ruling: &Ruling) -> Message {
    match (ruling.best, ruling.played) {
        (Action::Choose(Choice::Black), _) => message!("Taking Black was better"),
        (Action::Choose(Choice::White), _) => message!("Taking White was better"),
        (Action::Choose(Choice::OfferTen), _) => message!("Offering ten fifth moves was better"),
        (Action::Choose(Choice::Declare(count)), _) => {
            message!("Declaring {count} was better", count = count)
        }
        (Action::Choose(Choice::Offer(point)), Action::Choose(Choice::Offer(worst))) => {
            message!("{point} was a better offer than {other}", point = point, other = worst)
        }
        (best, _) => message!("{point} was better", point = best),
    }
}
