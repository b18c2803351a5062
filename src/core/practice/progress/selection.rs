//! Which puzzle comes next. The same progress gives the same one, so leaving loses nothing.

use super::{Filter, Progress};
use crate::{
    practice::{
        Problem,
        puzzles::{Puzzle, nearest},
    },
    rules::Rule,
};

/// Puzzles lie this far below the rating, where seven in ten are solved.
const COMFORT: u32 = 150;
/// At most one puzzle in this many is an old one.
const REPEAT_EVERY: u32 = 3;

impl Progress {
    /// A missed puzzle that is due, or else a new one near the rating, or else an old one.
    pub fn next_puzzle(&self, filter: Filter) -> &'static Puzzle {
        let wanted = self.wanted(filter);
        let missed = wanted.iter().filter_map(|&it| Some((self.missed.get(&it.id)?.due, it)));
        let ratings = filter.difficulty.map_or(0..=u32::MAX, |difficulty| difficulty.ratings());
        let target = if self.tried == 0 { 0 } else { self.rating.saturating_sub(COMFORT) };
        let target = target.clamp(*ratings.start(), *ratings.end());
        let recent: Vec<_> = self.recent.iter().filter_map(|id| Puzzle::with_id(id)).collect();
        let new = wanted.iter().copied().filter(|puzzle| !self.has_met(puzzle));
        self.due(missed)
            .or_else(|| nearest(new, target, &recent, self.tried.into()))
            .unwrap_or_else(|| wanted[self.tried as usize % wanted.len()])
    }

    /// The mistake whose turn it is among the puzzles.
    pub fn due_mistake(&self, filter: Filter) -> Option<&Problem> {
        let is_wanted = |(_, mistake): &(_, &Problem)| {
            filter.theme.is_none_or(|it| mistake.theme() == Some(it))
        };
        let has_rule =
            |(_, mistake): &(_, &Problem)| filter.rule.is_none_or(|it| mistake.rule() == Some(it));
        self.due(self.open_mistakes().filter(is_wanted).filter(has_rule))
    }

    /// The mistakes to put right, the one that has waited longest first.
    pub fn mistakes(&self) -> Vec<Problem> {
        let mut open: Vec<_> = self.open_mistakes().collect();
        open.sort_by_key(|&(due, _)| due);
        open.into_iter().map(|(_, mistake)| mistake.clone()).collect()
    }

    /// Whether the filter and the rules that the player has met allow it.
    pub fn wants(&self, filter: Filter, puzzle: &Puzzle) -> bool {
        self.wanted(filter).iter().any(|wanted| wanted.id == puzzle.id)
    }

    fn due<T>(&self, waiting: impl Iterator<Item = (u32, T)>) -> Option<T> {
        let is_time = self.tried % REPEAT_EVERY == REPEAT_EVERY - 1;
        let due = waiting.filter(|&(due, _)| is_time && due <= self.tried);
        due.min_by_key(|&(due, _)| due).map(|(_, it)| it)
    }

    /// Never empty: a test tries every filter.
    fn wanted(&self, filter: Filter) -> Vec<&'static Puzzle> {
        let is_known = Rule::ALL.map(|it| filter.named_rule().is_some() || self.knows(it));
        let admitted =
            Puzzle::all().iter().filter(|it| filter.admits(it) && is_known[it.rule as usize]);
        let is_as_hard = |it: &&Puzzle| {
            filter.difficulty.is_none_or(|asked| asked.ratings().contains(&it.rating))
        };
        let (as_hard, others): (Vec<_>, _) = admitted.partition(is_as_hard);
        if as_hard.is_empty() { others } else { as_hard }
    }
}
