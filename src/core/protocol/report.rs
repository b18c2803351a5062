//! What an engine says of its search, in Yixin's `INFO` lines.

use std::collections::BTreeMap;

use super::wire::{numbers, point_at, split_word};
use crate::rules::{Point, Size};

#[derive(Debug, Default)]
pub struct Report {
    pub depth: u32,
    pub nodes: u64,
    /// By their rank.
    pub lines: BTreeMap<usize, ReportedLine>,
}

/// Its points may be illegal.
#[derive(Debug, Default)]
pub struct ReportedLine {
    pub points: Vec<Point>,
    pub chance: Option<f64>,
    /// In plies, negative for a loss.
    pub win_in: Option<i32>,
}

impl Report {
    /// From what followed each `INFO`. The last word on each rank stands.
    pub(super) fn of(infos: &[String], size: Size) -> Self {
        let (mut report, mut rank, mut line) = (Self::default(), None, ReportedLine::default());
        for (key, value) in infos.iter().map(|info| split_word(info)) {
            match &*key {
                "PV" if value == "DONE" => {
                    report.lines.extend(rank.take().map(|rank| (rank, std::mem::take(&mut line))));
                }
                "PV" => rank = value.parse().ok(),
                "DEPTH" => report.depth = value.parse().unwrap_or_default(),
                "TOTALNODES" => report.nodes = value.parse().unwrap_or_default(),
                "WINRATE" => line.chance = value.parse().ok().filter(|it| (0.0..=1.0).contains(it)),
                "EVAL" if value.contains('M') => {
                    line.win_in = value.replace('M', "").parse::<i16>().ok().map(i32::from)
                }
                "BESTLINE" => {
                    let points =
                        value.split_whitespace().map(|word| point_at(size, numbers(word)?));
                    line.points = points.map_while(|point| point).collect();
                }
                _ => {}
            }
        }
        report
    }
}
