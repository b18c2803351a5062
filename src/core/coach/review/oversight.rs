//! The plainest misses, which the referee finds with no search: an untaken win, an unblocked four
//! or open three, and a foul. Such a move is never good, whoever was going to win.

use super::{Fault, passes::positions};
use crate::{
    coach::{
        purpose::defence,
        threats::{self, Tactic, Threat, ThreatKind},
    },
    game::{Judgement, Verdict},
    rules::{Move, Point, Position},
};

/// No stone further than this from a threat has a say in it.
const REACH: u8 = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Oversight {
    pub fault: Fault,
    /// The points that deal with it, the plainest first. A foul has none.
    pub remedies: Vec<Point>,
    /// Whether there are more threats than one stone can stop.
    pub is_hopeless: bool,
}

impl Oversight {
    pub fn of(before: &Position, played: Move) -> Option<Self> {
        let (side, mut after) = (before.to_move()?, before.clone());
        after.play(played).ok()?;
        if let Some((at, foul)) = played.point().and_then(|at| Some((at, before.foul_at(at)?))) {
            let fault = Fault::Fouls(at, foul);
            return Some(Self { fault, remedies: Vec::new(), is_hopeless: false });
        }
        after.to_move()?;
        let [own, others] = [side, side.other()].map(|side| threats::on_board(before, side));
        // A four has to be answered, so whatever it puts off can still be done.
        let gains_time = || threats::on_board(&after, side).iter().any(is_four);
        match (own.first(), others.first()) {
            (Some(own), _) if is_four(own) => Some(Self::untaken(own, Tactic::Five)),
            (_, Some(other)) if is_four(other) => Self::unblocked(before, played, &after),
            _ if gains_time() => None,
            (Some(own), _) => Some(Self::untaken(own, Tactic::OpenFour)),
            (None, Some(_)) => Self::unblocked(before, played, &after),
            (None, None) => None,
        }
    }

    fn untaken(threat: &Threat, tactic: Tactic) -> Self {
        let remedies = threat.completions.clone();
        Self { fault: Fault::Misses(remedies[0], Some(tactic)), remedies, is_hopeless: false }
    }

    /// There is none if Black is forbidden every block.
    fn unblocked(before: &Position, played: Move, after: &Position) -> Option<Self> {
        let side = before.next_mover();
        let threat = threats::on_board(after, side.other()).into_iter().next()?;
        let blocks = |at: Point| defence(before, &before.with_stone(at), at, side).is_some();
        if played.point().is_some_and(blocks) {
            return None;
        }
        let is_near = |at: &Point| threat.stones.iter().any(|it| it.distance(*at) <= REACH);
        let near = before.board().free_points().filter(is_near).filter(|&at| threat.lines_up(at));
        let mut remedies: Vec<_> =
            near.filter(|&at| before.foul_at(at).is_none() && blocks(at)).collect();
        let leaves_one = |at: Point| {
            let left = threats::on_board(&before.with_stone(at), side.other());
            left.iter().any(|other| is_four(other) || !is_four(&threat))
        };
        remedies.sort_by_cached_key(|&at| (leaves_one(at), !threat.completions.contains(&at)));
        let is_hopeless = leaves_one(*remedies.first()?);
        Some(Self { fault: Fault::Ignores(threat), remedies, is_hopeless })
    }

    /// Holds a judgement to what the referee sees.
    pub(super) fn amend(&self, judged: &mut Judgement) {
        let still_wins = matches!(self.fault, Fault::Misses(_, Some(Tactic::OpenFour)));
        let least =
            if still_wins || self.is_hopeless { Verdict::Inaccuracy } else { Verdict::Mistake };
        judged.verdict = judged.verdict.max(least);
        let is_untaken = matches!(self.fault, Fault::Misses(..));
        if is_untaken {
            judged.best_chance = 1.0;
        }
        // In a lost position the engine's choice is only the longest delay.
        let has_no_better = is_untaken || judged.best_chance == 0.0 || judged.best == judged.played;
        let is_remedy = judged.best.point().is_some_and(|best| self.remedies.contains(&best));
        if let Some(&remedy) = self.remedies.first().filter(|_| has_no_better && !is_remedy) {
            (judged.best, judged.win_before) = (Move::Place(remedy), Vec::new());
        }
    }
}

fn is_four(threat: &Threat) -> bool {
    threat.kind >= ThreatKind::Four
}

/// One for each of `moves`, which are played in `positions`. The opening's stones have none.
pub(super) fn oversights(
    positions: impl Iterator<Item = Position>,
    moves: &[Move],
    opening_stones: usize,
) -> Vec<Option<Oversight>> {
    let mut found: Vec<Option<Oversight>> = Vec::new();
    for (index, (before, &played)) in positions.zip(moves).enumerate() {
        found.push(match moves.get(opening_stones..=index) {
            None | Some([]) => None,
            Some([.., Move::Pass, Move::Pass, Move::Pass]) => found[index - 2].clone(),
            Some(_) => Oversight::of(&before, played),
        });
    }
    found
}

pub(super) fn amend_each(judgements: &mut [Judgement], oversights: &[Option<Oversight>]) {
    for (judged, oversight) in judgements.iter_mut().zip(oversights) {
        oversight.iter().for_each(|oversight| oversight.amend(judged));
    }
}

/// A stored review of the moves that led to `end`. It may have called an oversight good.
pub fn amended(end: &Position, opening_stones: usize, stored: &[Judgement]) -> Vec<Judgement> {
    let mut judgements = stored.to_vec();
    amend_each(&mut judgements, &oversights(positions(end), end.moves(), opening_stones));
    judgements
}
