//! How the easy levels err: as people do, they overlook points that are far from the last move.

use rand::Rng;

use crate::rules::{Point, Position};

#[derive(Clone, Copy)]
pub struct Attention {
    /// The chance, in percent, of noticing a point next to the last stone.
    pub keenness: u32,
    /// How much of that chance, in percent, is left after each further step.
    pub span: u32,
}

impl Attention {
    /// The legal points near the stones that the player thinks of this turn. It never misses its
    /// own five.
    pub fn noticed(self, position: &Position, rng: &mut impl Rng) -> Vec<Point> {
        let is_five = |point| position.to_move().is_some_and(|side| position.wins_at(point, side));
        let mut notices = |point| rng.random_range(0..100) < self.chance(position, point);
        let stones: Vec<_> = position.board().stones().collect();
        let in_play = |point: &Point| stones.iter().any(|(stone, _)| stone.distance(*point) <= 2);
        let points = position.legal_points().filter(in_play);
        points.filter(|&point| is_five(point) || notices(point)).collect()
    }

    fn chance(self, position: &Position, point: Point) -> u32 {
        // The player's own last stone draws the eye too, a little less than the opponent's.
        let recent = position.moves().iter().rev().zip(0..2);
        let steps = recent.filter_map(|(played, age)| Some(played.point()?.distance(point) + age));
        (1..steps.min().unwrap_or(1)).fold(self.keenness, |chance, _| chance * self.span / 100)
    }
}
