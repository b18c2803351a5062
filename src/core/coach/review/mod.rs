//! Judges moves by the engine, and says what was wrong with them.

mod annotation;
mod fault;
mod opening;
mod opinion;
mod oversight;
mod passes;
mod proof;
mod verdict;
mod words;

use std::sync::atomic::{AtomicBool, Ordering};

pub use annotation::write_with_review;
pub use fault::Fault;
use opening::rule_on_opening;
pub use opening::ruling_words;
pub use opinion::Effort;
use opinion::{Opinion, Searcher};
pub use oversight::{Oversight, amended};
use oversight::{amend_each, oversights};
pub use passes::positions;
use passes::{Abridged, positions_along};
pub use proof::{Proof, ProofStep};
pub use verdict::{chance_for, turning_point};
use verdict::{excuse, judge};
pub use words::{advice, badge, better, objection, reason, ruling};

use crate::{
    game::{Course, Judgement, Verdict},
    rules::{Move, Point, Position},
};

/// The share of each move's effort that goes into a first look. The rest is pooled for doubts.
const FIRST_LOOK: f64 = 0.5;
/// A forced win or loss is the gravest thing to tell a player, so it gets the longest second look.
const LOOK_FOR_PROOF: f64 = 3.0;
const LOOK_AGAIN: f64 = 1.0;
/// A position this good may hide a forced win.
const NEARLY_WON: f64 = 0.75;

/// Quick enough that a stone which has to wait for it seems to land at once.
const WARNING_EFFORT: Effort = Effort::Nodes(25_000);
/// A loss this near is worth a warning even in a position that is lost anyway.
const PLAIN_LOSS: usize = 3;
const OPENING_NODES: u64 = 400_000;
const RETRY_EFFORT: Effort = Effort::Nodes(600_000);

/// The same as [`review`], with rulings on the steps of a tournament opening.
pub fn review_game(
    end: &Position,
    course: &Course,
    effort: Effort,
    stop: &AtomicBool,
    report: &mut dyn FnMut(Vec<Judgement>, f64),
) -> Option<Vec<Judgement>> {
    let mut judgements = review(end, course.ruled_stones(), effort, stop, report)?;
    let nodes = if let Effort::Nodes(nodes) = effort { nodes } else { OPENING_NODES };
    rule_on_opening(course, end, &mut judgements, nodes, stop);
    (!stop.load(Ordering::Relaxed)).then_some(judgements)
}

/// Judges every move that led to `end`, with this effort for each. It reports what it has so far,
/// with the share of the work that is done, and gives up when `stop` is set. No fault is found with
/// the first `opening_stones`, which an opening rule has a say in.
pub fn review(
    end: &Position,
    opening_stones: usize,
    effort: Effort,
    stop: &AtomicBool,
    report: &mut dyn FnMut(Vec<Judgement>, f64),
) -> Option<Vec<Judgement>> {
    let abridged = Abridged::new(end.moves(), opening_stones);
    let moves = &abridged.moves;
    let positions: Vec<_> = positions_along(end, moves).collect();
    // Expanding each report would cost the whole game's length for every search.
    let mut report = |mut so_far: Vec<Judgement>, done| {
        so_far.truncate(abridged.unabridged);
        report(so_far, done);
    };

    let oversights = oversights(positions.iter().cloned(), moves, opening_stones);
    let judge_so_far = |opinions: &mut [Opinion]| {
        let mut judgements = judge_all(moves, opening_stones, opinions);
        amend_each(&mut judgements, &oversights);
        judgements
    };
    let searcher = &mut Searcher::new(effort, stop);
    let whole = positions.len() as f64;
    let mut opinions = Vec::new();
    for position in &positions {
        opinions.push(searcher.opinion(position, FIRST_LOOK));
        if stop.load(Ordering::Relaxed) {
            return None;
        }
        report(judge_so_far(&mut opinions), opinions.len() as f64 * FIRST_LOOK / whole);
    }

    let spent_at_first = searcher.spent();
    let mut looks = vec![FIRST_LOOK; positions.len()];
    loop {
        let judgements = judge_so_far(&mut opinions);
        let left = whole - searcher.spent();
        let doubt = next_doubt(&judgements, &opinions, &looks).filter(|_| left >= LOOK_AGAIN);
        let Some((index, look)) = doubt else { return Some(abridged.expand(&judgements)) };
        report(judgements, 1.0 - (1.0 - FIRST_LOOK) * left / (whole - spent_at_first));
        opinions[index] = searcher.opinion(&positions[index], look.min(left));
        looks[index] = look;
        if stop.load(Ordering::Relaxed) {
            return None;
        }
    }
}

fn judge_all(moves: &[Move], opening_stones: usize, opinions: &mut [Opinion]) -> Vec<Judgement> {
    // Backwards, since a proof after a move is also one for the position before it.
    for index in (1..opinions.len()).rev() {
        if let Some(won) = opinions[index].as_win_by(moves[index - 1])
            && !opinions[index - 1].is_won()
        {
            opinions[index - 1] = won;
        }
    }
    let first_free = opening_stones.min(opinions.len() - 1);
    let judge_one = |(index, (pair, &played)): (usize, (&[Opinion], &Move))| match first_free
        .checked_sub(index + 1)
    {
        Some(stones_between) => excuse(played, &opinions[first_free], stones_between),
        None => judge(&pair[0], played, &pair[1]),
    };
    opinions.windows(2).zip(moves).enumerate().map(judge_one).collect()
}

/// The position that most needs another look, and how long a one.
fn next_doubt(
    judgements: &[Judgement],
    opinions: &[Opinion],
    looks: &[f64],
) -> Option<(usize, f64)> {
    let mut doubts = Vec::new();
    for (index, judged) in judgements.iter().enumerate() {
        let (before, after) = (&opinions[index], &opinions[index + 1]);
        let look = if before.is_won() || after.is_won() { LOOK_FOR_PROOF } else { LOOK_AGAIN };
        if judged.verdict.is_bad() || after.is_won() || before.chance > NEARLY_WON {
            doubts.extend([(index, look), (index + 1, look)]);
        }
    }
    // Among equals the latest comes first, as what is learnt there helps with the earlier ones.
    doubts
        .into_iter()
        .filter(|&(index, look)| looks[index] < look && !opinions[index].is_settled())
        .max_by(|one, other| one.1.total_cmp(&other.1))
}

/// Judges another move in the position where `original` was played.
pub fn retry(
    position: &Position,
    original: &Judgement,
    point: Point,
    stop: &AtomicBool,
) -> Option<Judgement> {
    let played = Move::Place(point);
    if played == original.played {
        return Some(original.clone());
    }
    let mut next = position.clone();
    next.play(played).ok()?;
    let after = Searcher::new(RETRY_EFFORT, stop).opinion(&next, 1.0);
    Some(judge_in(position, &Opinion::before(original), played, &after))
}

/// What is wrong with a move, if it loses by force and another would not.
pub fn warning(position: &Position, point: Point, stop: &AtomicBool) -> Option<Judgement> {
    let (played, mut next) = (Move::Place(point), position.clone());
    next.play(played).ok()?;
    let mut searcher = Searcher::new(WARNING_EFFORT, stop);
    let after = Some(searcher.opinion(&next, 1.0)).filter(Opinion::is_won)?;
    let before = searcher.opinion(position, 2.0);
    let hastens_the_end =
        after.line.len() <= PLAIN_LOSS && before.line.len() > after.line.len() + 1;
    let could_be_avoided = before.best != played && (!before.is_lost() || hastens_the_end);
    let judged = could_be_avoided.then(|| judge_in(position, &before, played, &after))?;
    Some(Judgement { verdict: judged.verdict.max(Verdict::Mistake), ..judged })
}

fn judge_in(position: &Position, before: &Opinion, played: Move, after: &Opinion) -> Judgement {
    let mut judged = judge(before, played, after);
    Oversight::of(position, played).inspect(|oversight| oversight.amend(&mut judged));
    judged
}

#[cfg(test)]
mod oversight_tests;
#[cfg(test)]
pub(crate) mod tests;
#[cfg(test)]
mod truth_tests;
