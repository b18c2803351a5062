//! A sequential probability ratio test, which ends a match as soon as its result is clear.

use std::{cmp::Ordering, fmt, str::FromStr};

use serde::Serialize;

use super::Tally;

/// The logarithm of odds of 19 to 1, so that each verdict is wrong one time in twenty at most.
const BOUND: f64 = 2.944;

/// Asks which of two Elo differences fits the results better.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SequentialTest {
    low: f64,
    high: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passed,
    Failed,
    Undecided,
}

impl SequentialTest {
    pub fn verdict(self, tally: &Tally) -> Verdict {
        match self.evidence(tally) {
            BOUND.. => Verdict::Passed,
            evidence if evidence <= -BOUND => Verdict::Failed,
            _ => Verdict::Undecided,
        }
    }

    /// The logarithm of how much likelier the results are at `high` than at `low`.
    fn evidence(self, tally: &Tally) -> f64 {
        // A few pairs that happen to agree would look like certainty. One of each extreme is added.
        let mut padded = Tally::default();
        [Ordering::Greater, Ordering::Greater, Ordering::Less, Ordering::Less]
            .into_iter()
            .chain(tally.results())
            .for_each(|result| padded.add(result));
        let [low, high] = [self.low, self.high].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        let variance = padded.score_variance().expect("there are two pairs");
        (high - low) * (padded.score() - (low + high) / 2.0) / variance
    }
}

impl FromStr for SequentialTest {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |word: &str| word.trim().parse().ok().filter(|elo: &f64| elo.is_finite());
        let bounds = text.split_once(',').and_then(|(low, high)| elo(low).zip(elo(high)));
        let test = bounds.filter(|(low, high)| low < high).map(|(low, high)| Self { low, high });
        test.ok_or("give two Elo differences, the lower first, such as 0,20")
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Undecided => "undecided",
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng, rngs::StdRng};

    use super::*;

    /// How many of 200 matches pass, for a player who wins this share of the games.
    fn passes(share: f64) -> usize {
        let (test, mut rng): (SequentialTest, _) =
            ("0,70".parse().unwrap(), StdRng::seed_from_u64(1));
        let mut play = || {
            let mut tally = Tally::default();
            while test.verdict(&tally) == Verdict::Undecided {
                let mut game =
                    || if rng.random_bool(share) { Ordering::Greater } else { Ordering::Less };
                [game(), game()].into_iter().for_each(|result| tally.add(result));
            }
            test.verdict(&tally)
        };
        (0..200).filter(|_| play() == Verdict::Passed).count()
    }

    #[test]
    fn each_verdict_is_wrong_about_one_time_in_twenty_at_its_own_bound() {
        // 70 Elo are 60% of the points.
        let (even, better) = (passes(0.5), passes(0.6));
        assert!((3..=17).contains(&even) && (183..=197).contains(&better), "{even}, {better}");
    }

    #[test]
    fn bounds_must_be_two_numbers_in_order() {
        assert_eq!(" -5, 7.5".parse(), Ok(SequentialTest { low: -5.0, high: 7.5 }));
        for bad in ["", "5", "5,5", "9,0", "0,inf", "nan,1", "0,1,2"] {
            assert!(bad.parse::<SequentialTest>().is_err(), "{bad}");
        }
    }
}
