//! Setting up a position stone by stone, and playing on from any position.

use super::{Effect, Playable, Session};
use crate::{
    game::{Game, Seats},
    rules::{Point, Position, Side},
};

impl Session {
    /// Begins with the stones that are shown, or with none if they make five.
    pub(super) fn set_up(&mut self, colour: Side) {
        if self.setting_up.is_none() {
            let shown = self.shown_position();
            let start = Position::from_setup(shown.rule(), shown.board().clone(), Side::Black)
                .unwrap_or(Position::new(shown.rule(), shown.size()));
            let before = self.game.clone();
            self.replace(Playable(Game::new(start)));
            self.before_set_up = Some(before);
        }
        self.setting_up = Some(colour);
    }

    pub(super) fn clear_stones(&mut self) {
        self.game = Game::new(Position::new(self.game.start().rule(), self.game.start().size()));
        self.edited();
    }

    pub(super) fn cancel_set_up(&mut self) {
        if let Some(before) = self.before_set_up.take() {
            self.unarchived = false;
            self.take_up_record(Playable(before));
        }
    }

    /// Puts a stone on a free point, or takes away the one that is there.
    pub(super) fn toggle_stone(&mut self, point: Point, colour: Side) {
        let (rule, mut board) = (self.game.start().rule(), self.game.start().board().clone());
        let toggled = if board.stone_at(point).is_some() {
            board.remove(point);
            Ok(())
        } else {
            board.put(point, colour)
        };
        match toggled
            .map_err(Into::into)
            .and_then(|()| Position::from_setup(rule, board, Side::Black))
        {
            Ok(start) => {
                self.game = Game::new(start);
                self.edited();
            }
            Err(reason) => self.effects.push(Effect::Refused(reason)),
        }
    }

    pub(super) fn play_from_here(&mut self, seats: Seats, to_move: Side, date: Option<String>) {
        let shown = self.shown_position();
        let begun = Position::from_setup(shown.rule(), shown.board().clone(), to_move);
        let begun = begun.map(Game::new).and_then(|mut game| {
            (game.seats, game.date) = (seats, date);
            Playable::try_from(game)
        });
        if let Ok(game) = begun {
            // Stones that were set up pass to the new game, which is archived in their place.
            let was_set_up = self.setting_up.is_some();
            self.unarchived &= !was_set_up;
            self.replace(game);
            self.unarchived = was_set_up;
        }
    }
}
