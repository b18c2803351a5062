//! A forced win, to be shown step by step.

use super::{Fault, fault::after};
use crate::{
    coach::{Markup, Purpose, Remark, purpose, threats::ThreatKind},
    game::Judgement,
    rules::{Move, Point, Position, Side},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub start: Position,
    /// There is at least one.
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
        let steps: Vec<_> = line.iter().map_while(step).collect();
        (!steps.is_empty()).then_some(Self { start, steps })
    }

    /// How many moves the winner has to foresee, if the line reaches the end of the game. Blocking
    /// a four takes no foresight.
    pub fn depth(&self) -> Option<usize> {
        let is_forced = |step: &&ProofStep| matches!(&step.purpose, Purpose::Blocks(threat) if threat.kind >= ThreatKind::Four);
        let own = self.steps.iter().step_by(2).filter(|step| !is_forced(step));
        self.position_after(self.steps.len()).to_move().is_none().then(|| own.count())
    }

    /// What the step with this index does, on the starting position with the steps so far as ghosts.
    pub fn remark(&self, index: usize) -> Remark {
        let ProofStep { point, ref purpose, .. } = self.steps[index];
        let ghosts = self.steps[..=index].iter().map(|step| (step.point, step.side)).collect();
        Remark::on_purpose(&self.position_after(index), point, purpose)
            .marking(Markup { ghosts, ..Markup::default() })
    }

    fn position_after(&self, steps: usize) -> Position {
        let points = self.steps[..steps].iter().map(|step| step.point);
        points.fold(self.start.clone(), |position, point| position.with_stone(point))
    }
}
