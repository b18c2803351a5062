//! The moves that the manager has told the engine not to play.

use std::collections::HashSet;

use super::wire::coordinates;
use crate::rules::{Point, Position};

/// The most points in all the lists together, to keep a flood out of memory.
const MOST_POINTS: usize = 100_000;

type Points = Vec<[i32; 2]>;

#[derive(Debug, PartialEq, Eq)]
pub enum BlockChange {
    AddPoints(Points),
    RemovePoints(Points),
    ClearPoints,
    /// Moves from the empty board. The last is blocked when the others have been played.
    AddPath(Points),
    RemovePath(Points),
    ClearPaths,
}

/// They outlive `START`, which Yixin-Board sends with each position. It also names points that are
/// off the board, so those are no error.
#[derive(Default)]
pub struct Blocks {
    points: HashSet<[i32; 2]>,
    paths: HashSet<Points>,
}

impl Blocks {
    pub fn change(&mut self, change: BlockChange) -> Result<(), String> {
        match change {
            BlockChange::AddPoints(more) | BlockChange::AddPath(more)
                if self.count() + more.len() > MOST_POINTS =>
            {
                return Err("too many moves are blocked".into());
            }
            BlockChange::AddPoints(points) => self.points.extend(points),
            BlockChange::RemovePoints(points) => self.points.retain(|at| !points.contains(at)),
            BlockChange::ClearPoints => self.points.clear(),
            BlockChange::AddPath(path) => _ = self.paths.insert(path),
            BlockChange::RemovePath(path) => _ = self.paths.remove(&path),
            BlockChange::ClearPaths => self.paths.clear(),
        }
        Ok(())
    }

    fn count(&self) -> usize {
        self.points.len() + self.paths.iter().map(Vec::len).sum::<usize>()
    }

    /// The legal moves that are left after the moves `played`, or `None` if all are.
    pub fn allowed(
        &self,
        position: &Position,
        played: &[[i32; 2]],
    ) -> Result<Option<Vec<Point>>, String> {
        if self.points.is_empty() && self.paths.is_empty() {
            return Ok(None);
        }
        let (blocked, allowed): (Vec<_>, Vec<_>) = position.legal_points().partition(|&point| {
            let at = coordinates(position.size(), point).map(i32::from);
            self.points.contains(&at) || self.paths.contains(&[played, &[at]].concat())
        });
        match (&blocked[..], &allowed[..]) {
            ([], _) => Ok(None),
            (_, []) => Err("every move is blocked".into()),
            _ => Ok(Some(allowed)),
        }
    }
}
