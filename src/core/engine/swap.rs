//! Both roles of a swap opening: laying stones that favour neither side, and picking a side.

use rand::{
    Rng,
    seq::{IteratorRandom, SliceRandom},
};

use super::{judge::Judge, score::LOGIT};
use crate::{
    game::Choice,
    rules::{Move, Point, Position, Side},
};

/// How many points are still in the running in each round of the search for the evenest. Every
/// round gets the same share of the work.
const ROUNDS: [usize; 3] = [64, 12, 4];
/// A stone further than this from the others takes no part in the game.
const REACH: u8 = 6;

/// The next stone of a position that the opponent may take either side of. The first two vary the
/// opening, and a later one, or the last, evens it out.
pub fn lay_stone(
    position: &Position,
    is_last: bool,
    judge: &mut Judge,
    rng: &mut impl Rng,
) -> Option<Point> {
    let (board, size) = (position.board(), position.size());
    let within = |reach| {
        let stones: Vec<_> = board.stones().collect();
        position.legal_points().filter(move |point| {
            stones.is_empty() || stones.iter().any(|(stone, _)| stone.distance(*point) <= reach)
        })
    };
    match board.stones().count() {
        0 if !is_last => {
            let reach = size.lines() / 3;
            size.points().filter(|point| point.distance(size.centre()) < reach).choose(rng)
        }
        1 if !is_last => within(2).choose(rng),
        _ => evenest(position, within(REACH).collect(), judge, rng),
    }
}

pub fn evenest(
    position: &Position,
    mut points: Vec<Point>,
    judge: &mut Judge,
    rng: &mut impl Rng,
) -> Option<Point> {
    points.shuffle(rng);
    for count in ROUNDS {
        points.truncate(count);
        points.sort_by_cached_key(|&point| {
            let mut after = position.clone();
            if judge.is_out_of_time() || after.play(Move::Place(point)).is_err() {
                return i32::MAX;
            }
            judge.score(&after, count * ROUNDS.len()).abs()
        });
    }
    points.first().copied()
}

/// Takes the better side. With nothing to choose between them it sometimes passes the problem
/// back, where it may.
pub fn pick_side(
    position: &Position,
    options: &[Choice],
    judge: &mut Judge,
    rng: &mut impl Rng,
) -> Choice {
    let score = judge.score(position, 1);
    let for_white = if position.to_move() == Some(Side::White) { score } else { -score };
    if options.contains(&Choice::AddTwo) && score.abs() < LOGIT / 5 && rng.random_bool(0.5) {
        Choice::AddTwo
    } else if for_white >= 0 {
        Choice::White
    } else {
        Choice::Black
    }
}
