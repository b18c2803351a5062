//! Turns games into what the network should have said about each of their positions.

use wuzi_core::{
    engine::internals::{
        Cell, CellSet, PatternBoard, ThreatLevel, has_quick_win,
        score::{self, LOGIT},
    },
    rules::Position,
};

use crate::record::{Record, Turn};

/// How much of a position's target comes from the rest of the game rather than its own search.
const HINDSIGHT: f64 = 0.7;
/// One pair of games in so many is kept out of the fit, to judge it by. A prime falls in step with
/// no cycle of rules and sizes.
const HELD_OUT_EVERY: usize = 61;
/// From here on a position is much like the last, and only half are kept.
const LATE_STONES: usize = 60;

pub struct Sample<'a> {
    pub board: &'a PatternBoard,
    pub win_chance: f64,
    /// The legal moves that the search would consider.
    pub candidates: CellSet,
    /// None where the search's choice says nothing.
    pub best: Option<Cell>,
}

pub fn is_held_out(game: usize) -> bool {
    (game / 2).is_multiple_of(HELD_OUT_EVERY)
}

pub fn empty_board(record: &Record) -> PatternBoard {
    PatternBoard::new(&Position::new(record.rule, record.size))
}

pub fn for_each_sample(record: &Record, mut take: impl FnMut(Sample)) {
    record.lines().for_each(|turns| sample_line(empty_board(record), &turns, &mut take));
}

fn sample_line(mut board: PatternBoard, turns: &[Turn], take: &mut impl FnMut(Sample)) {
    for (turn, win_chance) in turns.iter().zip(targets(turns)) {
        let is_kept = board.stones() < LATE_STONES || board.stones() % 4 < 2;
        if let Some(score) = turn.score.filter(|_| is_kept && is_open(&mut board)) {
            let candidates = legal_candidates(&mut board);
            // A loser's moves only put off the end.
            let best = Some(turn.played.into());
            let best = best.filter(|&best| !score::is_loss(score) && candidates.contains(best));
            take(Sample { board: &board, win_chance, candidates, best });
        }
        board.play(turn.played.into());
    }
}

/// The search needs no estimate where the move is forced, or where its leaf solver wins.
pub fn is_open(board: &mut PatternBoard) -> bool {
    !board.has(board.to_move().other(), ThreatLevel::Five) && !has_quick_win(board)
}

pub fn legal_candidates(board: &mut PatternBoard) -> CellSet {
    board.candidates().into_iter().filter(|&cell| !board.is_foul(cell)).collect()
}

/// Each mover's chance, blended backwards from the end.
fn targets(turns: &[Turn]) -> Vec<f64> {
    let mut targets = vec![0.5; turns.len()];
    for (index, turn) in turns.iter().enumerate().rev() {
        if let Some(score) = turn.score {
            let own = score::logistic(score, LOGIT);
            let next = targets.get(index + 1).filter(|_| !score::is_proved(score));
            targets[index] = (1.0 - HINDSIGHT) * own + HINDSIGHT * next.map_or(own, |it| 1.0 - it);
        }
    }
    targets
}
