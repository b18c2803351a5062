//! What happens when a player acts. There is no I/O here: a command goes in, effects come out.
//!
//! [`Session`] only sends each command where the [`Activity`] says. The work is done by [`Play`],
//! [`Study`], the coach and the review.

pub mod coaching;
mod command;
mod history;
mod mode;
mod play;
mod set_up;
mod shown;
mod study;
mod terms;

use std::{mem, time::Instant};

use coaching::{Analysing, Ask, Coach, Review};
pub use command::{Arrival, Command, Effect, Preferences, Thought, Tool, WithFriend};
pub use mode::{Mode, Pausing, Permits, Playable, UndoReach};
pub use play::{DrawOffer, Help, Play};
pub use study::{Study, Walk};
pub use terms::{Terms, game_from};

use crate::{
    engine::Task,
    game::{Game, Step},
    rules::{Move, Point, Side, Symmetry},
};

/// What the player is doing at the board.
#[derive(Default)]
pub enum Activity {
    #[default]
    Playing,
    Studying(Box<Study>),
    Reviewing(Box<Review>),
    /// With the colour of the next stone.
    SettingUp(Side),
}

pub struct Session {
    play: Play,
    activity: Activity,
    coach: Coach,
    tool: Tool,
    view: Symmetry,
    /// How the game was being looked at when the set-up began.
    before_set_up: Option<(Study, Symmetry)>,
}

impl Session {
    /// A session with an empty board, waiting for a game.
    pub fn new(seed: u64) -> Self {
        let (activity, coach, tool, view, before_set_up) = Default::default();
        Self { play: Play::new(seed), activity, coach, tool, view, before_set_up }
    }

    /// Drops the present game, without charging its clock.
    pub fn take_up(&mut self, arrival: Arrival, now: Instant) -> Vec<Effect> {
        let stones = set_up::stones_of(self.shown_position());
        let restored =
            self.before_set_up.take().filter(|_| matches!(arrival, Arrival::Restored(_)));
        let left = (self.take_study(), mem::take(&mut self.view));
        match arrival {
            Arrival::New(game) => self.play.begin(*game.0, false),
            Arrival::Recovered(game) => self.play.begin(*game.0, true),
            Arrival::SetUp => {
                self.play.begin(Game::new(stones), false);
                (self.activity, self.view) = (Activity::SettingUp(Side::Black), left.1);
                self.before_set_up = Some(left);
            }
            Arrival::Record(game) | Arrival::Restored(game) => {
                let goes_on_by_itself = Permits::of(&game.0).pause != Pausing::Needless;
                self.play.begin(*game.0, goes_on_by_itself);
                // It can be played on from any number of times.
                self.play.note_help(Help::Record);
            }
        }
        self.tool = Tool::Stone;
        if let Some((mut study, view)) = restored {
            study.history.resume(&self.play);
            (self.activity, self.view) = (Activity::Studying(Box::new(study)), view);
        } else if let Some(node) = self.game().bookmark {
            self.in_study(|study, play| study.show(play.game(), node));
        }
        // Help that was asked for in one game must not carry over to the next.
        self.coach.dismiss();
        self.settle(now)
    }

    pub fn apply(&mut self, command: Command, now: Instant) -> Vec<Effect> {
        self.play.charge_clock(now);
        match (command, &mut self.activity) {
            (Command::Prefer(preferences), _) => self.play.preferences = preferences,
            (Command::Rename(roster), _) => {
                self.play.rename(&roster);
                self.coach.roster = *roster;
            }
            (Command::Reply { ticket, answer }, _) if self.play.awaited() == Some(ticket) => {
                self.play.receive(answer);
            }
            (Command::Friend(command), _) => self.play.with_friend(command, now),
            (Command::Turn(turn), _) => self.view = self.view.then(turn),
            (Command::ForgetEdits, _) => self.play.forget_edits(),
            (command, &mut Activity::SettingUp(colour)) => self.set_up(command, colour),
            (Command::Coach(ask), _) => self.ask_coach(ask),
            (command, Activity::Reviewing(review)) => {
                let passed_on = review.intercept(command, self.play.game(), &mut self.coach);
                passed_on.into_iter().for_each(|command| self.play_or_study(command));
            }
            (command, _) => self.play_or_study(command),
        }
        self.settle(now)
    }

    fn set_up(&mut self, command: Command, colour: Side) {
        let stones = self.play.game().start();
        let stones = match command {
            Command::Place(point) => set_up::toggled(stones, point, colour),
            Command::ClearStones => Ok(set_up::cleared(stones)),
            Command::SetUpColour(colour) => return self.activity = Activity::SettingUp(colour),
            _ => return,
        };
        match stones {
            Ok(stones) => self.play.edit(|game| *game = Game::new(stones)),
            Err(reason) => self.play.effects.push(Effect::Refused(reason)),
        }
    }

    fn play_or_study(&mut self, command: Command) {
        match command {
            Command::Place(point) => self.place(point),
            Command::Act(seat, action) => self.play.act_as_person(seat, action),
            Command::OfferDraw if self.can_offer_draw() => self.play.offer_draw(),
            Command::Answer { accepted } if self.play.can_answer() => self.play.answer(accepted),
            Command::Pause if self.play.can_pause() => self.play.pause(),
            Command::Resume => self.play.resume(),
            Command::Step if self.play.can_step() => self.play.ask_for_move(),
            Command::MoveNow if self.play.can_hurry() => self.play.hurry(),
            Command::Hint if self.can_hint() => self.play.ask_for_hint(),
            Command::Undo if self.can_undo_edit() => self.in_study(Study::undo),
            Command::Undo if self.can_undo() => self.travel(Play::undo),
            Command::Redo if self.can_redo_edit() => self.in_study(Study::redo),
            Command::Redo if self.play.can_redo() => self.travel(Play::redo),
            Command::Study(is_pinned) => {
                self.tool = Tool::Stone;
                self.in_study(|study, _| study.is_pinned = is_pinned);
            }
            Command::Use(tool) if self.can_use(&tool) => self.tool = tool,
            Command::Insert(line) if self.can_analyse() => {
                self.in_study(|study, play| study.explore(play, &line))
            }
            Command::Describe(details) if self.can_describe() => {
                self.in_study(|study, play| study.describe(play, *details))
            }
            Command::Merge(other) if self.game().is_study() => {
                self.in_study(|study, play| study.merge(play, *other))
            }
            Command::Look(walk) if !self.play.is_board_hidden() => {
                self.in_study(|study, play| study.walk(play, walk));
            }
            Command::Comment(node, text) => {
                self.in_study(|study, play| study.comment(play, node, text))
            }
            Command::Promote if self.can_promote() => self.in_study(Study::promote),
            Command::Delete if self.can_delete() => self.in_study(Study::delete),
            _ => {}
        }
    }

    fn place(&mut self, point: Point) {
        match self.tool.clone() {
            Tool::Stone => self.place_stone(point),
            _ if !self.shown_position().size().contains(point) => {}
            Tool::Label(text) => self.in_study(|study, play| study.label(play, point, text)),
            tool => self.coach.pick(point, tool == Tool::Include),
        }
    }

    fn place_stone(&mut self, point: Point) {
        match self.objection(point) {
            _ if self.placing_side().is_none() => {}
            Some(reason) => self.play.effects.push(Effect::Refused(reason)),
            None if self.is_exploring() => {
                self.in_study(|study, play| study.explore(play, &[Move::Place(point)]))
            }
            None if Task::of(self.game()) == Some(Task::Take(Step::Move))
                && self.review().is_none()
                && self.coach.holds_back(&self.play, point) => {}
            None => self.play_stone(point),
        }
    }

    fn play_stone(&mut self, point: Point) {
        if let Some((seat, step)) = self.game().seat_to_act().zip(self.game().step()) {
            self.play.act_as_person(seat, step.action_at(point));
        }
    }

    /// Undo and Redo also bring the view back to the game.
    fn travel(&mut self, step: fn(&mut Play)) {
        self.in_study(|study, play| {
            step(play);
            study.show(play.game(), play.game().head());
        });
    }

    /// Begins a study if there is none. `settle` ends one that turns out to hold nothing.
    fn in_study(&mut self, act: impl FnOnce(&mut Study, &mut Play)) {
        if let Activity::Reviewing(review) = &mut self.activity {
            return act(&mut review.study, &mut self.play);
        }
        let mut study = self.take_study();
        act(&mut study, &mut self.play);
        self.activity = Activity::Studying(Box::new(study));
    }

    /// Ends the activity.
    fn take_study(&mut self) -> Study {
        match mem::take(&mut self.activity) {
            Activity::Studying(study) => *study,
            Activity::Reviewing(review) => review.study,
            Activity::Playing | Activity::SettingUp(_) => Study::default(),
        }
    }

    fn ask_coach(&mut self, ask: Ask) {
        match ask {
            Ask::Analyse | Ask::Review if self.game().rule_is_guessed && self.can_analyse() => {
                self.coach
                    .effects
                    .push(Effect::RuleInDoubt { for_review: matches!(ask, Ask::Review) });
            }
            Ask::Steer(steer) => self.coach.steer(steer),
            Ask::Analyse if self.can_analyse() => {
                self.close_coach();
                self.coach.analyse();
            }
            Ask::Review if self.can_review() => {
                let review = Review::begin(self.take_study(), self.play.game(), &mut self.coach);
                self.activity = Activity::Reviewing(Box::new(review));
            }
            Ask::Close => {
                if self.review().is_some() && self.is_looking_away() && !self.game().is_study() {
                    self.in_study(|study, play| study.walk(play, Walk::Head));
                }
                self.close_coach();
            }
            Ask::PointAt(point) => self.coach.point_at(point),
            Ask::Found { ticket, finding } => {
                let Some(finding) = self.coach.accept(ticket, finding) else {
                    return self.keep_proof();
                };
                match (&mut self.activity, self.coach.held_point()) {
                    // Also if the check has failed: it must never keep a player from moving.
                    (_, Some(point)) => self.play_stone(point),
                    (Activity::Reviewing(review), _) if !finding.is_nothing() => {
                        review.take(finding, &mut self.play, &mut self.coach);
                    }
                    _ => {
                        self.close_coach();
                        self.coach.report_failure();
                    }
                }
            }
            Ask::InReview(request) => {
                if let Activity::Reviewing(review) = &mut self.activity {
                    review.answer(request, self.play.game(), &mut self.coach);
                }
            }
            Ask::Analyse | Ask::Review => {}
        }
    }

    fn keep_proof(&mut self) {
        let found = self.analysing().filter(|_| self.game().is_study()).and_then(Analysing::proof);
        if let Some((position, proved)) =
            found.filter(|(at, it)| self.game().proofs.gains_by(at, it))
        {
            self.play.learn(|game| game.proofs.add(&position, &proved));
        }
    }

    fn close_coach(&mut self) {
        self.tool = Tool::Stone;
        self.activity = Activity::Studying(Box::new(self.take_study()));
        self.coach.dismiss();
    }

    /// Lets the game go on, and drops or renews whatever the last command has outdated.
    fn settle(&mut self, now: Instant) -> Vec<Effect> {
        if self.setting_up().is_none() {
            self.play.go_on(now);
            let has_ended = self.play.effects.iter().any(|it| matches!(it, Effect::Ended(_)));
            self.in_study(|study, play| {
                // The end must not pass unseen behind an earlier move.
                if has_ended {
                    study.show(play.game(), play.game().head());
                }
                study.keep_in_step(play);
            });
        }
        if let Activity::Reviewing(review) = &mut self.activity
            && !review.keep_in_step(&self.play, &mut self.coach)
        {
            self.close_coach();
        }
        if matches!(&self.activity, Activity::Studying(study) if study.is_over(self.game())) {
            self.activity = Activity::Playing;
        }
        if !self.can_use(&self.tool) {
            self.tool = Tool::Stone;
        }
        let analysed = self.analysing().and(self.analysis_subject());
        let is_at_play = !self.is_looking_away() && self.play.person_to_move().is_some();
        self.coach.keep_in_step(is_at_play.then(|| self.play.game().position()), analysed);
        let hinted = self.hinted_move().filter(|_| self.review().is_none());
        self.coach.follow_hint(self.play.game().position(), hinted);
        if self.is_coached() {
            self.play.note_help(Help::Coach);
        }
        let mut effects = mem::take(&mut self.coach.effects);
        effects.append(&mut self.play.effects);
        effects
    }
}

#[cfg(test)]
mod friend_tests;
#[cfg(test)]
mod odds_tests;
#[cfg(test)]
mod opening_tests;
#[cfg(test)]
mod random_tests;
#[cfg(test)]
mod renju_opening_tests;
#[cfg(test)]
mod result_tests;
#[cfg(test)]
mod study_tests;
#[cfg(test)]
mod tests;
