//! An attempt in words, and in marks on the board.

use super::{Attempt, Goal, Grade, Miss, Phase, after, attempt::Help};
use crate::{
    coach::{Markup, Purpose, purpose},
    game::Verdict,
    message,
    message::Message,
    rules::{Point, Side},
};

impl Attempt {
    pub fn player(&self) -> Side {
        self.first.player()
    }

    pub fn headline(&self) -> Message {
        match self.phase() {
            Phase::Asking if self.course.is_empty() => self.request(),
            Phase::Asking => message!("Keep going"),
            Phase::Checking => message!("Checking your move…"),
            Phase::Replying => message!("That’s right"),
            Phase::Refuted(Miss::Loses) => message!("That move loses"),
            Phase::Refuted(Miss::LetsGo) => message!("That lets the win go"),
            Phase::Refuted(Miss::Unproved) => message!("Strong, but there is a surer way"),
            Phase::Refuted(Miss::Delays) => message!("That only puts it off"),
            Phase::Refuted(Miss::NotAsked) => message!("Not quite"),
            Phase::Solved if self.grade() == Some(Grade::Solved) => message!("Well done!"),
            Phase::Solved if self.grade() == Some(Grade::Missed) => message!("Right this time"),
            Phase::Solved => message!("Solved"),
            Phase::Revealed => message!("The solution"),
        }
    }

    /// What the last moves on the board did, and then any hint.
    pub fn remarks(&self) -> Vec<Message> {
        let mut remarks: Vec<_> = match self.phase() {
            Phase::Checking => Vec::new(),
            _ => (self.shown.saturating_sub(2)..self.shown).map(|ply| self.describe(ply)).collect(),
        };
        match (self.phase(), self.help) {
            (Phase::Asking, Help::Advice) if self.course.is_empty() => {
                remarks.extend(self.advice.clone())
            }
            (Phase::Asking, Help::Point) => {
                remarks.push(message!("Hint: try {point}", point = self.exercise.solution[0]));
            }
            (Phase::Refuted(_), _) => {
                if let Goal::Choose(choice) = self.first.goal {
                    remarks = vec![choice.why_not(self.course[0]).clone()];
                }
            }
            _ => {}
        }
        remarks
    }

    pub fn markup(&self) -> Markup {
        let last = self.shown.checked_sub(1).filter(|_| self.phase() != Phase::Checking);
        let made = last.map(|ply| self.purpose_of(ply));
        let made = made.filter(|made| matches!(made, Purpose::Makes(..) | Purpose::ForcesFoul(_)));
        let is_hinted = self.phase() == Phase::Asking && self.help == Help::Point;
        let verdict = match self.phase() {
            Phase::Replying => Some(Verdict::Good),
            Phase::Solved if self.position().to_move().is_some() => Some(Verdict::Good),
            Phase::Refuted(Miss::Loses) => Some(Verdict::Blunder),
            Phase::Refuted(Miss::LetsGo | Miss::NotAsked) => Some(Verdict::Mistake),
            _ => None,
        };
        Markup {
            threats: made.map(|made| made.threats().to_vec()).unwrap_or_default(),
            targets: self.exercise.solution[..usize::from(is_hinted)].to_vec(),
            verdict: self.course[..self.shown].get(self.settled()).copied().zip(verdict),
            names_points: true,
            ..Markup::default()
        }
    }

    /// The points to cross out. A player who has to find them is not shown them.
    pub fn forbidden(&self) -> Vec<Point> {
        let is_secret = self.exercise.goal == Goal::FindFoul && !self.is_over();
        self.position().forbidden().map(|(point, _)| point).filter(|_| !is_secret).collect()
    }

    /// The index of the game's move from which stones are numbered, while a line is being shown.
    pub fn numbered_from(&self) -> Option<usize> {
        (self.can_walk() && self.course.len() > 2).then(|| self.first.position.moves().len())
    }

    fn request(&self) -> Message {
        match (self.first.goal, self.player()) {
            (Goal::FindFoul, _) => message!("Find the forbidden point"),
            (Goal::Make(_) | Goal::Choose(_), Side::Black) => message!("Black to play"),
            (Goal::Make(_) | Goal::Choose(_), Side::White) => message!("White to play"),
            (Goal::Defend | Goal::Block, Side::Black) => message!("Black to play and defend"),
            (Goal::Defend | Goal::Block, Side::White) => message!("White to play and defend"),
            (Goal::Win | Goal::WinBy(_), Side::Black) => message!("Black to play and win"),
            (Goal::Win | Goal::WinBy(_), Side::White) => message!("White to play and win"),
        }
    }

    fn purpose_of(&self, ply: usize) -> Purpose {
        purpose(&after(&self.first.position, &self.course[..ply]), self.course[ply])
    }

    fn describe(&self, ply: usize) -> Message {
        let (point, purpose) = (self.course[ply], self.purpose_of(ply));
        let mover = self.first.position.mover(self.first.position.moves().len() + ply);
        match (&purpose, mover) {
            (Purpose::Fouls(..), _) => return purpose.sentence(),
            (_, Side::Black) => message!("Black {point}: {purpose}"),
            (_, Side::White) => message!("White {point}: {purpose}"),
        }
        .with("point", point)
        .with_message("purpose", purpose.sentence())
    }
}
