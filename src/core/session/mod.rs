//! What happens when a player acts. There is no I/O here: a command goes in, effects come out.

mod command;
mod mode;
mod state;

use std::{
    mem,
    time::{Duration, Instant},
};

pub use command::{Command, Effect, Preferences, Terms, Thought, Ticket};
pub use mode::{Mode, Playable};
use rand::{Rng, SeedableRng, rngs::StdRng};

use crate::{
    engine::{Level, Request},
    game::{Concession, Game},
    message,
    message::Message,
    rules::{Move, Point, Position, Rule, Size},
};

/// An instant reply would land together with the person's own stone and be easy to miss.
const REPLY_PAUSE: Duration = Duration::from_millis(450);

pub struct Session {
    game: Game,
    mode: Mode,
    serial: u64,
    /// Whether the game has moves that neither the archive nor the file it came from has.
    unarchived: bool,
    paused: bool,
    /// Up to when the running clock has been charged.
    charged_until: Option<Instant>,
    /// On the computer's turn this waits for its move, and on a person's for a hint.
    awaited: Option<Ticket>,
    tickets_issued: u64,
    hint: Option<Point>,
    preferences: Preferences,
    rng: StdRng,
    effects: Vec<Effect>,
}

impl Session {
    /// A session with an empty board, waiting for a game.
    pub fn new(seed: u64) -> Self {
        Self {
            game: Game::new(Position::new(Rule::default(), Size::default())),
            mode: Mode::TwoPlayers,
            serial: 0,
            unarchived: false,
            paused: false,
            charged_until: None,
            awaited: None,
            tickets_issued: 0,
            hint: None,
            preferences: Preferences::default(),
            rng: StdRng::seed_from_u64(seed),
            effects: Vec::new(),
        }
    }

    /// A command that makes no sense at this moment does nothing.
    pub fn apply(&mut self, command: Command, now: Instant) -> Vec<Effect> {
        self.charge_clock(now);
        self.obey(command);
        self.pass_if_forced();
        if !self.paused {
            self.ask_for_move();
        }
        let clock_runs = self.game.time_control.is_some() && self.can_pause();
        self.charged_until = clock_runs.then_some(now);
        mem::take(&mut self.effects)
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Start { terms, date } => self.start(terms, date),
            Command::Open(opened) => {
                self.replace(*opened);
                self.paused = self.mode.is_watch() || self.game.time_control.is_some();
            }
            Command::Recover(recovered) => {
                self.replace(*recovered);
                (self.paused, self.unarchived) = (true, true);
            }
            Command::Play(point) if self.person_to_move().is_some() => match self.check(point) {
                Ok(()) => self.play(Move::Place(point)),
                Err(reason) => self.effects.push(Effect::Refused(reason)),
            },
            Command::Undo if self.can_undo() => self.travel(Game::can_undo, Game::undo),
            Command::Redo if self.can_redo() => self.travel(Game::can_redo, Game::redo),
            Command::Resign => self.resign(),
            Command::Pause if self.can_pause() => self.pause(),
            Command::Resume => self.paused = false,
            Command::Step if self.can_step() => self.ask_for_move(),
            Command::Hint if self.can_hint() => self.think(Level::HINT, Duration::ZERO),
            Command::Prefer(preferences) => self.preferences = preferences,
            Command::Reply { ticket, chosen } if self.awaited == Some(ticket) => {
                self.receive(chosen);
            }
            _ => {}
        }
    }

    fn charge_clock(&mut self, now: Instant) {
        let Some(since) = self.charged_until else { return };
        let is_short = |session: &Self| {
            session.person_to_move().is_some_and(|side| session.game.is_short_of_time(side))
        };
        let was_short = is_short(self);
        self.game.spend(now.saturating_duration_since(since));
        if self.game.outcome().is_some() {
            self.advanced();
        } else if is_short(self) && !was_short {
            self.effects.push(Effect::TimeRunsLow);
        }
    }

    fn start(&mut self, terms: Terms, date: Option<String>) {
        let mut game = Game::new(Position::new(terms.rule, terms.size));
        game.seats = terms.mode.seats();
        game.date = date;
        game.time_control = terms.time_control;
        self.replace(Playable { game, mode: terms.mode });
    }

    fn replace(&mut self, Playable { game, mode }: Playable) {
        self.archive();
        (self.game, self.mode, self.paused) = (game, mode, false);
        self.serial += 1;
        self.changed();
    }

    fn archive(&mut self) {
        if mem::take(&mut self.unarchived) && self.game.tree().move_count() > 0 {
            let game = Box::new(self.game.clone());
            self.effects.push(Effect::Archive { game, serial: self.serial });
        }
    }

    /// Whether a person may play at this point.
    fn check(&self, point: Point) -> Result<(), Message> {
        let position = self.game.position();
        position.board().check_free(point)?;
        match position.foul_at(point) {
            Some(foul) if !self.preferences.strict_fouls => Err(foul.explanation(point)),
            _ => Ok(()),
        }
    }

    fn play(&mut self, played: Move) {
        if self.game.play(played).is_ok() {
            self.effects.push(Effect::Moved);
            self.advanced();
        }
    }

    fn must_pass(&self) -> bool {
        self.game.to_move().is_some() && self.game.position().legal_points().next().is_none()
    }

    fn pass_if_forced(&mut self) {
        if self.must_pass() {
            self.play(Move::Pass);
        }
    }

    fn resign(&mut self) {
        if let Some(side) = self.resigning_side() {
            self.game.concede(Concession::Resigned(side));
            self.advanced();
        }
    }

    fn pause(&mut self) {
        self.paused = true;
        self.changed();
    }

    /// Steps back or forward to the next position in which whoever is in charge has a choice.
    fn travel(&mut self, can_step: fn(&Game) -> bool, step: fn(&mut Game)) {
        step(&mut self.game);
        while can_step(&self.game)
            && (self.must_pass() || self.level_to_move().is_some() && !self.mode.is_watch())
        {
            step(&mut self.game);
        }
        self.paused = self.mode.is_watch();
        self.changed();
        self.effects.extend(self.game.outcome().map(Effect::Ended));
    }

    /// Follows a move or a concession.
    fn advanced(&mut self) {
        self.unarchived = true;
        if self.game.outcome().is_some() {
            // Before the autosave, since a finished game found there is taken to be in the archive.
            self.archive();
        }
        self.changed();
        self.effects.extend(self.game.outcome().map(Effect::Ended));
    }

    fn changed(&mut self) {
        self.hint = None;
        if self.awaited.take().is_some() {
            self.effects.push(Effect::CancelThinking);
        }
        self.effects.push(Effect::Changed);
    }

    fn ask_for_move(&mut self) {
        if let Some(level) = self.level_to_move().filter(|_| self.awaited.is_none()) {
            let least_time = match (self.paused, self.mode.is_watch()) {
                (true, _) => Duration::ZERO,
                (false, true) => self.preferences.pace,
                (false, false) => REPLY_PAUSE,
            };
            self.think(level, least_time);
        }
    }

    fn think(&mut self, level: Level, least_time: Duration) {
        let time_left = self.game.to_move().and_then(|side| self.game.time_left(side));
        let time_limit =
            self.game.time_control.zip(time_left).map(|(control, left)| control.allowance(left));
        let position = self.game.position().clone();
        let request = Request { position, level, seed: self.rng.random(), time_limit };
        let least_time = time_limit.map_or(least_time, |limit| least_time.min(limit / 2));
        self.tickets_issued += 1;
        let ticket = *self.awaited.insert(Ticket(self.tickets_issued));
        self.effects.push(Effect::Think(Thought { ticket, request, least_time }));
    }

    fn receive(&mut self, chosen: Option<Move>) {
        self.awaited = None;
        let position = self.game.position();
        let is_legal = |&point: &Point| position.legal_points().any(|legal| legal == point);
        let for_person = self.level_to_move().is_none();
        match chosen.and_then(Move::point).filter(is_legal) {
            Some(point) if for_person => {
                self.hint = Some(point);
                self.effects.push(Effect::Hinted);
            }
            Some(point) => self.play(Move::Place(point)),
            None if for_person => {
                self.effects.push(Effect::Refused(message!("The computer failed to find a hint")));
            }
            None => {
                // Asking again at once could fail for ever.
                self.pause();
                let reason =
                    message!("The computer failed to find a move. Resume to let it try again.");
                self.effects.push(Effect::Refused(reason));
            }
        }
    }
}

#[cfg(test)]
mod random_tests;
#[cfg(test)]
mod tests;
