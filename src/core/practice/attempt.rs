//! A player at work on one exercise. It does no I/O and reads no clock: it answers each command with
//! effects for the window to carry out.

use super::{Advance, Exercise, Goal, Miss, Question, Ruling, after, lessons::Term};
use crate::{
    coach::threats::tactic,
    message::Message,
    rules::{Point, Position},
    ticket::Ticket,
};

/// In plies.
const MOST_DETOUR: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DrillCommand {
    Play(Point),
    /// The first gives advice, if there is any, and the next marks the point.
    Hint,
    /// Gives up, and plays the solution out.
    Reveal,
    /// Takes back a wrong move.
    Retry,
    Back,
    Forward,
    Ruled(Ticket, Ruling),
    PauseOver(Ticket),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DrillEffect {
    /// Answer the question off the main thread, with [`DrillCommand::Ruled`].
    Ask(Ticket, Question),
    /// Give the player a moment to see the last stone, then send [`DrillCommand::PauseOver`].
    Pause(Ticket),
    /// Call [`super::Drill::tick`] in a second.
    Tick,
    TimeUp,
    /// Another exercise is on the board.
    Began,
    Placed,
    /// Something else is different.
    Changed,
    Solved,
    Failed,
    Refused(Message),
    /// The progress has changed so, which is to be written.
    Save(Advance),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Asking,
    Checking,
    /// The move was right, and the opponent is about to answer.
    Replying,
    Refuted(Miss),
    Solved,
    Revealed,
}

/// How an attempt went. The first slip settles it, whatever follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    Solved,
    Helped,
    Missed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Help {
    None,
    Advice,
    Point,
}

pub struct Attempt {
    pub(super) first: Exercise,
    /// What is left of it after the moves that were right.
    pub(super) exercise: Exercise,
    pub(super) advice: Option<Message>,
    pub(super) help: Help,
    /// In a lesson, the terms that have been taught so far.
    pub(super) taught: Option<Vec<Term>>,
    /// The moves since the first position. The board has the first `shown`.
    pub(super) course: Vec<Point>,
    pub(super) shown: usize,
    position: Position,
    /// While replying, the play that follows the player's move.
    rest: Vec<Point>,
    phase: Phase,
    grade: Option<Grade>,
    ticket: Ticket,
}

impl Attempt {
    pub fn new(exercise: Exercise, advice: Option<Message>) -> Self {
        Self {
            position: exercise.position.clone(),
            first: exercise.clone(),
            exercise,
            advice,
            help: Help::None,
            taught: None,
            course: Vec::new(),
            shown: 0,
            rest: Vec::new(),
            phase: Phase::Asking,
            grade: None,
            ticket: Ticket::default(),
        }
    }

    /// Moves on to another exercise, and forgets what was awaited for this one.
    pub fn begin(&mut self, exercise: Exercise, advice: Option<Message>) {
        *self = Self { ticket: self.ticket.renew(), ..Self::new(exercise, advice) };
    }

    /// Makes this a step of a lesson: its words keep to these terms, and its moves to the point.
    pub fn teach(&mut self, taught: Vec<Term>) {
        self.taught = Some(taught);
    }

    /// The position that was asked about.
    pub fn start(&self) -> &Position {
        &self.first.position
    }

    /// What the board shows.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn phase(&self) -> Phase {
        self.phase
    }

    pub fn grade(&self) -> Option<Grade> {
        self.grade
    }

    pub fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Solved | Phase::Revealed)
    }

    /// Whether the player may step through the moves.
    pub fn can_walk(&self) -> bool {
        self.is_over() || matches!(self.phase, Phase::Refuted(_))
    }

    pub fn allows(&self, command: &DrillCommand) -> bool {
        let (is_asking, is_refuted) =
            (self.phase == Phase::Asking, matches!(self.phase, Phase::Refuted(_)));
        match *command {
            DrillCommand::Play(_) | DrillCommand::Reveal => is_asking || is_refuted,
            DrillCommand::Hint => is_asking && self.help < Help::Point,
            DrillCommand::Retry => is_refuted,
            DrillCommand::Back => self.can_walk() && self.shown > 0,
            DrillCommand::Forward => self.can_walk() && self.shown < self.course.len(),
            DrillCommand::Ruled(ticket, _) | DrillCommand::PauseOver(ticket) => {
                ticket == self.ticket
            }
        }
    }

    /// Why a stone cannot go on this point, if it cannot.
    pub fn objection(&self, point: Point) -> Option<Message> {
        let foul = self.position.foul_at(point).filter(|_| self.exercise.goal != Goal::FindFoul);
        let taken = self.position.board().check_free(point).err();
        taken.map(Message::from).or(foul.map(|foul| foul.explanation(point)))
    }

    pub fn apply(&mut self, command: DrillCommand) -> Vec<DrillEffect> {
        if !self.allows(&command) {
            return Vec::new();
        }
        self.ticket.renew();
        match command {
            DrillCommand::Play(point) if self.phase == Phase::Asking => self.play(point),
            // A click on the board is the quickest way to try again.
            DrillCommand::Play(_) | DrillCommand::Retry => {
                self.phase = Phase::Asking;
                self.course.truncate(self.settled());
                self.show(self.settled())
            }
            DrillCommand::Hint => {
                let has_advice =
                    self.help == Help::None && self.advice.is_some() && self.course.is_empty();
                self.help = if has_advice { Help::Advice } else { Help::Point };
                vec![DrillEffect::Changed]
            }
            DrillCommand::Reveal => {
                self.grade.get_or_insert(Grade::Missed);
                self.phase = Phase::Revealed;
                self.course.splice(self.settled().., self.exercise.solution.iter().copied());
                self.shown = self.settled();
                self.play_on()
            }
            DrillCommand::Back => self.show(self.shown - 1),
            DrillCommand::Forward => self.show(self.shown + 1),
            DrillCommand::Ruled(_, ruling) => self.accept(ruling),
            DrillCommand::PauseOver(_) if self.phase == Phase::Replying => self.reply(),
            DrillCommand::PauseOver(_) => self.play_on(),
        }
    }

    /// How many moves of the course led to the present exercise.
    pub(super) fn settled(&self) -> usize {
        self.exercise.position.moves().len() - self.first.position.moves().len()
    }

    fn play(&mut self, point: Point) -> Vec<DrillEffect> {
        if let Some(objection) = self.objection(point) {
            return vec![DrillEffect::Refused(objection)];
        }
        let mut effects = self.place(point);
        match self.exercise.rule_on(point) {
            Ok(ruling) => effects.extend(self.accept(ruling)),
            Err(question) => {
                self.phase = Phase::Checking;
                effects.push(DrillEffect::Ask(self.ticket, question));
            }
        }
        effects
    }

    fn accept(&mut self, ruling: Ruling) -> Vec<DrillEffect> {
        match ruling {
            Ruling::Right(rest) if rest.is_empty() => vec![self.solve()],
            Ruling::Right(rest) if self.wanders(&rest) => {
                self.accept(Ruling::Wrong(Miss::Wanders, Vec::new()))
            }
            Ruling::Right(rest) => {
                (self.phase, self.rest) = (Phase::Replying, rest);
                vec![self.pause()]
            }
            Ruling::Wrong(fault, refutation) => {
                self.phase = Phase::Refuted(fault);
                self.course.extend(refutation);
                if !fault.counts() {
                    return vec![DrillEffect::Changed];
                }
                self.grade.get_or_insert(Grade::Missed);
                [DrillEffect::Failed].into_iter().chain(self.pause_if_more()).collect()
            }
        }
    }

    /// Whether the last move of a lesson puts its end off. A threat as strong as the listed one may
    /// take a little longer, since the listed defence is not always the longest.
    fn wanders(&self, rest: &[Point]) -> bool {
        let Exercise { position, solution, .. } = &self.exercise;
        let made = |point| tactic(position, point, self.player());
        let is_as_good = made(self.course[self.settled()]) >= made(solution[0])
            && self.course.len() + rest.len() <= self.first.solution.len() + MOST_DETOUR;
        self.taught.is_some() && rest.len() >= solution.len() && !is_as_good
    }

    fn reply(&mut self) -> Vec<DrillEffect> {
        let played = self.course[self.settled()];
        let mut effects = self.place(self.rest[0]);
        if self.position.to_move().is_none() {
            effects.push(self.solve());
        } else {
            (self.phase, self.exercise) =
                (Phase::Asking, self.exercise.following(played, &self.rest));
            self.help = self.help.min(Help::Advice);
        }
        effects
    }

    fn solve(&mut self) -> DrillEffect {
        self.phase = Phase::Solved;
        self.grade.get_or_insert(if self.help > Help::None {
            Grade::Helped
        } else {
            Grade::Solved
        });
        DrillEffect::Solved
    }

    fn place(&mut self, point: Point) -> Vec<DrillEffect> {
        self.course.push(point);
        self.show(self.course.len())
    }

    /// Shows the next move of a refutation or a solution.
    fn play_on(&mut self) -> Vec<DrillEffect> {
        self.show(self.shown + 1).into_iter().chain(self.pause_if_more()).collect()
    }

    pub(super) fn pause(&self) -> DrillEffect {
        DrillEffect::Pause(self.ticket)
    }

    fn pause_if_more(&self) -> Option<DrillEffect> {
        (self.shown < self.course.len()).then(|| self.pause())
    }

    fn show(&mut self, moves: usize) -> Vec<DrillEffect> {
        let effect =
            if moves == self.shown + 1 { DrillEffect::Placed } else { DrillEffect::Changed };
        (self.shown, self.position) = (moves, after(&self.first.position, &self.course[..moves]));
        vec![effect]
    }
}
