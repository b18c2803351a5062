//! Turns games into what the evaluation should have said about each of their positions.

use wuzi_core::{
    engine::internals::{
        Cell, Danger, PatternBoard, Shape, ThreatLevel, decisive_threat, distance_indices,
        layout::Role,
        rank,
        score::{self, Score},
    },
    rules::Position,
};

use crate::record::Record;

/// How much of a position's target comes from the rest of the game rather than its own search.
const HINDSIGHT: f32 = 0.7;

pub struct Sample {
    /// The mover's role, then the other side's. The other pairs are in the same order.
    pub roles: [Role; 2],
    /// Each pattern that is on the board, and on how many points.
    pub patterns: [Box<[(u16, u16)]>; 2],
    pub win_chance: f32,
    pub danger: Danger,
    /// The best move first. Empty where the search's choice says nothing.
    pub moves: Box<[Candidate]>,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub patterns: [u16; 2],
    pub distance_indices: [u16; 2],
}

pub fn samples(record: &Record) -> Vec<Sample> {
    let mut board = PatternBoard::new(&Position::new(record.rule, record.size));
    let mut samples = Vec::new();
    for (turn, target) in record.turns.iter().zip(targets(record)) {
        // The search never asks about a position that is forced or decided at sight.
        let is_open = decisive_threat(&board).is_none()
            && !board.has(board.to_move().other(), ThreatLevel::Five);
        if let Some((best, score)) = turn.searched.filter(|_| is_open) {
            samples.push(Sample::new(&board, best.into(), score, target));
        }
        board.play(turn.played.into());
    }
    samples
}

/// Each mover's chance, blended backwards from the end for as long as the best moves were played.
fn targets(record: &Record) -> Vec<f32> {
    let mut targets = vec![0.5; record.turns.len() + 1];
    for (index, turn) in record.turns.iter().enumerate().rev() {
        if let Some((best, score)) = turn.searched {
            let follows = best == turn.played && !score::is_proved(score);
            let hindsight = if follows { HINDSIGHT } else { 0.0 };
            targets[index] = (1.0 - hindsight) * score::logistic(score, score::LOGIT) as f32
                + hindsight * (1.0 - targets[index + 1]);
        }
    }
    targets
}

impl Sample {
    pub fn new(board: &PatternBoard, best: Cell, score: Score, win_chance: f32) -> Self {
        let sides = [board.to_move(), board.to_move().other()];
        let last_blank = rank(&[Shape::OpenOne; 4]) as u16;
        let patterns = sides.map(|side| {
            let patterns =
                board.free().into_iter().map(|cell| board.pattern(cell, side).index() as u16);
            let mut patterns: Vec<_> = patterns.filter(|&pattern| pattern > last_blank).collect();
            patterns.sort_unstable();
            patterns.chunk_by(u16::eq).map(|same| (same[0], same.len() as u16)).collect()
        });
        let (danger, recent) = (board.danger(), [board.recent(0), board.recent(1)]);
        let candidate = |cell| Candidate {
            patterns: sides.map(|side| board.pattern(cell, side).index() as u16),
            distance_indices: distance_indices(danger, recent, cell, board.pattern(cell, sides[0]))
                .map(|index| index as u16),
        };
        let others = board.candidates().into_iter().filter(|&cell| cell != best);
        // A loser's moves only put off the end.
        let moves = [best].into_iter().chain(others).filter(|_| !score::is_loss(score));
        Self {
            roles: sides.map(|side| Role::of(board.rule(), side)),
            patterns,
            win_chance,
            danger,
            moves: moves.map(candidate).collect(),
        }
    }
}
