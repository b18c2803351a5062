//! The crosstable, in order of points and then of the tie-breaks.

use super::Tournament;

/// One line of the table. Every figure is a multiple of a quarter, and so exact.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub entrant: usize,
    /// From 1. Those whom no tie-break parts share it.
    pub place: usize,
    pub points: f64,
    pub games: usize,
    /// The points that were taken from each opponent, times that opponent's own.
    pub sonneborn_berger: f64,
    /// The points that were taken from those who are level on both of those.
    pub direct_encounter: f64,
    pub wins: usize,
    /// The points that were taken from each entrant, once they have met.
    pub against: Vec<Option<f64>>,
}

impl Standing {
    fn merit(&self) -> [f64; 4] {
        [self.points, self.sonneborn_berger, self.direct_encounter, self.wins as f64]
    }

    /// The sum of what was taken from each entrant, times that entrant's weight.
    fn weigh(&self, weights: impl Iterator<Item = f64>) -> f64 {
        let pairs = self.against.iter().zip(weights);
        pairs.fold(0.0, |sum, (taken, weight)| sum + taken.unwrap_or_default() * weight)
    }
}

impl Tournament {
    /// Best first.
    pub fn standings(&self) -> Vec<Standing> {
        let mut lines = self.totals();
        let points: Vec<_> = lines.iter().map(|line| line.points).collect();
        for line in &mut lines {
            line.sonneborn_berger = line.weigh(points.iter().copied());
        }
        let levels: Vec<_> = lines.iter().map(|it| (it.points, it.sonneborn_berger)).collect();
        for (line, own) in lines.iter_mut().zip(&levels) {
            line.direct_encounter = line.weigh(levels.iter().map(|it| f64::from(it == own)));
        }
        let merits: Vec<_> = lines.iter().map(Standing::merit).collect();
        for (line, own) in lines.iter_mut().zip(&merits) {
            line.place = 1 + merits.iter().filter(|&other| other > own).count();
        }
        lines.sort_by_key(|line| line.place);
        lines
    }

    /// In the order of the entrants.
    fn totals(&self) -> Vec<Standing> {
        let count = self.entrants.len();
        let blank =
            |entrant| Standing { entrant, against: vec![None; count], ..Standing::default() };
        let mut lines: Vec<_> = (0..count).map(blank).collect();
        for (&number, entry) in &self.results {
            let seats = self.schedule().pairing(number).seats;
            for (seat, points) in entry.score.points().into_iter().enumerate() {
                let line = &mut lines[seats[seat]];
                line.points += points;
                line.games += 1;
                line.wins += usize::from(points == 1.0);
                *line.against[seats[1 - seat]].get_or_insert_default() += points;
            }
        }
        lines
    }
}
