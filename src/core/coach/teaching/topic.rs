//! What a move can teach.

use super::Pupil;
use crate::{
    coach::{
        Purpose, purpose,
        purpose::{defence, is_shared},
        review::{Fault, Oversight, Proof},
        threats::{self, Tactic, Threat, ThreatKind},
    },
    game::Judgement,
    rules::{Move, Point, Position},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Five,
    BlockFour,
    BlockThree,
    OpenFour,
    Foul,
    Attack(Combination),
    Defence(Combination),
    /// An open three was blocked, but at the worse point.
    BlockingSide,
    WastedFour,
    /// A point that the opponent needed was left free.
    Prevention,
    Building,
}

/// The kinds of forced win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Combination {
    DoubleThree,
    FourThree,
    DoubleFour,
    ContinuousFours,
    ThreesAndFours,
    ForcedFoul,
}

impl Topic {
    /// A forced win that is too long for the pupil is passed over for what the better move does.
    pub fn of(before: &Position, judged: &Judgement, pupil: Pupil) -> Option<Self> {
        let played = judged.played.point()?;
        if !judged.verdict.is_bad() {
            return Self::of_merit(before, played, judged);
        }
        if let Some(Oversight { fault, is_hopeless, .. }) = Oversight::of(before, judged.played) {
            return match fault {
                Fault::Fouls(..) => Some(Self::Foul),
                // Against two fours it is too late to learn anything.
                Fault::Ignores(threat) if is_hopeless && threat.kind >= ThreatKind::Four => None,
                Fault::Ignores(threat) => Some(Self::of_block(&threat)),
                Fault::Misses(_, Some(Tactic::Five)) => Some(Self::Five),
                _ => Some(Self::OpenFour),
            };
        }
        let followed = Proof::of(before, judged)
            .filter(|proof| proof.depth().is_some_and(|depth| pupil.follows(depth)));
        Some(match (Fault::of(before, judged), followed) {
            (Fault::Misses(_, Some(Tactic::OpenFour)), _) => Self::OpenFour,
            (Fault::Misses(..), Some(proof)) => Self::Attack(Combination::of(&proof)),
            (Fault::Allows(..), Some(proof)) => Self::Defence(Combination::of(&proof)),
            _ => Self::of_placing(before, played, judged.best.point()?),
        })
    }

    fn of_merit(before: &Position, played: Point, judged: &Judgement) -> Option<Self> {
        let side = before.next_mover();
        let made = threats::tactic(before, played, side).filter(|_| judged.win_chance == 1.0);
        match (made, defence(before, &before.with_stone(played), played, side)) {
            (Some(Tactic::Five), _) => Some(Self::Five),
            (Some(Tactic::OpenFour), _) => Some(Self::OpenFour),
            (Some(fork), _) if fork.is_fork() => Combination::of_fork(fork).map(Self::Attack),
            (_, Some(Purpose::Blocks(threat))) => Some(Self::of_block(&threat)),
            _ => None,
        }
    }

    fn of_block(threat: &Threat) -> Self {
        if threat.kind == ThreatKind::OpenThree { Self::BlockThree } else { Self::BlockFour }
    }

    fn of_placing(before: &Position, played: Point, best: Point) -> Self {
        match (purpose(before, played), purpose(before, best)) {
            (Purpose::Blocks(one), Purpose::Blocks(other)) if one == other => Self::BlockingSide,
            (Purpose::Makes(Tactic::Four, _), better)
                if !matches!(better, Purpose::Makes(Tactic::Four, _)) =>
            {
                Self::WastedFour
            }
            (_, does @ (Purpose::Blocks(_) | Purpose::Prevents(..) | Purpose::Denies(_)))
                if !is_shared(&does, before, best, Move::Place(played)) =>
            {
                Self::Prevention
            }
            _ => Self::Building,
        }
    }

    /// How much a player must know to use it.
    pub(super) fn difficulty(self) -> u8 {
        use Combination::{DoubleFour, DoubleThree, FourThree};
        match self {
            Self::Five => 0,
            Self::BlockFour => 1,
            Self::BlockThree => 2,
            Self::OpenFour | Self::Foul => 3,
            Self::Attack(DoubleThree | FourThree | DoubleFour)
            | Self::Defence(DoubleThree | FourThree | DoubleFour) => 4,
            Self::Attack(_) | Self::Defence(_) => 5,
            Self::BlockingSide | Self::WastedFour | Self::Prevention | Self::Building => 6,
        }
    }
}

impl Combination {
    fn of(proof: &Proof) -> Self {
        let own = || proof.steps.iter().step_by(2).map(|step| &step.purpose);
        let at_once = match proof.steps[0].purpose {
            Purpose::Makes(tactic, _) => Self::of_fork(tactic),
            _ => None,
        };
        let is_four = |purpose: &Purpose| match purpose {
            Purpose::Makes(tactic, _) => !matches!(tactic, Tactic::OpenThree | Tactic::DoubleThree),
            other => matches!(other, Purpose::Blocks(threat) if threat.kind >= ThreatKind::Four),
        };
        match at_once {
            Some(fork) => fork,
            None if own().any(|purpose| matches!(purpose, Purpose::ForcesFoul(_))) => {
                Self::ForcedFoul
            }
            None if own().all(is_four) => Self::ContinuousFours,
            None => Self::ThreesAndFours,
        }
    }

    fn of_fork(tactic: Tactic) -> Option<Self> {
        match tactic {
            Tactic::DoubleThree => Some(Self::DoubleThree),
            Tactic::FourThree => Some(Self::FourThree),
            Tactic::DoubleFour => Some(Self::DoubleFour),
            _ => None,
        }
    }
}
