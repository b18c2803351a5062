//! Offers of a draw. One stands until it is answered or anything else happens in the game.

use super::{Effect, Session, thinking::REPLY_PAUSE};
use crate::{engine::Task, game::Concession, rules::Side};

/// With the side that offered it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawOffer {
    Open(Side),
    Declined(Side),
}

impl Session {
    pub fn draw_offer(&self) -> Option<DrawOffer> {
        self.draw_offer
    }

    /// A person may offer one draw on each of their turns, once the colours are settled.
    pub fn can_offer_draw(&self) -> bool {
        self.can_hint()
            && self.draw_offer.is_none()
            && self.game.has_begun()
            && self.game.has_settled_colours()
    }

    /// Whether an offer waits for a person's answer.
    pub fn can_answer_draw(&self) -> bool {
        matches!(self.draw_offer, Some(DrawOffer::Open(side)) if self.is_person(side.other()))
    }

    pub(super) fn offer_draw(&mut self) {
        let Some(side) = self.person_to_move() else { return };
        (self.draw_offer, self.hint) = (Some(DrawOffer::Open(side)), None);
        self.effects.push(Effect::Offered);
        if !self.is_person(side.other()) {
            self.ask_player(side.other(), Task::WeighDraw(side.other()), REPLY_PAUSE);
        }
    }

    pub(super) fn answer_draw(&mut self, accepted: bool) {
        let Some(DrawOffer::Open(side)) = self.draw_offer else { return };
        if accepted {
            self.game.concede(Concession::DrawAgreed);
            self.advanced();
        } else {
            self.draw_offer = Some(DrawOffer::Declined(side));
            self.effects.push(Effect::Offered);
        }
    }
}
