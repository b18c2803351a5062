//! Where an opening stands, and which points it allows.

use super::OpeningRule;
use crate::{
    game::Step,
    message,
    message::Message,
    rules::{Point, Position, Symmetry},
};

/// All that decides the next step, beside the position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub rule: OpeningRule,
    pub step: Step,
    /// How many fifth moves are to be offered, once that is known.
    pub offer_count: Option<u8>,
    pub offers: Vec<Point>,
}

impl Stage {
    /// Why this free point cannot be picked now.
    pub fn objection(&self, point: Point, position: &Position) -> Option<Message> {
        let size = position.size();
        match self.step {
            Step::Choose(_) => Some(message!("Choose a colour first")),
            Step::Declare { .. } => Some(message!("Declare a number first")),
            Step::Offer { .. } => self.twin_among_offers(point, position).map(|index| {
                match self.offers[index] == point {
                    true => message!("{point} is already on offer, as {letter}"),
                    false => message!(
                        "{point} mirrors offer {letter} on {other}: both give the same position",
                        other = self.offers[index]
                    ),
                }
                .with("point", point)
                .with("letter", offer_letter(index))
            }),
            Step::Pick => {
                (!self.offers.contains(&point)).then(|| message!("Pick one of the lettered stones"))
            }
            step if !step.bars(point, size) => None,
            Step::Within(1) => Some(message!(
                "The first stone must be in the centre, on {point}",
                point = size.centre()
            )),
            Step::Within(lines) => Some(message!(
                "This stone must be inside the central {size}×{size} square",
                size = lines
            )),
            Step::Outside(lines) => Some(message!(
                "Black’s second stone must be outside the central {size}×{size} square",
                size = lines
            )),
            Step::Move | Step::Deal | Step::Lay { .. } => None,
        }
    }

    /// The points that the rule keeps the next stone or offer from, for the board to shade.
    pub fn barred(&self, position: &Position) -> Vec<Point> {
        let size = position.size();
        match self.step {
            Step::Offer { .. } => (self.offers.iter())
                .flat_map(|&offer| Symmetry::twins(position, offer))
                .filter(|twin| !self.offers.contains(twin))
                .collect(),
            step => size.points().filter(|&point| step.bars(point, size)).collect(),
        }
    }

    fn twin_among_offers(&self, point: Point, position: &Position) -> Option<usize> {
        let twins = Symmetry::twins(position, point);
        self.offers.iter().position(|offer| twins.contains(offer))
    }
}

/// A to Z, and then AA.
pub fn offer_letter(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    (index / 26).checked_sub(1).map(offer_letter).unwrap_or_default() + &letter.to_string()
}
