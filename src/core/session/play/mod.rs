//! A game as it goes on at its head: turns, clocks, pauses and offers of a draw.

mod computer;
mod friend;
mod help;
mod status;

use std::{mem, time::Instant};

pub use help::Help;
use rand::{SeedableRng, rngs::StdRng};

use super::{Effect, Pausing, Preferences, UndoReach};
use crate::{
    engine::Answer,
    game::{Action, Choice, Concession, Game, NodeId, Seat},
    online::{Footing, Link, Matter},
    players::{Finish, Roster},
    rules::{Move, Position, Rule, Side, Size},
    ticket::Ticket,
};

/// With the side that offered it. It stands until it is answered or anything else happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawOffer {
    Open(Side),
    Declined(Side),
}

pub struct Play {
    game: Game,
    /// Counts the changes to the game.
    revision: u64,
    paused: bool,
    /// Up to when the running clock has been charged.
    charged_until: Option<Instant>,
    /// On the computer's turn this waits for its move, and on a person's for a hint or its word on
    /// a draw.
    awaited: Option<Ticket>,
    last_ticket: Ticket,
    hint: Option<Answer>,
    draw_offer: Option<DrawOffer>,
    first_help: Option<Help>,
    link: Option<Link>,
    footing: Option<Footing>,
    pub(super) preferences: Preferences,
    rng: StdRng,
    pub(super) effects: Vec<Effect>,
}

impl Play {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            game: Game::new(Position::new(Rule::default(), Size::default())),
            revision: 0,
            paused: false,
            charged_until: None,
            awaited: None,
            last_ticket: Ticket::default(),
            hint: None,
            draw_offer: None,
            first_help: None,
            link: None,
            footing: None,
            preferences: Preferences::default(),
            rng: StdRng::seed_from_u64(seed),
            effects: Vec::new(),
        }
    }

    pub(super) fn begin(&mut self, mut game: Game, paused: bool) {
        let last_link = mem::replace(&mut self.link, Link::of(&game).filter(|_| !game.is_study()));
        // Without its pact, a friend's name is only a name.
        if game.is_study() || game.seats.friends_seat().is_some() && self.link.is_none() {
            game.make_study();
        }
        if let Some(link) = self.link.as_mut().filter(|_| !paused) {
            link.begin(last_link);
            // It must be found again, even if it is left before its first move.
            self.effects.push(Effect::Edited);
        }
        (self.paused, self.game, self.charged_until) = (paused && !game.is_study(), game, None);
        self.first_help = None;
        self.stop_thinking();
        self.changed();
    }

    pub(super) fn charge_clock(&mut self, now: Instant) {
        let Some(since) = self.charged_until else { return };
        if !self.leads() {
            let elapsed = now.saturating_duration_since(since);
            self.with_link(|link, game| link.time_friend(game, elapsed));
            return;
        }
        let is_short = |play: &Self| {
            play.person_to_move().is_some_and(|side| play.game.is_short_of_time(side))
        };
        let was_short = is_short(self);
        self.game.spend(now.saturating_duration_since(since));
        if self.game.outcome().is_some() {
            self.advanced();
        } else if is_short(self) && !was_short {
            self.effects.push(Effect::TimeRunsLow);
        }
    }

    /// Does what needs no command: a forced pass, asking the computer, and running the clock.
    pub(super) fn go_on(&mut self, now: Instant) {
        if !self.game.is_study() && self.game.must_pass() && self.leads() {
            self.act(self.game.seat_to_act(), Action::Move(Move::Pass));
        }
        self.keep_in_touch(now);
        if !self.paused && self.leads() {
            self.ask_for_move();
        }
        let is_timed_here = self.link().is_none_or(|link| link.runs_clock(&self.game));
        let clock_runs = self.game.time_control.is_some() && self.goes_on() && is_timed_here;
        self.charged_until = clock_runs.then_some(now);
    }

    /// A person's move or choice is ignored unless it is their turn.
    pub(super) fn act_as_person(&mut self, seat: Seat, action: Action) {
        let side = self.game.seats.side(seat);
        let is_allowed = match action {
            Action::Resign => {
                self.is_person(side) && self.game.has_begun() && !self.game.is_study()
            }
            _ => self.person_to_move() == Some(side),
        };
        match &mut self.link {
            _ if !is_allowed => {}
            Some(link) if action == Action::Resign => link.resign(),
            _ => self.act(Some(seat), action),
        }
    }

    pub(super) fn pause(&mut self) {
        self.paused = true;
        self.stop_thinking();
        self.effects.push(Effect::Changed);
    }

    pub(super) fn resume(&mut self) {
        match &mut self.link {
            Some(link) => link.connect(),
            None => self.paused = false,
        }
    }

    pub(super) fn undo(&mut self) {
        if let Some(take_back) = self.take_back() {
            return self.wish(take_back, true);
        }
        self.travel(Game::can_undo, Game::undo);
        self.effects.push(Effect::TookBack);
    }

    pub(super) fn redo(&mut self) {
        self.travel(Game::can_redo, |game| {
            game.redo();
            // A dead draw comes back with its move, unless the record goes on.
            if !game.can_redo() {
                game.end_if_dead();
            }
        });
    }

    pub(super) fn offer_draw(&mut self) {
        if self.link.is_some() {
            return self.wish(Matter::Draw, true);
        }
        let Some(side) = self.person_to_move() else { return };
        (self.draw_offer, self.hint) = (Some(DrawOffer::Open(side)), None);
        self.effects.push(Effect::Offered);
        if !self.is_person(side.other()) {
            self.ask_about_draw(side.other());
        }
    }

    pub(super) fn answer(&mut self, accepted: bool) {
        if let Some(matter) = self.friends_question() {
            return self.wish(matter, accepted);
        }
        let Some(DrawOffer::Open(side)) = self.draw_offer else { return };
        if accepted {
            self.game.concede(Concession::DrawAgreed);
            self.advanced();
        } else {
            self.draw_offer = Some(DrawOffer::Declined(side));
            self.effects.push(Effect::Offered);
        }
    }

    pub(super) fn rename(&mut self, roster: &Roster) {
        let before = self.game.seats.clone();
        self.game.seats.players.iter_mut().for_each(|player| roster.update_name(player));
        if self.game.seats != before {
            self.changed();
        }
    }

    /// Changes the game otherwise than by playing it. Nothing that it has earned or lost in the
    /// players' records comes back, whatever the change.
    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Game) -> T) -> T {
        let Game { turn_time, is_rated, is_counted, .. } = self.game;
        let position = self.game.position().clone();
        let result = change(&mut self.game);
        (self.game.is_rated, self.game.is_counted) = (is_rated, is_counted);
        if *self.game.position() == position {
            // The turn is the same one, and keeps the time that it has used.
            self.game.turn_time = turn_time;
        } else {
            self.unrate(Help::Variation);
            self.stop_thinking();
        }
        self.edited();
        result
    }

    /// Adds what a search has found out about the game. That is no step for Undo, and ends none.
    pub(super) fn learn(&mut self, add: impl FnOnce(&mut Game)) {
        add(&mut self.game);
        self.effects.extend([Effect::Edited, Effect::Changed]);
    }

    pub(super) fn confirm_rule(&mut self) {
        self.game.rule_is_guessed = false;
        self.effects.push(Effect::Changed);
    }

    pub(super) fn move_bookmark(&mut self, node: NodeId) {
        self.game.bookmark = self.game.bookmark.and(Some(node));
    }

    /// Undo cannot reach back past this, since what it restored would be in no file.
    pub(super) fn forget_edits(&mut self) {
        self.game.forget_edits();
        self.changed();
    }

    fn act(&mut self, seat: Option<Seat>, action: Action) {
        if self.game.act(seat, action).is_ok() {
            self.effects.extend(effect_of(action));
            self.advanced();
        }
    }

    /// Steps back or forward to the next position in which whoever is in charge has a choice.
    fn travel(&mut self, can_step: fn(&Game) -> bool, step: fn(&mut Game)) {
        let seeks_person = self.permits().undo == UndoReach::OwnTurn;
        step(&mut self.game);
        while can_step(&self.game)
            && (self.game.must_pass() || seeks_person && self.is_others_turn())
        {
            step(&mut self.game);
        }
        self.paused = self.permits().pause == Pausing::InView;
        self.unrate(Help::Undo);
        self.stop_thinking();
        self.changed();
        self.effects.extend(self.game.outcome().map(Effect::Ended));
    }

    /// Follows a move, a choice or a concession.
    fn advanced(&mut self) {
        self.stop_thinking();
        self.edited();
        if let Some(outcome) = self.game.outcome() {
            if !mem::replace(&mut self.game.is_counted, true) {
                self.effects.extend(Finish::of(&self.game, &mut self.rng).map(Effect::Count));
            }
            self.effects.push(Effect::Ended(outcome));
        }
    }

    fn edited(&mut self) {
        self.effects.push(Effect::Edited);
        self.changed();
    }

    fn changed(&mut self) {
        self.revision += 1;
        self.effects.push(Effect::Changed);
    }
}

fn effect_of(action: Action) -> Option<Effect> {
    match action {
        Action::Move(_) => Some(Effect::Moved),
        Action::Choose(Choice::Offer(_)) => Some(Effect::Proposed),
        _ => None,
    }
}
