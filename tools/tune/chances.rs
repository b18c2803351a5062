//! Fits the scale that turns a search's score into a winning chance to the results of games.

use std::fmt;

use wuzi_core::{
    engine::internals::score::{self, Score},
    rules::Side,
};

use crate::record::Record;

const BANDS: usize = 5;

pub struct Chances {
    /// The score at which the odds of winning are e to 1.
    pub scale: Score,
    /// Each unproved score that is not negative, with that side's result from 0 to 1.
    outcomes: Vec<(Score, f64)>,
}

impl Chances {
    /// The scale under which the results are likeliest.
    pub fn fit(records: &[Record]) -> Self {
        let outcomes: Vec<_> = records.iter().flat_map(outcomes).collect();
        let surprise = |scale| -> f64 {
            let of_one = |&(score, result): &(Score, f64)| {
                let chance = score::logistic(score, scale);
                -result * chance.ln() - (1.0 - result) * (1.0 - chance).ln()
            };
            outcomes.iter().map(of_one).sum()
        };
        let tried = (100..=600).step_by(5).map(|scale| (scale, surprise(scale)));
        let best = tried.min_by(|one, other| one.1.total_cmp(&other.1));
        Self { scale: best.expect("some scales are tried").0, outcomes }
    }
}

fn outcomes(record: &Record) -> impl Iterator<Item = (Score, f64)> {
    let winner = record.winner();
    record.turns.iter().zip(Side::BOTH.into_iter().cycle()).filter_map(move |(turn, mover)| {
        let score = turn.score.filter(|&score| !score::is_proved(score))?;
        let result = winner.map_or(0.5, |winner| f64::from(winner == mover));
        Some(if score < 0 { (-score, 1.0 - result) } else { (score, result) })
    })
}

/// The scale, and how the chances that it gives compare with the results.
impl fmt::Display for Chances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bands = [(0.0, 0.0, 0.0); BANDS];
        for &(score, result) in &self.outcomes {
            let chance = score::logistic(score, self.scale);
            let band = &mut bands[(((chance - 0.5) * 2.0 * BANDS as f64) as usize).min(BANDS - 1)];
            *band = (band.0 + 1.0, band.1 + 100.0 * chance, band.2 + 100.0 * result);
        }
        write!(f, "scale {}", self.scale)?;
        bands.into_iter().filter(|band| band.0 > 0.0).try_for_each(|(count, said, scored)| {
            write!(
                f,
                "\n{count} positions: said {:.1}%, scored {:.1}%",
                said / count,
                scored / count
            )
        })
    }
}
