//! The steps of renju's tournament openings. Each rests on one figure: what the nth best fifth
//! move is worth to Black, since that is the one that White picks from n offers.

pub mod book;

use std::{collections::HashMap, sync::atomic::AtomicBool};

use rand::{
    Rng, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};

use super::{
    Build,
    judge::Judge,
    score::{LOGIT, MAX_ESTIMATE, Score, win_chance},
    swap::evenest,
};
use crate::{
    game::{Action, Choice, OpeningRule, STONES_BEFORE_OFFERS, Stage, Step},
    rules::{Move, Point, Position, PositionKey, Side, Symmetry},
};

/// Any choice this near to the best may be made, so that games differ.
const STONE_MARGIN: Score = LOGIT / 4;
const CHOICE_MARGIN: Score = LOGIT / 8;

/// About how much worse each fifth move is than the one before, beyond those that are searched.
const FALL_PER_OFFER: Score = LOGIT / 8;

/// What the best fifth moves are worth to Black, the best first.
pub type Fifths = [Score; 10];

/// The worst of the actions that were taken at a step, and the best that the engine finds there,
/// each with the chance that it leaves to the actor.
pub fn weigh_step(
    stage: &Stage,
    position: &Position,
    taken: &[Action],
    nodes: u64,
    stop: &AtomicBool,
) -> [(Action, f64); 2] {
    // The build that made the book, since its figures are compared with those.
    let mut negotiator = Negotiator::new(Judge::new(Build::LIGHT, nodes, None, stop));
    let options = negotiator.candidates(stage, position, &mut StdRng::seed_from_u64(0));
    let mut weighed = |&action: &Action| (action, negotiator.worth(stage, position, action));
    let worst = taken.iter().map(&mut weighed).min_by_key(|it| it.1).expect("one was taken");
    let best = options.iter().map(weighed).max_by_key(|it| it.1).unwrap_or(worst);
    [worst, best].map(|(action, worth)| (action, win_chance(worth)))
}

/// Takes and weighs steps. A score is for the seat that takes the step, whatever colour it gets.
pub struct Negotiator<'a> {
    judge: Judge<'a>,
    /// What is searched once, so that two options never see one position differently.
    fifths: HashMap<PositionKey, Fifths>,
    scores: HashMap<PositionKey, Score>,
}

impl<'a> Negotiator<'a> {
    pub fn new(judge: Judge<'a>) -> Self {
        Self { judge, fifths: HashMap::new(), scores: HashMap::new() }
    }

    /// One of the actions that are about as good as the best.
    pub fn decide(&mut self, stage: &Stage, position: &Position, rng: &mut impl Rng) -> Action {
        let actions = self.candidates(stage, position, rng);
        if let [only] = actions[..] {
            return only;
        }
        let margin = match stage.step {
            Step::Pick => 0,
            step if step.takes_stone() => STONE_MARGIN,
            _ => CHOICE_MARGIN,
        };
        let weighed = actions.into_iter().map(|it| (it, self.worth(stage, position, it)));
        let mut options: Vec<_> = weighed.collect();
        let best = options.iter().map(|&(_, worth)| worth).max().unwrap_or_default();
        options.retain(|&(_, worth)| worth >= best - margin);
        options.choose(rng).expect("every step has an answer").0
    }

    fn worth(&mut self, stage: &Stage, position: &Position, action: Action) -> Score {
        match action {
            Action::Move(Move::Place(point)) => {
                self.stone_worth(stage, &position.with_stone(point))
            }
            Action::Choose(Choice::Black) => self.black_lead(stage, position),
            Action::Choose(Choice::White) => -self.black_lead(stage, position),
            Action::Choose(Choice::OfferTen) => nth(&self.fifths(position), 10),
            Action::Choose(Choice::Declare(count)) => {
                let declared = Stage { offer_count: Some(count), ..stage.clone() };
                -self.black_lead(&declared, position).abs()
            }
            // No set of offers is better than the nth best move.
            Action::Choose(Choice::Offer(point)) => {
                let after = -self.score(&position.with_stone(point), 4);
                after.min(self.black_lead(stage, position))
            }
            Action::Move(Move::Pass) | Action::Choose(Choice::AddTwo) | Action::Resign => {
                -MAX_ESTIMATE
            }
        }
    }

    fn candidates(
        &mut self,
        stage: &Stage,
        position: &Position,
        rng: &mut impl Rng,
    ) -> Vec<Action> {
        let is_allowed = |&point: &Point| stage.objection(point, position).is_none();
        let allowed = || position.legal_points().filter(is_allowed);
        let points = match (stage.step, position.moves().len()) {
            (Step::Choose(choices), _) => {
                return choices.iter().copied().map(Action::Choose).collect();
            }
            (Step::Declare { most }, _) => {
                let counts = 1..=most.min(Fifths::default().len() as u8);
                return counts.map(|count| Action::Choose(Choice::Declare(count))).collect();
            }
            (Step::Offer { left }, _) => {
                let mut points: Vec<_> = allowed().collect();
                points.shuffle(rng);
                let parts = (usize::from(left) + stage.offers.len()).min(2);
                let only = Symmetry::distinct(position, points.into_iter());
                self.judge.best(position, only, 1, parts).iter().map(|it| it.first()).collect()
            }
            (Step::Pick, _) | (_, ..3) => allowed().collect(),
            (_, 3) => {
                book::fourths(position).into_iter().map(|(at, _)| at).filter(is_allowed).collect()
            }
            _ => Vec::from_iter(evenest(position, allowed().collect(), &mut self.judge, rng)),
        };
        // A record may begin with stones that the book does not know.
        let centre = position.size().centre();
        let nearest = || allowed().min_by_key(|point| point.distance(centre));
        let points = if points.is_empty() { Vec::from_iter(nearest()) } else { points };
        points.into_iter().map(|point| stage.step.action_at(point)).collect()
    }

    /// `after` has the stone.
    fn stone_worth(&mut self, stage: &Stage, after: &Position) -> Score {
        match after.moves().len() {
            ..3 => 0,
            3 if stage.rule == OpeningRule::Yamaguchi => {
                let declared = |count| Stage { offer_count: Some(count), ..stage.clone() };
                let leads = (1..=10).map(|count| self.black_lead(&declared(count), after).abs());
                -leads.min().unwrap_or_default()
            }
            3 => -self.black_lead(stage, after).abs(),
            STONES_BEFORE_OFFERS => -lead_after_fourth(stage, &self.fifths(after)),
            _ if stage.step == Step::Pick => self.score(after, stage.offers.len().min(4)),
            _ => -self.score(after, 1).abs(),
        }
    }

    /// What it is worth to take Black now.
    fn black_lead(&mut self, stage: &Stage, position: &Position) -> Score {
        match (position.moves().len(), stage.offer_count) {
            (..3, _) => 0,
            (3, _) => {
                let leads = book::fourths(position).into_iter();
                leads.map(|(_, fifths)| lead_after_fourth(stage, &fifths)).min().unwrap_or_default()
            }
            (STONES_BEFORE_OFFERS, Some(count)) => nth(&self.fifths(position), count),
            // A single fifth move may be swapped, so it is at best an even one.
            (STONES_BEFORE_OFFERS, None) => self.fifths(position)[0].min(0),
            _ => {
                let for_mover = self.score(position, 1);
                if position.next_mover() == Side::Black { for_mover } else { -for_mover }
            }
        }
    }

    fn score(&mut self, position: &Position, parts: usize) -> Score {
        let known = self.scores.entry(PositionKey::of(position).0);
        *known.or_insert_with(|| self.judge.score(position, parts))
    }

    fn fifths(&mut self, position: &Position) -> Fifths {
        book::fifths(position).unwrap_or_else(|| {
            let known = self.fifths.entry(PositionKey::of(position).0);
            *known.or_insert_with(|| search_fifths(position, &mut self.judge))
        })
    }
}

/// What the fourth stone gives to the opponent of whoever placed it.
fn lead_after_fourth(stage: &Stage, fifths: &Fifths) -> Score {
    match (stage.offer_count, stage.rule) {
        (Some(count), _) => nth(fifths, count),
        (None, OpeningRule::Soosyrv8) => {
            (1..=8).map(|count| nth(fifths, count).abs()).min().unwrap_or_default()
        }
        // The opponent offers ten if all are good, and swaps if none is.
        (None, _) => nth(fifths, 10).max(-fifths[0]).max(0),
    }
}

fn nth(fifths: &Fifths, count: u8) -> Score {
    let known = usize::from(count).clamp(1, fifths.len());
    let beyond = Score::from(count).max(1) - known as Score;
    (fifths[known - 1] - beyond * FALL_PER_OFFER).max(-MAX_ESTIMATE)
}

fn search_fifths(position: &Position, judge: &mut Judge) -> Fifths {
    let mut fifths = [-MAX_ESTIMATE; 10];
    let points = Symmetry::distinct(position, position.legal_points());
    for (score, line) in fifths.iter_mut().zip(judge.best(position, points, 10, 1)) {
        *score = line.score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
    }
    fifths
}

#[cfg(test)]
mod tests;
