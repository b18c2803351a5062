//! Random positions for the engine's property tests.

use rand::{Rng, SeedableRng, rngs::StdRng, seq::IteratorRandom};

use crate::{
    rules::{Move, Position, Rule, Side},
    testing::size,
};

/// Each position of a random game that is not yet over. Its stones crowd together and often follow
/// their own colour, which makes long lines and fouls common.
pub fn crowded_game(rule: Rule, lines: u8, seed: u64) -> impl Iterator<Item = Position> {
    let mut rng = StdRng::seed_from_u64(seed);
    let mut position = Position::new(rule, size(lines));
    let centre = position.size().points().choose(&mut rng).unwrap();
    std::iter::from_fn(move || {
        let side = position.to_move()?;
        // White passes now and then, so that Black gets room for its fouls.
        let played = if side == Side::White && rng.random_ratio(1, 4) {
            Move::Pass
        } else {
            let near = position.board().free_points().filter(|point| point.distance(centre) <= 4);
            let goes_on =
                |&point: &_| !position.wins_at(point, side) && position.foul_at(point).is_none();
            Move::Place(near.filter(goes_on).choose(&mut rng)?)
        };
        position.play(played).unwrap();
        position.to_move().map(|_| position.clone())
    })
}
