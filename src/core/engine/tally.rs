//! The results of a match, and the difference in strength that they show.

use std::{cmp::Ordering, fmt};

/// Results for the first player. Games come in pairs that share an opening.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    results: Vec<Ordering>,
}

impl Tally {
    /// `Greater` is a win.
    pub fn add(&mut self, result: Ordering) {
        self.results.push(result);
    }

    pub(super) fn results(&self) -> impl Iterator<Item = Ordering> {
        self.results.iter().copied()
    }

    pub fn count(&self, result: Ordering) -> usize {
        self.results.iter().filter(|&&other| other == result).count()
    }

    /// The share of the points, from 0 to 1.
    pub fn score(&self) -> f64 {
        mean_points(&self.results)
    }

    /// The Elo difference, or `None` if one player took every point.
    pub fn elo(&self) -> Option<f64> {
        let score = self.score();
        Some(400.0 * (score / (1.0 - score)).log10()).filter(|elo| elo.is_finite())
    }

    /// Half the width of the score's 95% confidence interval. The two games of an opening are not
    /// independent, so each pair counts as one trial.
    pub fn score_error(&self) -> Option<f64> {
        Some(1.96 * self.score_variance()?.sqrt())
    }

    pub(super) fn score_variance(&self) -> Option<f64> {
        let (pairs, score) = (self.results.chunks(2), self.score());
        let count = pairs.len() as f64;
        let squares: f64 = pairs.map(|pair| (mean_points(pair) - score).powi(2)).sum();
        (count > 1.0).then(|| squares / (count - 1.0) / count)
    }

    /// [`Tally::score_error`] in Elo.
    pub fn elo_error(&self) -> Option<f64> {
        let score = self.elo().map(|_| self.score())?;
        Some(self.score_error()? * 400.0 / (10_f64.ln() * score * (1.0 - score)))
    }
}

fn mean_points(results: &[Ordering]) -> f64 {
    let lead: i32 = results.iter().map(|&result| result as i32).sum();
    0.5 + f64::from(lead) / (2 * results.len().max(1)) as f64
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [wins, losses, draws] =
            [Ordering::Greater, Ordering::Less, Ordering::Equal].map(|result| self.count(result));
        write!(f, "{wins} won, {losses} lost, {draws} drawn: {:.1}%", 100.0 * self.score())?;
        if let Some(error) = self.score_error() {
            write!(f, " ± {:.1}", 100.0 * error)?;
        }
        if let Some(elo) = self.elo() {
            write!(f, ", {elo:+.0} Elo")?;
        }
        self.elo_error().map_or(Ok(()), |error| write!(f, " ± {error:.0}"))
    }
}

#[cfg(test)]
mod tests {
    use std::cmp::Ordering::{Equal, Greater, Less};

    use super::*;

    fn tally(results: &[Ordering], times: usize) -> Tally {
        Tally { results: results.repeat(times) }
    }

    #[test]
    fn three_points_in_four_are_191_elo() {
        let text = tally(&[Greater, Greater, Equal, Equal], 25).to_string();
        assert_eq!(text, "50 won, 0 lost, 50 drawn: 75.0% ± 7.0, +191 Elo ± 65");
    }

    #[test]
    fn openings_that_decide_both_their_games_add_no_error() {
        assert_eq!(tally(&[Greater, Less], 10).score_error(), Some(0.0));
    }

    #[test]
    fn a_clean_sweep_has_no_elo() {
        assert_eq!(tally(&[Less], 4).to_string(), "0 won, 4 lost, 0 drawn: 0.0% ± 0.0");
    }
}
