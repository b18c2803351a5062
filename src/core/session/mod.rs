//! What happens when a player acts. There is no I/O here: a command goes in, effects come out.

pub mod coaching;
mod command;
mod draws;
mod mode;
mod setting_up;
mod state;
mod study;
mod terms;
mod thinking;

use std::{mem, time::Instant};

pub use crate::ticket::Ticket;
use coaching::Coach;
pub use command::{Command, Effect, Preferences, Thought};
pub use draws::DrawOffer;
pub use mode::{Mode, Playable};
use rand::{SeedableRng, rngs::StdRng};
use study::View;
pub use study::Walk;
pub use terms::Terms;

use crate::{
    engine::Answer,
    game::{Choice, Concession, Game, NodeId, Step},
    message::Message,
    players::Roster,
    rules::{Move, Point, Position, Rule, Side, Size},
};

pub struct Session {
    game: Game,
    serial: u64,
    /// Whether the game has moves that neither the archive nor the file it came from has.
    unarchived: bool,
    paused: bool,
    /// Up to when the running clock has been charged.
    charged_until: Option<Instant>,
    /// On the computer's turn this waits for its move, and on a person's for a hint or its word on
    /// a draw.
    awaited: Option<Ticket>,
    last_ticket: Ticket,
    hint: Option<Answer>,
    draw_offer: Option<DrawOffer>,
    view: Option<View>,
    studying: bool,
    setting_up: Option<Side>,
    before_set_up: Option<Game>,
    /// The game and the shown node before the last promotion or deletion, until the next change.
    before_edit: Option<(Game, NodeId)>,
    coach: Coach,
    preferences: Preferences,
    rng: StdRng,
    effects: Vec<Effect>,
}

impl Session {
    /// A session with an empty board, waiting for a game.
    pub fn new(seed: u64) -> Self {
        Self {
            game: Game::new(Position::new(Rule::default(), Size::default())),
            serial: 0,
            unarchived: false,
            paused: false,
            charged_until: None,
            awaited: None,
            last_ticket: Ticket::default(),
            hint: None,
            draw_offer: None,
            view: None,
            studying: false,
            setting_up: None,
            before_set_up: None,
            before_edit: None,
            coach: Coach::default(),
            preferences: Preferences::default(),
            rng: StdRng::seed_from_u64(seed),
            effects: Vec::new(),
        }
    }

    /// A command that makes no sense at this moment does nothing.
    pub fn apply(&mut self, command: Command, now: Instant) -> Vec<Effect> {
        self.charge_clock(now);
        if let Some(command) = self.offer_to_coach(command) {
            self.obey(command);
        }
        self.pass_if_forced();
        if !self.paused {
            self.ask_for_move();
        }
        self.keep_coach_in_step();
        if self.is_coached() && self.game.outcome().is_none() {
            self.unrate();
        }
        let clock_runs = self.game.time_control.is_some() && self.can_pause();
        self.charged_until = clock_runs.then_some(now);
        mem::take(&mut self.effects)
    }

    fn obey(&mut self, command: Command) {
        match command {
            Command::Start { terms, date } => self.start(terms, date),
            Command::Open(opened) => self.take_up_record(*opened),
            Command::Recover { game, unarchived } => {
                self.replace(*game);
                (self.paused, self.unarchived) = (true, unarchived);
            }
            Command::Play(point) => self.place(point),
            Command::Choose(choice) if self.can_choose() => self.choose(choice),
            Command::OfferDraw if self.can_offer_draw() => self.offer_draw(),
            Command::AnswerDraw { accepted } if self.can_answer_draw() => {
                self.answer_draw(accepted)
            }
            Command::Undo if self.can_undo_edit() && self.can_undo() => self.undo_edit(),
            Command::Undo if self.can_undo() => self.travel(Game::can_undo, Game::undo),
            Command::Redo if self.can_redo() => self.travel(Game::can_redo, redo_live),
            Command::Resign => self.resign(),
            Command::Pause if self.can_pause() => self.pause(),
            Command::Resume => self.paused = false,
            Command::Step if self.can_step() => self.ask_for_move(),
            Command::Hint if self.can_hint() => self.ask_for_hint(),
            Command::Study(is_on) => self.studying = is_on,
            Command::Look(walk) => self.walk(walk),
            Command::Comment(text) => self.comment(text),
            Command::Promote if self.can_promote() => self.promote(),
            Command::Delete if self.can_delete() => self.delete(),
            Command::SetUp(colour) => self.set_up(colour),
            Command::ClearStones if self.setting_up.is_some() => self.clear_stones(),
            Command::CancelSetUp if self.setting_up.is_some() => self.cancel_set_up(),
            Command::PlayFromHere { seats, to_move, date } if self.can_play_from_here() => {
                self.play_from_here(seats, to_move, date);
            }
            Command::Prefer(preferences) => self.preferences = preferences,
            Command::Rename(roster) => self.rename(&roster),
            Command::Reply { ticket, answer } if self.awaited == Some(ticket) => {
                self.receive(answer);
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
        (game.seats, game.time_control, game.date) = (terms.seats, terms.time_control, date);
        game.is_rated = game.shows_strength() && !Mode::of(&game.seats).is_watch();
        match game.set_opening(terms.opening, []).and_then(|()| game.try_into()) {
            Ok(game) => self.replace(game),
            Err(reason) => self.effects.push(Effect::Refused(reason)),
        }
    }

    /// For a game that is also kept elsewhere.
    fn take_up_record(&mut self, record: Playable) {
        self.replace(record);
        self.paused = self.mode().is_watch() || self.game.time_control.is_some();
        // It can be played on from any number of times.
        self.game.is_rated &= self.game.outcome().is_some();
    }

    fn replace(&mut self, Playable(game): Playable) {
        self.archive();
        (self.game, self.paused) = (game, false);
        (self.view, self.setting_up, self.before_set_up) = (None, None, None);
        self.serial += 1;
        self.dismiss_coach();
        self.stop_thinking();
        self.changed();
    }

    fn archive(&mut self) {
        if mem::take(&mut self.unarchived) && !self.game.is_blank() {
            let game = Box::new(self.game.clone());
            self.effects.push(Effect::Archive { game, serial: self.serial });
        }
    }

    fn place(&mut self, point: Point) {
        match (self.setting_up, self.check(point)) {
            (Some(colour), _) => self.toggle_stone(point, colour),
            _ if self.placing_side().is_none() => {}
            (_, Err(reason)) => self.effects.push(Effect::Refused(reason)),
            _ if self.is_exploring() => self.explore(point),
            _ if self.game.step() == Some(Step::Move) && self.coach_holds_back(point) => {}
            _ => self.play(Move::Place(point)),
        }
    }

    /// Whether a person may play at this point of the shown position.
    fn check(&self, point: Point) -> Result<(), Message> {
        let position = self.shown_position();
        position.board().check_free(point)?;
        if self.is_exploring() || self.setting_up.is_some() {
            return Ok(());
        }
        let foul = position.foul_at(point).filter(|_| !self.preferences.strict_fouls);
        let objection = self.game.step().and_then(|step| step.objection(point, position.size()));
        objection.or(foul.map(|foul| foul.explanation(point))).map_or(Ok(()), Err)
    }

    fn play(&mut self, played: Move) {
        if self.game.play_live(played).is_ok() {
            self.effects.push(Effect::Moved { in_view: self.view.is_none() });
            // The game may have caught up with a position that was being looked at.
            self.show(self.shown_node());
            self.advanced();
        }
    }

    fn choose(&mut self, choice: Choice) {
        if self.game.choose(choice) {
            self.advanced();
        }
    }

    fn pass_if_forced(&mut self) {
        if self.setting_up.is_none() && self.game.must_pass() {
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
        self.stop_thinking();
        self.effects.push(Effect::Changed);
    }

    /// Steps back or forward to the next position in which whoever is in charge has a choice.
    fn travel(&mut self, can_step: fn(&Game) -> bool, step: fn(&mut Game)) {
        step(&mut self.game);
        while can_step(&self.game)
            && (self.game.must_pass() || self.is_computers_turn() && !self.mode().is_watch())
        {
            step(&mut self.game);
        }
        (self.paused, self.view) = (self.mode().is_watch(), None);
        self.game.is_rated = false;
        self.stop_thinking();
        self.changed();
        self.effects.extend(self.game.outcome().map(Effect::Ended));
    }

    fn rename(&mut self, roster: &Roster) {
        let before = self.game.seats.clone();
        self.game.seats.players.iter_mut().for_each(|player| roster.update_name(player));
        if self.game.seats != before {
            self.changed();
        }
    }

    /// Follows any help.
    fn unrate(&mut self) {
        if mem::take(&mut self.game.is_rated) {
            self.effects.push(Effect::Changed);
        }
    }

    /// Follows a move, a choice or a concession.
    fn advanced(&mut self) {
        self.stop_thinking();
        let counts =
            self.game.outcome().is_some() && !mem::replace(&mut self.game.is_counted, true);
        self.edited();
        // After the autosave, so that a crash in between cannot have the game counted twice.
        self.effects.extend(counts.then(|| Effect::Count(Box::new(self.game.clone()))));
        self.effects.extend(self.game.outcome().map(Effect::Ended));
    }

    /// Follows any change that adds to what the game holds.
    fn edited(&mut self) {
        self.unarchived = true;
        if self.game.outcome().is_some() {
            // Before the autosave, since a finished game found there is taken to be in the archive.
            self.archive();
        }
        self.changed();
    }

    fn changed(&mut self) {
        self.before_edit = None;
        self.effects.push(Effect::Changed);
    }
}

/// A dead draw comes back with its move, unless the record goes on.
fn redo_live(game: &mut Game) {
    game.redo();
    if !game.can_redo() {
        game.end_if_dead();
    }
}

#[cfg(test)]
mod club_tests;
#[cfg(test)]
mod opening_tests;
#[cfg(test)]
mod random_tests;
#[cfg(test)]
mod study_tests;
#[cfg(test)]
mod tests;
