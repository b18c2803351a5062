//! What was wrong with a move. Each function takes the position in which it was played.

use super::Oversight;
use crate::{
    coach::{
        Markup, Remark,
        threats::{self, Tactic, Threat, ThreatKind},
    },
    engine::percent,
    game::Judgement,
    message,
    message::Message,
    rules::{Foul, Move, Point, Position},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    Fouls(Point, Foul),
    /// Leaves a threat on the board, and the opponent wins with it.
    Ignores(Threat),
    /// The opponent's forced win starts at this point, with this tactic.
    Allows(Point, Option<Tactic>),
    /// The mover's forced win would have started so.
    Misses(Point, Option<Tactic>),
    /// The winning chance in percent, before and after.
    LosesGround(u8, u8),
}

impl Fault {
    pub fn of(position: &Position, judged: &Judgement) -> Self {
        match Oversight::of(position, judged.played) {
            Some(Oversight { fault: Self::Misses(plainest, tactic), remedies, .. }) => {
                let best = judged.best.point().filter(|best| remedies.contains(best));
                Self::Misses(best.unwrap_or(plainest), tactic)
            }
            Some(oversight) => oversight.fault,
            None => Self::found_by_search(position, judged),
        }
    }

    fn found_by_search(position: &Position, judged: &Judgement) -> Self {
        let (side, after) = (position.next_mover(), after(position, judged.played));
        let missed = judged
            .win_before
            .first()
            .map(|&first| Self::Misses(first, threats::tactic(position, first, side)));
        let allowed = judged.loss_after.first().map(|&first| {
            let left = threats::on_board(&after, side.other());
            match left.into_iter().find(|threat| threat.completions.contains(&first)) {
                Some(threat) => Self::Ignores(threat),
                None => Self::Allows(first, threats::tactic(&after, first, side.other())),
            }
        });
        allowed
            .or(missed)
            .unwrap_or(Self::LosesGround(percent(judged.best_chance), percent(judged.win_chance)))
    }

    pub fn remark(&self, position: &Position, played: Move) -> Remark {
        let side = position.next_mover();
        let markup = match *self {
            Self::Fouls(at, _) => Markup::of_stone(position, at, side),
            Self::Ignores(ref threat) => Markup::of_threat(threat),
            Self::Allows(at, _) => Markup {
                ghosts: vec![(at, side.other())],
                ..Markup::of_stone(&after(position, played), at, side.other())
            },
            Self::Misses(at, _) => Markup::of_stone(position, at, side).and(Markup::of_target(at)),
            Self::LosesGround(..) => Markup::default(),
        };
        Remark::new(self.sentence(), markup)
    }

    fn sentence(&self) -> Message {
        match *self {
            Self::Fouls(point, foul) => foul.explanation(point),
            Self::Ignores(ref threat) => match threat.kind {
                ThreatKind::OpenThree => message!("Does not stop the open three {line}"),
                ThreatKind::Four | ThreatKind::OpenFour => {
                    message!("Does not stop the four {line}")
                }
            }
            .with("line", threat.span()),
            Self::Allows(point, tactic) => match tactic {
                Some(Tactic::DoubleThree) => message!("Allows a winning double three at {point}"),
                Some(Tactic::FourThree) => message!("Allows a winning four-three at {point}"),
                Some(Tactic::DoubleFour) => message!("Allows a winning double four at {point}"),
                _ => message!("Allows a forced win that starts at {point}"),
            }
            .with("point", point),
            Self::Misses(point, tactic) => match tactic {
                Some(Tactic::Five) => message!("Misses five in a row at {point}"),
                Some(Tactic::OpenFour) => message!("Misses a winning open four at {point}"),
                Some(Tactic::DoubleThree) => message!("Misses a winning double three at {point}"),
                Some(Tactic::FourThree) => message!("Misses a winning four-three at {point}"),
                Some(Tactic::DoubleFour) => message!("Misses a winning double four at {point}"),
                _ => message!("Misses a forced win that starts at {point}"),
            }
            .with("point", point),
            Self::LosesGround(from, to) => {
                message!("The winning chance falls from {from}% to {to}%", from = from, to = to)
            }
        }
    }
}

pub(super) fn after(position: &Position, played: Move) -> Position {
    let mut after = position.clone();
    after.play(played).expect("only legal moves are judged");
    after
}
