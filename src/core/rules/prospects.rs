//! Whether a five can still be made at all.

use super::{Direction, Point, Position, Rule, Side};

impl Position {
    /// The number of places in which `side` could still make a winning five, if the other side
    /// let it.
    pub fn prospects(&self, side: Side) -> usize {
        self.open_fives(side).count()
    }

    /// Whether the game goes on, although neither side can ever make five.
    pub fn is_dead(&self) -> bool {
        let is_hopeless = |side| self.open_fives(side).next().is_none();
        self.to_move().is_some() && Side::BOTH.into_iter().all(is_hopeless)
    }

    fn open_fives(&self, side: Side) -> impl Iterator<Item = (Point, Direction)> {
        let starts = self.size().points().flat_map(|point| Direction::ALL.map(|way| (point, way)));
        starts.filter(move |&(first, direction)| self.can_become_five(first, direction, side))
    }

    fn can_become_five(&self, first: Point, direction: Direction, side: Side) -> bool {
        let at = |steps| self.size().step(first, direction, steps);
        let stone = |steps| self.board().stone_at(at(steps)?);
        let (own, enemy) = (Some(side), Some(side.other()));
        let ends = [stone(-1), stone(5)];
        let would_win = match (self.rule(), side) {
            (Rule::Freestyle, _) | (Rule::Renju, Side::White) => true,
            (Rule::Standard, _) | (Rule::Renju, Side::Black) => !ends.contains(&own),
            (Rule::Caro, _) => !ends.contains(&own) && ends != [enemy; 2],
        };
        would_win && at(4).is_some() && (0..5).all(|steps| stone(steps) != enemy)
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng, seq::IteratorRandom};

    use super::*;
    use crate::{rules::Move, testing::size};

    /// Tries every set of the free points as stones of `side`.
    fn can_ever_win(position: &Position, side: Side) -> bool {
        let free: Vec<_> = position.board().free_points().collect();
        (1..1_u32 << free.len()).any(|set| {
            let mut board = position.board().clone();
            let chosen = || (0..free.len()).filter(|bit| set >> bit & 1 == 1).map(|bit| free[bit]);
            chosen().for_each(|point| board.put(point, side).unwrap());
            chosen().any(|point| position.rule().winning_runs(&board, point, side).next().is_some())
        })
    }

    #[test]
    fn a_side_has_prospects_exactly_when_some_stones_would_give_it_five() {
        let (mut dead, mut alive) = (0, 0);
        for (seed, rule) in (0..600).zip(Rule::ALL.into_iter().cycle()) {
            let (rng, size) = (&mut StdRng::seed_from_u64(seed), size(5 + (seed % 3) as u8));
            let mut position = Position::new(rule, size);
            while position.moves().len() + 7 < size.area()
                && let Some(point) = position.legal_points().choose(rng)
            {
                position.play(Move::Place(point)).unwrap();
            }
            if position.moves().len() + 7 == size.area() && position.to_move().is_some() {
                let hopes = Side::BOTH.map(|side| can_ever_win(&position, side));
                assert_eq!(Side::BOTH.map(|side| position.prospects(side) > 0), hopes, "{seed}");
                assert_eq!(position.is_dead(), hopes == [false; 2]);
                *(if position.is_dead() { &mut dead } else { &mut alive }) += 1;
            }
        }
        assert!(dead > 20 && alive > 20, "{dead} dead, {alive} alive");
    }
}
