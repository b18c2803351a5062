//! How many puzzles of each theme, length and rule are still wanted.

use std::{fmt, ops::RangeInclusive};

use rand::{Rng, seq::IndexedRandom};
use wuzi_core::{
    practice::puzzles::{Puzzle, Theme},
    rules::Rule,
};

/// A theme, the plies of the solution, and the count for each of [`Rule::ALL`].
type Category = (Theme, RangeInclusive<usize>, [u32; 4]);

const CATEGORIES: [Category; 17] = [
    (Theme::Five, 1..=1, [60, 15, 15, 15]),
    (Theme::BlockFour, 1..=1, [60, 15, 15, 15]),
    (Theme::BlockThree, 1..=1, [60, 15, 15, 15]),
    (Theme::OpenFour, 3..=3, [50, 15, 25, 15]),
    (Theme::FourThree, 5..=5, [45, 12, 36, 12]),
    (Theme::FourThree, 7..=9, [34, 10, 34, 10]),
    (Theme::DoubleThree, 5..=5, [30, 10, 8, 4]),
    (Theme::DoubleThree, 7..=9, [40, 12, 12, 6]),
    (Theme::ContinuousFours, 7..=9, [36, 10, 34, 10]),
    (Theme::ContinuousFours, 11..=13, [32, 9, 30, 9]),
    (Theme::ContinuousFours, 15..=25, [16, 4, 12, 3]),
    (Theme::ThreesAndFours, 9..=9, [34, 10, 32, 10]),
    (Theme::ThreesAndFours, 11..=13, [40, 10, 38, 10]),
    (Theme::ThreesAndFours, 15..=21, [22, 5, 18, 5]),
    (Theme::Defence, 1..=1, [76, 20, 64, 20]),
    (Theme::Foul, 2..=6, [0, 0, 70, 0]),
    (Theme::Foul, 8..=18, [0, 0, 45, 0]),
];

/// These come on top, from games that begin with a tournament opening.
const HARD_CATEGORIES: [Category; 4] = [
    (Theme::ContinuousFours, 9..=25, [32, 8, 32, 8]),
    (Theme::ThreesAndFours, 9..=21, [70, 15, 70, 15]),
    (Theme::Defence, 1..=1, [15, 0, 15, 0]),
    (Theme::Foul, 6..=18, [0, 0, 20, 0]),
];

pub struct Quota {
    all: &'static [Category],
    left: Vec<Category>,
}

impl Quota {
    pub fn of_every_kind() -> Self {
        Self { all: &CATEGORIES, left: CATEGORIES.to_vec() }
    }

    pub fn of_hard_ones() -> Self {
        Self { all: &HARD_CATEGORIES, left: HARD_CATEGORIES.to_vec() }
    }

    /// The share of this category that is still wanted, from 0 to 1.
    pub fn need(&self, rule: Rule, theme: Theme, plies: usize) -> f64 {
        let share = |category: usize| {
            let [left, all] =
                [&self.left, self.all].map(|categories| categories[category].2[rule as usize]);
            f64::from(left) / f64::from(all.max(1))
        };
        self.category_of(theme, plies).map_or(0.0, share)
    }

    pub fn count(&mut self, puzzle: &Puzzle) {
        if let Some(category) = self.category_of(puzzle.theme, puzzle.solution.len()) {
            let left = &mut self.left[category].2[puzzle.rule as usize];
            *left = left.saturating_sub(1);
        }
    }

    /// A rule to play next, by how much it lacks. There is none once the work is done.
    pub fn wanted_rule(&self, rng: &mut impl Rng) -> Option<Rule> {
        let lack =
            |&rule: &Rule| self.left.iter().map(|category| category.2[rule as usize]).sum::<u32>();
        Rule::ALL.choose_weighted(rng, lack).ok().copied()
    }

    fn category_of(&self, theme: Theme, plies: usize) -> Option<usize> {
        self.all.iter().position(|category| category.0 == theme && category.1.contains(&plies))
    }
}

impl fmt::Display for Quota {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("still wanted:")?;
        let mut lacking = self.left.iter().filter(|category| category.2 != [0; 4]);
        lacking.try_for_each(|(theme, plies, left)| write!(f, " {} {plies:?} {left:?}", theme.id()))
    }
}
