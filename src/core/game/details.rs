//! What a score sheet says above the moves, and a game as a study.

use super::{Concession, Game, Player};
use crate::{
    message::Message,
    rules::{Position, Rule, Side},
};

/// An empty text is one that is not given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Details {
    pub rule: Rule,
    /// Black's and White's.
    pub names: [String; 2],
    pub event: String,
    pub round: String,
    pub date: String,
    /// It counts unless the board has decided the game.
    pub result: Option<Concession>,
}

impl Details {
    /// With whatever is different in `new` from `old`.
    pub fn with_changes(self, old: &Self, new: Self) -> Self {
        fn pick<T: PartialEq>(own: T, old: &T, new: T) -> T {
            if new == *old { own } else { new }
        }
        let ([black, white], [new_black, new_white]) = (self.names, new.names);
        Self {
            rule: new.rule,
            names: [pick(black, &old.names[0], new_black), pick(white, &old.names[1], new_white)],
            event: pick(self.event, &old.event, new.event),
            round: pick(self.round, &old.round, new.round),
            date: pick(self.date, &old.date, new.date),
            result: pick(self.result, &old.result, new.result),
        }
    }
}

impl Game {
    pub fn details(&self) -> Details {
        let text = |text: &Option<String>| text.clone().unwrap_or_default();
        Details {
            rule: self.start.rule(),
            names: Side::BOTH.map(|side| text(&self.seats.player(side).name)),
            event: text(&self.event),
            round: text(&self.round),
            date: text(&self.date),
            result: self.concession,
        }
    }

    /// Moves that come after the end of the game under another rule are removed.
    pub fn set_details(&mut self, details: Details) -> Result<(), Message> {
        let Details { rule, names, event, round, date, result } = details;
        let given = |text: String| Some(text).filter(|text| !text.trim().is_empty());
        let has_new_result = result != self.concession;
        if rule != self.start.rule() {
            self.start =
                Position::from_setup(rule, self.start.board().clone(), self.start.mover(0))?;
            self.review.clear();
            self.drop_property("RU");
            self.rework(|_| {});
        }
        self.rule_is_guessed = false;
        for (side, name) in Side::BOTH.into_iter().zip(names) {
            self.seats.players[self.seats.seat(side) as usize].name = given(name);
        }
        [self.event, self.round, self.date] = [event, round, date].map(given);
        if has_new_result {
            self.state_result(result);
        }
        Ok(())
    }

    /// A study is read and edited, not played: it has no clock, no computer and no rating.
    pub fn is_study(&self) -> bool {
        self.bookmark.is_some()
    }

    /// Its players become mere names.
    pub fn make_study(&mut self) {
        self.bookmark.get_or_insert(self.head);
        (self.time_control, self.is_rated, self.is_counted) = (None, false, false);
        self.turn_time = Default::default();
        for player in &mut self.seats.players {
            *player = Player { name: player.label().map(str::to_owned), ..Player::default() };
        }
    }
}
