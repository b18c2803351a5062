//! What was done in an opening, for telling and judging it afterwards.

use super::{Course, Stage, offer_letter};
use crate::{
    game::{Action, Choice, Step},
    message,
    message::Message,
    rules::Side,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deed {
    /// How many moves had been made.
    pub after: usize,
    pub stage: Stage,
    pub action: Action,
    /// The colour that its actor holds now, whichever they held then.
    pub by: Side,
    pub swaps: bool,
}

impl Deed {
    /// How many stones lay on the board once it was done.
    pub fn stones(&self) -> usize {
        self.after + usize::from(matches!(self.action, Action::Move(_)))
    }

    pub fn is_offer(&self) -> bool {
        matches!(self.action, Action::Choose(Choice::Offer(_)))
    }

    /// What this player did. For an offer it tells of all of them.
    pub fn sentence(&self, course: &Course, player: Message) -> Message {
        let lettered = |(index, point)| format!("{}\u{a0}{point}", offer_letter(index));
        match (self.action, self.swaps) {
            (Action::Choose(Choice::Black), true) => message!("{player} swapped to Black"),
            (Action::Choose(Choice::White), true) => message!("{player} swapped to White"),
            (Action::Choose(Choice::Black), false) => message!("{player} kept Black"),
            (Action::Choose(Choice::White), false) => message!("{player} kept White"),
            (Action::Choose(Choice::AddTwo), _) => message!("{player} chose to add two stones"),
            (Action::Choose(Choice::OfferTen), _) => message!("{player} chose to offer ten moves"),
            (Action::Choose(Choice::Declare(count)), _) => {
                message!("{player} declared {count}", count = count)
            }
            (Action::Choose(Choice::Offer(_)), _) => {
                let offers: Vec<_> = course.offers().enumerate().map(lettered).collect();
                message!("{player} offered {points}", points = offers.join(", "))
            }
            (played, _) if self.stage.step == Step::Pick => {
                message!("{player} picked {point}", point = played)
            }
            (played, _) => message!("{player} placed {point}", point = played),
        }
        .with_message("player", player)
    }
}

impl Course {
    /// What the board does not show of how it came to have so many stones, or of what followed
    /// before the next. `name` names the player who now holds a colour.
    pub fn story(&self, stones: usize, name: impl Fn(Side) -> Message) -> Vec<Message> {
        let mut deeds = self.deeds();
        deeds.retain(|deed| {
            let is_unseen = !deed.stage.step.takes_stone() || deed.stage.step == Step::Pick;
            is_unseen && deed.stones() == stones
        });
        deeds.dedup_by(|one, other| one.is_offer() && other.is_offer());
        deeds.iter().map(|deed| deed.sentence(self, name(deed.by))).collect()
    }

    /// Each action of a seat under the rule's table. A stone with which a record runs past a
    /// choice is left out, since nobody knows who placed it.
    pub fn deeds(&self) -> Vec<Deed> {
        let (mut so_far, mut after, mut deeds) = (Self::new(self.rule), 0, Vec::new());
        for &logged in self.opening_log() {
            let (stage, action) = (so_far.stage(), logged.action);
            let is_move = matches!(action, Action::Move(_));
            if let Some(by) = logged.by.filter(|_| is_move == stage.step.takes_stone()) {
                let swaps = logged.is_swapped != so_far.is_swapped();
                // Exchanging the colours is its own inverse.
                deeds.push(Deed { after, stage, action, by: self.first_colour(by), swaps });
            }
            after += usize::from(is_move);
            so_far.log.push(logged);
        }
        deeds
    }
}
