//! Hands out a node's moves, the likeliest first, and rates them only when it has to.

use super::{
    history::MAX_MERIT,
    ranking::{Bonus, Filler, Ranking},
    worker::Worker,
};
use crate::engine::board::{Cell, CellSet, ThreatLevel};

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
    ranking: Ranking,
    top_priority: i32,
    is_only_defences: bool,
    /// A move and a bonus that it has yet to be given.
    promotion: Bonus,
}

impl Picker {
    #[inline]
    pub fn new(remembered: Option<Cell>) -> Self {
        Self {
            stage: Stage::Remembered,
            remembered,
            ranking: Ranking::new(),
            top_priority: i32::MIN,
            is_only_defences: false,
            promotion: (None, 0),
        }
    }

    /// Whether moves were left out because they are sure to lose.
    pub fn is_only_defences(&self) -> bool {
        self.is_only_defences
    }

    /// The point that refuted one move is often the one to take first. If that makes it the best,
    /// the others' gaps widen.
    pub fn promote(&mut self, cell: Cell, bonus: i32) {
        self.promotion = (Some(cell), bonus);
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
        let bonuses = [
            (plies[ply].killer, tuning.killer_bonus),
            (plies[ply + 1].killer, tuning.enemy_killer_bonus),
            (history.counter(board), tuning.counter_bonus),
        ];
        let (board, mover, history) = (&*board, board.to_move(), &**history);
        let (history_bonus, four_bonus) = (tuning.history_bonus, tuning.four_bonus);
        let fill = |mut filler: Filler| {
            evaluator.rate(
                board,
                cells,
                #[inline(always)]
                move |cell, policy| {
                    let threat = board.threat(cell, mover);
                    let merit = history.merit(mover, threat, cell) * history_bonus / MAX_MERIT;
                    let for_four = i32::from(threat >= ThreatLevel::Four) * four_bonus;
                    filler.push(cell, policy + merit + for_four);
                },
            );
        };
        self.ranking.refill(fill, bonuses);
    }

    fn take_best(&mut self) -> Option<Pick> {
        if self.ranking.is_empty() {
            return None;
        }
        let (cell, priority) = self.ranking.take_best(std::mem::take(&mut self.promotion));
        self.top_priority = self.top_priority.max(priority);
        Some(Pick { cell, gap: self.top_priority - priority })
    }
}
