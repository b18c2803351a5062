//! What a move does, in words that the referee can bear out.

use super::threats::{self, Tactic, Threat, ThreatKind};
use crate::{
    message,
    message::Message,
    rules::{Foul, Move, Point, Position, Side},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    Fouls(Point, Foul),
    /// With the threats that it is part of.
    Makes(Tactic, Vec<Threat>),
    /// A four of White's whose only block is forbidden to Black.
    ForcesFoul(Threat),
    Blocks(Threat),
    /// Takes one end of an open four.
    Delays(Threat),
    /// Spoils the opponent's fork at this point.
    Prevents(Point, Tactic),
    /// Makes a fork possible at this point.
    Prepares(Point, Tactic),
    /// Takes a point where the opponent could make this three or four.
    Denies(Threat),
    /// One more stone in line with this one, at this point, makes an open three.
    Builds(Point),
    Quiet,
}

/// What the side to move does by playing at a free point.
pub fn purpose(position: &Position, point: Point) -> Purpose {
    let mut after = position.clone();
    let (Some(side), Ok(())) = (position.to_move(), after.play(Move::Place(point))) else {
        return Purpose::Quiet;
    };
    if let Some(foul) = position.foul_at(point) {
        return Purpose::Fouls(point, foul);
    }
    let (tactic, made) =
        (threats::tactic(position, point, side), threats::made_by(position, point, side));
    let forces_foul = |threat: &&Threat| {
        threat.kind == ThreatKind::Four
            && threat.completions.iter().all(|&p| after.foul_at(p).is_some())
    };
    match (tactic, defence(position, &after, point, side), made.iter().find(forces_foul)) {
        (Some(Tactic::Five), ..) => Purpose::Makes(Tactic::Five, Vec::new()),
        (_, _, Some(four)) => Purpose::ForcesFoul(four.clone()),
        (Some(tactic), ..) if tactic >= Tactic::FourThree => Purpose::Makes(tactic, made),
        (_, Some(defence), _) => defence,
        (Some(tactic), ..) => Purpose::Makes(tactic, made),
        (None, ..) => quiet_purpose(position, &after, point, side),
    }
}

/// The purpose of the better move, unless the played one serves it too.
pub fn advantage(position: &Position, better: Point, played: Move) -> Purpose {
    let does = purpose(position, better);
    if is_shared(&does, position, better, played) { Purpose::Quiet } else { does }
}

/// Whether the played move does what the better one `does`.
pub(super) fn is_shared(does: &Purpose, position: &Position, better: Point, played: Move) -> bool {
    let mut after = position.clone();
    let (Some(side), Ok(())) = (position.to_move(), after.play(played)) else { return false };
    let has_fork = |at, side| threats::winning_points(&after, side).iter().any(|it| it.0 == at);
    match *does {
        _ if after.to_move().is_none() => false,
        Purpose::Prevents(at, _) => !has_fork(at, side.other()),
        Purpose::Prepares(at, _) => has_fork(at, side),
        Purpose::Denies(ref threat) => {
            let left = threats::made_by(&after, better, side.other());
            left.iter().all(|it| it.stones != threat.stones)
        }
        _ => played.point().is_some_and(|point| purpose(position, point) == *does),
    }
}

/// What the move does about the opponent's strongest threats.
pub(super) fn defence(
    before: &Position,
    after: &Position,
    point: Point,
    side: Side,
) -> Option<Purpose> {
    let (threats, left) =
        (threats::on_board(before, side.other()), threats::on_board(after, side.other()));
    let is_three = |threat: &Threat| threat.kind == ThreatKind::OpenThree;
    let mut urgent = threats.iter().filter(|threat| is_three(threat) == is_three(&threats[0]));
    urgent.find_map(|threat| {
        if !left.iter().any(|other| other.stones == threat.stones) {
            Some(Purpose::Blocks(threat.clone()))
        } else {
            let takes_an_end =
                threat.kind == ThreatKind::OpenFour && threat.completions.contains(&point);
            takes_an_end.then(|| Purpose::Delays(threat.clone()))
        }
    })
}

fn quiet_purpose(before: &Position, after: &Position, point: Point, side: Side) -> Purpose {
    let only_in = |one, other, side| {
        let others = threats::winning_points(other, side);
        threats::winning_points(one, side).into_iter().find(|&(point, tactic)| {
            tactic.is_fork() && others.iter().all(|&(elsewhere, _)| elsewhere != point)
        })
    };
    match (only_in(before, after, side.other()), only_in(after, before, side)) {
        (Some((point, tactic)), _) => Purpose::Prevents(point, tactic),
        (None, Some((point, tactic))) => Purpose::Prepares(point, tactic),
        (None, None) => {
            let denied = threats::tactic(before, point, side.other())
                .and_then(|_| threats::made_by(before, point, side.other()).into_iter().next());
            let builds = |&next: &Point| {
                let is_ours = |three: &Threat| {
                    three.kind == ThreatKind::OpenThree && three.stones.contains(&point)
                };
                threats::made_by(after, next, side).iter().any(is_ours)
                    && threats::tactic(after, next, side).is_some()
            };
            let next =
                after.board().free_points().filter(builds).min_by_key(|next| next.distance(point));
            denied.map(Purpose::Denies).or(next.map(Purpose::Builds)).unwrap_or(Purpose::Quiet)
        }
    }
}

impl Purpose {
    pub fn sentence(&self) -> Message {
        match self {
            Self::Fouls(point, foul) => foul.explanation(*point),
            Self::Makes(tactic, _) => self.with_spans(makes(*tactic)),
            Self::ForcesFoul(four) => self.with_spans(message!(
                "Makes the four {line}, and Black may not block it at {point}",
                point = four.completions[0]
            )),
            Self::Blocks(Threat { kind: ThreatKind::OpenThree, .. }) => {
                self.with_spans(message!("Blocks the open three {line}"))
            }
            Self::Blocks(_) => self.with_spans(message!("Blocks the four {line}")),
            Self::Delays(_) => {
                self.with_spans(message!("Blocks only one end of the open four {line}"))
            }
            Self::Prevents(point, tactic) => match tactic {
                Tactic::DoubleThree => message!("Prevents a double three at {point}"),
                Tactic::FourThree => message!("Prevents a four-three at {point}"),
                _ => message!("Prevents a double four at {point}"),
            }
            .with("point", point),
            Self::Prepares(point, tactic) => match tactic {
                Tactic::DoubleThree => message!("Threatens a double three at {point}"),
                Tactic::FourThree => message!("Threatens a four-three at {point}"),
                _ => message!("Threatens a double four at {point}"),
            }
            .with("point", point),
            Self::Denies(threat) => match threat.kind {
                ThreatKind::OpenThree => {
                    message!("Keeps the opponent from making the open three {line}")
                }
                _ => message!("Keeps the opponent from making the four {line}"),
            }
            .with("line", threat.span()),
            Self::Builds(point) => message!("Prepares an open three at {point}", point = point),
            Self::Quiet => message!("A quiet move, with no open three or four"),
        }
    }

    /// The threats that the sentence speaks of.
    pub fn threats(&self) -> &[Threat] {
        match self {
            Self::Makes(_, made) => made,
            Self::ForcesFoul(threat) | Self::Blocks(threat) | Self::Delays(threat) => {
                std::slice::from_ref(threat)
            }
            _ => &[],
        }
    }

    fn with_spans(&self, sentence: Message) -> Message {
        let named = ["line", "other"].into_iter().zip(self.threats());
        named.fold(sentence, |sentence, (name, threat)| sentence.with(name, threat.span()))
    }
}

fn makes(tactic: Tactic) -> Message {
    match tactic {
        Tactic::OpenThree => message!("Makes the open three {line}"),
        Tactic::Four => message!("Makes the four {line}"),
        Tactic::DoubleThree => message!("Makes a double three: {line} and {other}"),
        Tactic::FourThree => {
            message!("Makes a four-three: the four {line} and the open three {other}")
        }
        Tactic::DoubleFour => message!("Makes a double four: {line} and {other}"),
        Tactic::OpenFour => message!("Makes the open four {line}"),
        Tactic::Five => message!("Makes five in a row"),
    }
}
