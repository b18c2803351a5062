//! The searches that a manager can ask for.

use std::sync::atomic::AtomicBool;

use crate::{
    engine::{Analysis, Engine, Limits},
    rules::{Point, Position},
};

/// The board shows every defence, so words are needed only for the best.
const DEFENCES_IN_WORDS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Move,
    Lines(usize),
    Defences,
    /// The move after which the side that made it has about this score.
    MoveWorth(i32),
    /// The same for a move and its reply.
    PairWorth(i32),
}

impl Question {
    pub fn lines(self) -> usize {
        match self {
            Self::Lines(count) => count,
            Self::Defences => DEFENCES_IN_WORDS,
            _ => 1,
        }
    }

    /// The stones to place, and the search that found them. The game must not be over.
    pub fn answer(
        self,
        engine: &mut Engine,
        position: &Position,
        limits: Limits,
        stop: &AtomicBool,
        report: &mut dyn FnMut(&Analysis),
    ) -> Result<(Vec<Point>, Analysis), String> {
        let (stops_when_forced, seeks_shortest) =
            (self == Self::Move, matches!(self, Self::Lines(_)));
        let limits = &Limits { lines: self.lines(), stops_when_forced, seeks_shortest, ..limits };
        let analysis = match self {
            Self::Move if position.board().is_empty() && limits.only.is_none() => {
                return Ok((vec![position.size().centre()], Analysis::default()));
            }
            Self::Move | Self::Lines(_) => engine.analyse(position, limits, stop, report),
            Self::Defences => engine.try_every_move(position, limits, stop, report),
            Self::MoveWorth(goal) => engine.find_moves_worth(goal, position, limits, stop, report),
            Self::PairWorth(goal) => engine.find_pairs_worth(goal, position, limits, stop, report),
        };
        let points = match (self, analysis.lines.first()) {
            (Self::PairWorth(_), Some(line)) => line.points()[..2].to_vec(),
            (Self::PairWorth(_), None) => return Err("no move can have a reply".into()),
            (_, Some(line)) => vec![line.first()],
            // The protocol has no pass, so Black with only fouls left has to play one.
            (_, None) => position.board().free_points().take(1).collect(),
        };
        Ok((points, analysis))
    }
}
