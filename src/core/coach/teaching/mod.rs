//! The two or three things that a player should take from a reviewed game.

mod topic;
mod words;

use std::cmp::Reverse;

pub use topic::{Combination, Topic};

use super::{Markup, review::positions};
use crate::{
    game::{Judgement, Verdict},
    message::Message,
    rules::{Position, Side},
};

const MOST: usize = 3;
const LEAST: usize = 2;
/// From each rating up, the moves of a forced win that a player is taken to follow. A double three
/// or a four-three takes three.
const FORESIGHT: [(i32, usize); 5] = [(1800, usize::MAX), (1500, 8), (1200, 6), (900, 4), (0, 3)];

/// Whose moves are taught from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pupil {
    pub side: Side,
    pub rating: i32,
}

impl Pupil {
    /// Whether they can be expected to follow a forced win of this [depth](super::review::Proof::depth).
    pub fn follows(self, depth: usize) -> bool {
        FORESIGHT.iter().any(|&(rating, moves)| self.rating >= rating && depth <= moves)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Teaching {
    /// Of its move, in the game.
    pub index: usize,
    pub topic: Topic,
    pub verdict: Verdict,
    pub title: Message,
    /// What happened at that move, a sentence at a time.
    pub story: Vec<Message>,
    /// What to remember for the next game.
    pub moral: Message,
    /// On the position after the move.
    pub markup: Markup,
    /// Whether there is a forced win to show, which the pupil can follow.
    pub has_proof: bool,
}

/// A move that could be taught from.
struct Occasion<'a> {
    index: usize,
    before: Position,
    judged: &'a Judgement,
    pupil: Pupil,
    topic: Topic,
}

/// The plainest misses first, each on another topic, and then what was done well. A single pupil
/// is spoken to as “you”.
pub fn teachings(end: &Position, judgements: &[Judgement], pupils: &[Pupil]) -> Vec<Teaching> {
    let occasions =
        positions(end).zip(judgements).enumerate().filter_map(|(index, (before, judged))| {
            let pupil = *pupils.iter().find(|pupil| pupil.side == end.mover(index))?;
            Some(Occasion {
                topic: Topic::of(&before, judged, pupil)?,
                index,
                before,
                judged,
                pupil,
            })
        });
    let (mut misses, mut merits): (Vec<_>, Vec<_>) =
        occasions.partition(|occasion| occasion.judged.verdict.is_bad());
    misses.sort_by_key(|Occasion { topic, judged, .. }| {
        let thousandths = ((judged.best_chance - judged.win_chance) * 1000.0) as i32;
        (topic.difficulty(), Reverse(judged.verdict), Reverse(thousandths))
    });
    merits.sort_by_key(|Occasion { topic, judged, .. }| {
        (judged.win_chance < 1.0, judged.win_chance == 0.0, Reverse(topic.difficulty()))
    });
    let mut chosen = on_different_topics(misses, MOST);
    let room = (LEAST.saturating_sub(chosen.len())).max(1).min(MOST - chosen.len());
    // Stable, so this only puts off praise for what has just been faulted.
    merits.sort_by_key(|merit| chosen.iter().any(|miss| miss.topic == merit.topic));
    chosen.extend(on_different_topics(merits, room));
    chosen.iter().map(|occasion| words::teaching(occasion, pupils.len() == 1)).collect()
}

fn on_different_topics(occasions: Vec<Occasion>, most: usize) -> Vec<Occasion> {
    let mut chosen: Vec<Occasion> = Vec::new();
    for occasion in occasions {
        if chosen.len() < most && chosen.iter().all(|it| it.topic != occasion.topic) {
            chosen.push(occasion);
        }
    }
    chosen
}

#[cfg(test)]
mod tests;
