//! What the engine says of its own search.

use std::time::Instant;

use super::wire::{coordinates, point_at, point_text, points_text};
use crate::{
    engine::{Analysis, Line},
    rules::Size,
};

/// What `INFO show_detail` asks for.
#[derive(Clone, Copy, Default)]
pub struct Detail {
    /// Words at each depth, and marks for the board.
    is_live: bool,
    /// Each line as keys and values.
    has_figures: bool,
}

impl Detail {
    pub fn of(code: i64) -> Self {
        Self { is_live: matches!(code, 1 | 3), has_figures: matches!(code, 2 | 3) }
    }
}

pub struct Commentary {
    pub size: Size,
    pub start: Instant,
    pub detail: Detail,
    pub lines_in_words: usize,
    /// Whether the manager puts the row first, and so shows the mirror image of the engine's board.
    pub has_row_first: bool,
    pub latest: Analysis,
}

impl Commentary {
    pub fn on_progress(&mut self, analysis: &Analysis) -> Vec<String> {
        self.latest.clone_from(analysis);
        self.on(analysis, self.detail.is_live)
    }

    pub fn on_result(&self, analysis: &Analysis) -> Vec<String> {
        let is_news = !self.detail.is_live || *analysis != self.latest;
        if is_news { self.on(analysis, true) } else { Vec::new() }
    }

    fn on(&self, analysis: &Analysis, has_words: bool) -> Vec<String> {
        let (Analysis { depth, nodes, lines }, mut said) = (analysis, Vec::new());
        let millis = self.start.elapsed().as_millis();
        if self.detail.has_figures {
            said.extend((0..lines.len()).flat_map(|rank| self.figures(analysis, rank, millis)));
        }
        if self.detail.is_live {
            said.extend(self.marks(lines).iter().map(|mark| format!("MESSAGE REALTIME {mark}")));
        }
        if has_words {
            said.extend(lines.iter().take(self.lines_in_words).map(|line| {
                format!(
                    "MESSAGE depth {depth}, {nodes} nodes, {millis} ms, {}",
                    self.as_shown(line)
                )
            }));
        }
        said
    }

    fn figures(&self, analysis: &Analysis, rank: usize, millis: u128) -> [String; 9] {
        let line = &analysis.lines[rank];
        let worth = match line.win_in() {
            Some(plies @ 0..) => format!("+M{plies}"),
            Some(plies) => format!("-M{}", -plies),
            None => line.score.to_string(),
        };
        [
            format!("INFO PV {rank}"),
            format!("INFO NUMPV {}", analysis.lines.len()),
            format!("INFO DEPTH {}", analysis.depth),
            format!("INFO TOTALNODES {}", analysis.nodes),
            format!("INFO TOTALTIME {millis}"),
            format!("INFO EVAL {worth}"),
            format!("INFO WINRATE {:.4}", line.win_chance()),
            format!("INFO BESTLINE {}", points_text(self.size, line.points())),
            "INFO PV DONE".into(),
        ]
    }

    fn marks(&self, lines: &[Line]) -> Vec<String> {
        let Some(best) = lines.first() else { return Vec::new() };
        let mark = |kind, line: &Line| format!("{kind} {}", point_text(self.size, line.first()));
        let names: String =
            self.as_shown(best).points().iter().map(|at| format!(" {at}")).collect();
        let lost = lines.iter().filter(|line| line.win_in().is_some_and(|plies| plies < 0));
        let of_best = [mark("BEST", best), format!("VAL {}", best.score), format!("PV{names}")];
        lost.map(|line| mark("LOSE", line)).chain(of_best).collect()
    }

    /// With the names that its points have on the manager's board.
    fn as_shown(&self, line: &Line) -> Line {
        line.map_points(|point| {
            let [x, y] = coordinates(self.size, point).map(i32::from);
            point_at(self.size, [y, x]).filter(|_| self.has_row_first).unwrap_or(point)
        })
    }
}
