//! Going from one game to the next, which may be one that waits in My Games.

use std::cmp::Reverse;

use wuzi_core::{
    game::{Game, Player},
    message,
    message::Message,
    online::{GameId, Pact},
    session::{Arrival, Command, Effect, Terms, game_from},
    tournament::Fixture,
};

use super::{Workspace, date};
use crate::app::controller::{Event, Next, document::Origin, source::Loaded};

impl Workspace {
    /// The numbers of a tournament's games that have begun and not ended, here or in My Games.
    pub fn unfinished_games(&self, tournament: &str) -> Vec<usize> {
        let number = |game: &Game| {
            let is_it = |it: &Fixture| it.tournament == tournament && it.is_being_played_in(game);
            Some(Fixture::of(game).filter(|it| is_it(it) && game.has_begun())?.number)
        };
        let filed = self.document.games_of(tournament).filter_map(|it| number(it.game.game()));
        filed.chain(number(self.session.game())).collect()
    }

    /// Whether there is a game with this id to go back to, here or in My Games.
    pub fn has_game_with_friend(&self, id: GameId) -> bool {
        has_id(self.session.game(), id) || self.filed_with_friend(id).is_some()
    }

    /// One who has just met another friend has chosen already.
    pub(super) fn would_abandon(&self, next: &Next) -> bool {
        let game = self.session.game();
        let Some(link) = self.session.play().link() else { return false };
        let is_at_stake =
            link.is_in_touch() && game.time_control.is_some() && game.outcome().is_none();
        let stays = matches!(*next, Next::Reunion(id) if id == link.pact().id);
        is_at_stake && !stays && !matches!(next, Next::Meeting(..))
    }

    pub(super) fn leave(&mut self, next: Next, may_drop: bool) {
        let is_setting_up = self.session.setting_up().is_some();
        let kept = match next {
            Next::SetUp if is_setting_up => return,
            Next::CancelSetUp if !is_setting_up => return,
            Next::Fixture(fixture) if fixture.is_being_played_in(self.session.game()) => {
                self.begin(Vec::new());
                return self.apply(Command::Resume);
            }
            Next::Reunion(id) if has_id(self.session.game(), id) => {
                self.begin(Vec::new());
                return self.apply(Command::Resume);
            }
            // Stones that were set up are cancelled, or pass to the next game.
            Next::CancelSetUp | Next::FromHere { .. } if is_setting_up => Ok(false),
            Next::Quit => {
                // They were warned of when the first write failed.
                self.mistakes.save(&self.profiles).ok();
                // This keeps the time that the turn has used.
                self.apply(Command::Pause);
                self.has_changed |= self.session.play().times_person();
                self.store();
                if may_drop {
                    self.document.replace_origin(Origin::default());
                }
                self.document.close(self.session.game()).map(|()| false)
            }
            _ => {
                self.store();
                self.document.release(self.session.game())
            }
        };
        self.document.keep_place(self.session.game());
        match kept {
            Err(cause) if !may_drop => return self.events.push(Event::WouldLose { cause, next }),
            Ok(true)
                if self.session.game().outcome().is_none() || self.session.game().is_study() =>
            {
                self.events.push(Event::Notice(message!("The last game is kept in My Games")));
            }
            _ => {}
        }
        if let Err(cause) = self.make_way(next) {
            self.note(vec![Effect::Refused(cause)]);
        }
    }

    fn make_way(&mut self, next: Next) -> Result<(), Message> {
        let mut warnings = Vec::new();
        let (arrival, origin) = match next {
            Next::Quit => {
                self.events.push(Event::Closed);
                return Ok(());
            }
            Next::NewGame(mut terms) => {
                self.profiles.roster().prepare(&mut terms.seats.players, &mut rand::rng());
                (Arrival::New(terms.into_game(date())?), Origin::default())
            }
            Next::Opened(loaded) => {
                let (loaded, origin) = self.document.prepare(loaded)?;
                warnings = loaded.warnings;
                (Arrival::Record(loaded.game), origin)
            }
            Next::Fixture(fixture) => match self.adjourned(&fixture) {
                Some(loaded) => return self.make_way(Next::Opened(loaded)),
                None => {
                    let game = self.document.tournaments().new_game(&fixture, date())?;
                    (Arrival::New(game.try_into()?), Origin::default())
                }
            },
            Next::Meeting(meeting, own) => {
                let mut players = [own, Player::default()];
                self.profiles.roster().prepare(&mut players, &mut rand::rng());
                let [own, _] = players;
                (Arrival::New(meeting.game(own, date())?.try_into()?), Origin::default())
            }
            Next::Rematch => {
                // An earlier game of the series may have been opened, whose rematch has long begun.
                let (game, number) = (self.session.game(), |it: &Game| it.seats.series.games());
                if let Some(Pact { id, .. }) = Pact::of(game)
                    && self
                        .filed_with_friend(id)
                        .is_some_and(|it| number(it.game.game()) > number(game))
                {
                    return self.make_way(Next::Reunion(id));
                }
                let Some(game) = Terms::with_friend_again(self.session.game(), date()) else {
                    return Ok(());
                };
                (Arrival::New(game), Origin::default())
            }
            Next::Reunion(id) => {
                let missing = || message!("That game is no longer in My Games");
                self.make_way(Next::Opened(self.filed_with_friend(id).ok_or_else(missing)?))?;
                self.apply(Command::Resume);
                return Ok(());
            }
            Next::FromHere { seats, to_move } => {
                let game = game_from(self.session.shown_position(), to_move, seats, date())?;
                let stones = self.session.setting_up().map(|_| self.document.origin().clone());
                (Arrival::New(game), stones.map(Origin::edited).unwrap_or_default())
            }
            Next::SetUp => (Arrival::SetUp, Origin::default()),
            Next::CancelSetUp => {
                let Some(before) = self.before_set_up.take() else { return Ok(()) };
                before
            }
        };
        // A library may just have been written, and Undo cannot reach back past that.
        let is_linked = self.document.is_linked(self.session.game());
        let way_back = if is_linked { Arrival::Record } else { Arrival::Restored };
        let origin = self.document.replace_origin(origin);
        self.before_set_up = match arrival {
            Arrival::SetUp => Some((way_back(self.session.game().clone().try_into()?), origin)),
            _ => None,
        };
        self.take_up(arrival);
        self.begin(warnings);
        Ok(())
    }

    /// The last of its series.
    fn filed_with_friend(&self, id: GameId) -> Option<Loaded> {
        let text = id.to_string();
        let series = self.document.games_of(&text).filter(|it| has_id(it.game.game(), id));
        series.min_by_key(|it| Reverse(it.game.game().seats.series.games()))
    }

    fn adjourned(&self, fixture: &Fixture) -> Option<Loaded> {
        self.document
            .games_of(&fixture.tournament)
            .find(|it| fixture.is_being_played_in(it.game.game()))
    }
}

fn has_id(game: &Game, id: GameId) -> bool {
    Pact::of(game).is_some_and(|it| it.id == id)
}
