//! An attempt in words, and in marks on the board.

use super::{Attempt, Goal, Grade, Miss, Phase, after, attempt::Help, lessons::Term};
use crate::{
    coach::{Markup, Purpose, purpose, threats::Tactic},
    game::Verdict,
    message,
    message::Message,
    rules::{Point, Rule, Side},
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
            Phase::Refuted(Miss::Wanders) => message!("That wins too, but there is a quicker way"),
            Phase::Refuted(Miss::NotAsked) => message!("Not quite"),
            Phase::Solved if self.grade() == Some(Grade::Solved) => message!("Well done!"),
            Phase::Solved if self.grade() == Some(Grade::Missed) => message!("Right this time"),
            Phase::Solved => message!("Solved with a hint"),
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
            (Phase::Refuted(Miss::NotAsked), _) if self.asks_for_plain_five() => {
                remarks = vec![message!("That does not make five in a row.")];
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
        let made = last.and_then(|ply| self.purpose_of(ply));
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

    /// Under other rules a row of five may be there, and not win.
    fn asks_for_plain_five(&self) -> bool {
        matches!(self.first.goal, Goal::Make(Tactic::Five) | Goal::WinBy(Tactic::Five))
            && self.position().rule() == Rule::Freestyle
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

    /// There is none if it cannot be said in the terms that have been taught.
    fn purpose_of(&self, ply: usize) -> Option<Purpose> {
        let purpose = purpose(&after(&self.first.position, &self.course[..ply]), self.course[ply]);
        let is_taught = |term| self.taught.as_ref().is_none_or(|taught| taught.contains(&term));
        terms_of(&purpose).into_iter().all(is_taught).then_some(purpose)
    }

    fn describe(&self, ply: usize) -> Message {
        let point = self.course[ply];
        let mover = self.first.position.mover(self.first.position.moves().len() + ply);
        let told =
            |frame: Message, purpose: Purpose| frame.with_message("purpose", purpose.sentence());
        match (self.purpose_of(ply), mover) {
            (Some(foul @ Purpose::Fouls(..)), _) => return foul.sentence(),
            (Some(purpose), Side::Black) => told(message!("Black {point}: {purpose}"), purpose),
            (Some(purpose), Side::White) => told(message!("White {point}: {purpose}"), purpose),
            (None, Side::Black) => message!("Black plays at {point}."),
            (None, Side::White) => message!("White plays at {point}."),
        }
        .with("point", point)
    }
}

/// The terms in the sentence that tells of it.
fn terms_of(purpose: &Purpose) -> Vec<Term> {
    let named = match purpose {
        Purpose::Fouls(..) | Purpose::ForcesFoul(_) => Term::Foul,
        Purpose::Makes(tactic, _) | Purpose::Prevents(_, tactic) | Purpose::Prepares(_, tactic) => {
            Term::Tactic(*tactic)
        }
        Purpose::Blocks(threat) | Purpose::Delays(threat) | Purpose::Denies(threat) => {
            Term::Tactic(threat.tactic())
        }
        _ => Term::Tactic(Tactic::OpenThree),
    };
    let outlined = purpose.threats().iter().map(|threat| Term::Tactic(threat.tactic()));
    outlined.chain([named]).collect()
}
