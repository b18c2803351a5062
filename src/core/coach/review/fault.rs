//! A judgement in words. Each function takes the position in which the judged move was played.

use crate::{
    coach::{
        Purpose, percent, purpose,
        threats::{self, Tactic, Threat, ThreatKind},
    },
    game::Judgement,
    message,
    message::Message,
    rules::{Foul, Move, Point, Position, Side},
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
        let side = position.mover(position.moves().len());
        let after = after(position, judged.played);
        let foul =
            judged.played.point().and_then(|at| Some(Self::Fouls(at, position.foul_at(at)?)));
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
        let graver = if judged.win_before.len() == 1 { missed } else { allowed.or(missed) };
        foul.or(graver)
            .unwrap_or(Self::LosesGround(percent(judged.best_chance), percent(judged.win_chance)))
    }

    pub fn sentence(&self) -> Message {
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

/// Whether there is something to hold against a move. In a lost position nothing is a mistake, but
/// a beginner still needs to hear of a threat that was overlooked.
pub fn is_at_fault(position: &Position, judged: &Judgement) -> bool {
    let is_quiet =
        || judged.played.point().is_some_and(|at| purpose(position, at) == Purpose::Quiet);
    judged.verdict.is_bad()
        || matches!(Fault::of(position, judged), Fault::Ignores(_)) && is_quiet()
}

/// What was wrong with a bad move, or what a good one does.
pub fn reason(position: &Position, judged: &Judgement) -> Message {
    match judged.played {
        _ if is_at_fault(position, judged) => Fault::of(position, judged).sentence(),
        Move::Place(point) => purpose(position, point).sentence(),
        Move::Pass => message!("Passes the turn"),
    }
}

/// The better move and what it does, or else how the game stands if that is proved.
pub fn advice(position: &Position, judged: &Judgement) -> Option<Message> {
    let is_over = after(position, judged.played).to_move().is_none();
    match judged.best {
        Move::Place(best) if judged.verdict.is_bad() => Some(match purpose(position, best) {
            Purpose::Quiet => message!("{point} was better", point = best),
            purpose => message!("{point} was better. {purpose}", point = best)
                .with_message("purpose", purpose.sentence()),
        }),
        _ if judged.verdict.is_bad() || is_over => None,
        _ if judged.win_chance == 1.0 => Some(message!("It wins by force")),
        _ if judged.best_chance == 0.0 && !judged.loss_after.is_empty() => {
            Some(message!("The opponent has a forced win"))
        }
        _ => None,
    }
}

/// A forced win, to be shown step by step.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub start: Position,
    pub steps: Vec<ProofStep>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProofStep {
    pub point: Point,
    pub side: Side,
    pub purpose: Purpose,
}

impl Proof {
    /// The forced win that a move allowed, missed or belongs to.
    pub fn of(position: &Position, judged: &Judgement) -> Option<Self> {
        let (start, line) = match Fault::of(position, judged) {
            Fault::Ignores(_) | Fault::Allows(..) => {
                (after(position, judged.played), &judged.loss_after)
            }
            Fault::Misses(..) => (position.clone(), &judged.win_before),
            Fault::Fouls(..) | Fault::LosesGround(..) => return None,
        };
        let mut position = start.clone();
        let step = |&point| {
            let step =
                ProofStep { point, side: position.to_move()?, purpose: purpose(&position, point) };
            position.play(Move::Place(point)).ok().map(|()| step)
        };
        Some(Self { steps: line.iter().map_while(step).collect(), start })
    }
}

fn after(position: &Position, played: Move) -> Position {
    let mut after = position.clone();
    after.play(played).expect("only legal moves are judged");
    after
}
