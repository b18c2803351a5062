//! Picks a puzzle of the right difficulty that is unlike the last few.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Puzzle;

/// How far from the target it is worth going to avoid the theme of the last puzzle, of the one
/// before, and of the one before that.
const DETOURS: [u32; 3] = [450, 140, 70];
/// Chance decides between puzzles whose ratings lie within this.
const SCATTER: u64 = 60;

/// `recent` has the latest first.
pub fn nearest(
    puzzles: impl Iterator<Item = &'static Puzzle>,
    target: u32,
    recent: &[&Puzzle],
    seed: u64,
) -> Option<&'static Puzzle> {
    puzzles.min_by_key(|puzzle| {
        let alike = recent.iter().zip(DETOURS).filter(|(it, _)| it.theme == puzzle.theme);
        let mut chance = DefaultHasher::new();
        (seed, &puzzle.id).hash(&mut chance);
        let detour: u32 = alike.map(|(_, detour)| detour).sum();
        u64::from(puzzle.rating.abs_diff(target)) + u64::from(detour) + chance.finish() % SCATTER
    })
}
