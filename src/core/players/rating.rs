//! Glicko ratings, on the scale of the levels.

use rand::Rng;
use serde::{Deserialize, Serialize};
use skillratings::{
    Outcomes,
    glicko::{GlickoConfig, GlickoRating, glicko},
};

use crate::engine::Level;

/// A newcomer is taken to stand between Novice and Guard, and to be quite unknown.
const NEWCOMER: Rating = Rating { points: 700.0, deviation: 350.0 };
/// How well the ladder was measured.
const LEVEL_DEVIATION: f64 = 50.0;
/// The doubt added for each game. An even game then moves a settled rating by about 17.
const DRIFT: GlickoConfig = GlickoConfig { c: 18.0 };
const SETTLED_DEVIATION: f64 = 130.0;
const LOWEST: f64 = 100.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rating {
    points: f64,
    deviation: f64,
}

impl Default for Rating {
    fn default() -> Self {
        NEWCOMER
    }
}

impl From<Level> for Rating {
    fn from(level: Level) -> Self {
        Self { points: level.rating().into(), deviation: LEVEL_DEVIATION }
    }
}

impl Rating {
    pub fn points(self) -> i32 {
        self.points.round() as i32
    }

    /// Whether it rests on too few telling games to be trusted.
    pub fn is_provisional(self) -> bool {
        self.deviation > SETTLED_DEVIATION
    }

    pub fn nearest_level(self) -> Level {
        let gap = |level: &Level| self.points().abs_diff(level.rating().into());
        Level::ALL.into_iter().min_by_key(gap).unwrap_or_default()
    }

    pub(super) fn is_plausible(self) -> bool {
        (0.0..=10_000.0).contains(&self.points)
            && (1.0..=NEWCOMER.deviation).contains(&self.deviation)
    }

    pub(super) fn after(self, opponent: Self, outcome: Outcomes) -> Self {
        let [own, other] =
            [self, opponent].map(|it| GlickoRating { rating: it.points, deviation: it.deviation });
        let (new, _) = glicko(&own, &other, &outcome, &DRIFT);
        Self { points: new.rating.max(LOWEST), deviation: new.deviation.min(NEWCOMER.deviation) }
    }

    /// The levels lie far apart, so this is one of the two around the rating, drawn so that the
    /// expected score is a half.
    pub(super) fn even_match(self, rng: &mut impl Rng) -> Level {
        let expected = |level: Level| {
            1.0 / (1.0 + 10_f64.powf((f64::from(level.rating()) - self.points) / 400.0))
        };
        let around = Level::ALL.windows(2).map(|pair| (pair[0], pair[1]));
        match around.into_iter().find(|&(_, harder)| expected(harder) < 0.5) {
            Some((easier, harder)) => {
                let share = (0.5 - expected(harder)) / (expected(easier) - expected(harder));
                if rng.random_bool(share.min(1.0)) { easier } else { harder }
            }
            None => self.nearest_level(),
        }
    }
}
