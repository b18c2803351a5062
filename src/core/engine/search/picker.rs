//! Hands out a node's moves, the likeliest first, and rates them only when it has to.

use arrayvec::ArrayVec;

use super::{history::MAX_MERIT, worker::Worker};
use crate::{
    engine::board::{Cell, CellSet, ThreatLevel},
    rules::Size,
};

#[derive(Clone, Copy)]
pub struct Pick {
    pub cell: Cell,
    /// How far its priority is below the best move's.
    pub gap: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Remembered,
    Likely,
    /// Cells far from every stone. They matter only for a proof that every move loses.
    Remote,
    Done,
}

pub struct Picker {
    stage: Stage,
    remembered: Option<Cell>,
    /// The priority above the cell's bits, so that the greatest number is the best move.
    rated: ArrayVec<i32, { Size::MAX.area() }>,
    top_priority: i32,
    is_only_defences: bool,
    /// A move and a bonus that it has yet to be given.
    promotion: Option<(Cell, i32)>,
}

impl Picker {
    #[inline]
    pub fn new(remembered: Option<Cell>) -> Self {
        Self {
            stage: Stage::Remembered,
            remembered,
            rated: ArrayVec::new(),
            top_priority: i32::MIN,
            is_only_defences: false,
            promotion: None,
        }
    }

    /// Whether moves were left out because they are sure to lose.
    pub fn is_only_defences(&self) -> bool {
        self.is_only_defences
    }

    /// The point that refuted one move is often the one to take first. If that makes it the best,
    /// the others' gaps widen.
    pub fn promote(&mut self, cell: Cell, bonus: i32) {
        self.promotion = (bonus != 0).then_some((cell, bonus));
    }

    /// The next move, which may be a foul.
    pub fn next(&mut self, worker: &mut Worker, ply: usize) -> Option<Pick> {
        loop {
            if let Some(pick) = self.take_best() {
                if Some(pick.cell) != self.remembered {
                    return Some(pick);
                }
                continue;
            }
            let board = &worker.board;
            match self.stage {
                Stage::Remembered => {
                    self.stage = Stage::Likely;
                    if let Some(cell) = self.remembered.filter(|&cell| board.is_free(cell)) {
                        return Some(Pick { cell, gap: 0 });
                    }
                }
                Stage::Likely => {
                    let defences = board.defences();
                    self.is_only_defences = defences.is_some();
                    self.stage = if self.is_only_defences { Stage::Done } else { Stage::Remote };
                    let cells = defences.unwrap_or_else(|| board.near());
                    self.rate(worker, ply, cells);
                }
                Stage::Remote => {
                    self.stage = Stage::Done;
                    let cells = board.free().without(board.near());
                    self.rate(worker, ply, cells);
                }
                Stage::Done => return None,
            }
        }
    }

    fn rate(&mut self, worker: &mut Worker, ply: usize, cells: CellSet) {
        let Worker { board, evaluator, history, tuning, plies, .. } = worker;
        let (killer, counter) = (plies[ply].killer, history.counter(board));
        let enemy_killer = plies[ply + 1].killer;
        evaluator.rate(board, cells, |cell, policy| {
            let priority = policy
                + history.merit(board, cell) * tuning.history_bonus / MAX_MERIT
                + i32::from(Some(cell) == killer) * tuning.killer_bonus
                + i32::from(Some(cell) == enemy_killer) * tuning.enemy_killer_bonus
                + i32::from(Some(cell) == counter) * tuning.counter_bonus
                + i32::from(board.threat(cell, board.to_move()) >= ThreatLevel::Four)
                    * tuning.four_bonus;
            self.rated.push(priority << Cell::BITS | cell.index() as i32);
        });
    }

    /// Most nodes end after a few moves, so finding each in turn is cheaper than sorting.
    fn take_best(&mut self) -> Option<Pick> {
        if self.rated.is_empty() {
            return None;
        }
        if let Some((cell, bonus)) = self.promotion.take() {
            for rated in &mut self.rated {
                *rated +=
                    i32::from(Cell::from_index(*rated as usize) == cell) * (bonus << Cell::BITS);
            }
        }
        let best = remove_greatest(&mut self.rated);
        let priority = best >> Cell::BITS;
        self.top_priority = self.top_priority.max(priority);
        Some(Pick { cell: Cell::from_index(best as usize), gap: self.top_priority - priority })
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
fn remove_greatest(numbers: &mut ArrayVec<i32, { Size::MAX.area() }>) -> i32 {
    let greatest = numbers.iter().copied().fold(i32::MIN, i32::max);
    let last = numbers.pop().unwrap_or(greatest);
    // Written without a branch or an index, so that it compiles to vector instructions.
    for number in numbers.iter_mut() {
        *number = if *number == greatest { last } else { *number };
    }
    greatest
}
