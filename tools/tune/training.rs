//! Games to train on, with side lines from the positions that their searches visit.
//!
//! A search judges mostly positions that no game has, after threats that a player would save. A
//! network that has seen only games errs almost twice as much there.

use std::ops::Range;

use rand::Rng;
use wuzi_core::{
    engine::{
        Engine, balanced_opening,
        internals::score::{LOGIT, Score},
    },
    rules::{Position, Rule, Size},
};

use crate::{
    record::Record,
    selfplay::{Contestant, play},
};

/// Late positions are much like each other, but a network that has seen no crowded board can be
/// wildly wrong on one.
const MAX_STONES: usize = 160;
/// No side line starts from a later or a more lopsided position.
const MAX_FORK_STONES: usize = 100;
const MAX_FORK_SCORE: Score = 5 * LOGIT / 2;
/// The chance of a side line at a move of the game, and at a move of another side line.
const FROM_GAME: f64 = 0.7;
const FROM_SIDE_LINE: f64 = 0.14;
/// The searched moves of a side line. The later ones correct the score of the first.
const SIDE_LINE_MOVES: usize = 3;
const GLIMPSE_NODES: Range<u64> = 100..700;
const GLIMPSES: usize = 3;

/// One engine plays both sides, so each search starts from the last one's table.
struct Explorer<'a, R> {
    contestant: &'a Contestant,
    engine: Engine,
    rng: &'a mut R,
    /// Where the side lines start that are yet to be played.
    forks: Vec<Position>,
}

pub fn play_for_training(
    contestant: &Contestant,
    (rule, size): (Rule, Size),
    rng: &mut impl Rng,
) -> Record {
    let mut engine = contestant.engine();
    let opening = balanced_opening(&mut engine, rule, size, rng);
    let mut explorer = Explorer { contestant, engine, rng, forks: Vec::new() };
    let mut game = explorer.play(opening, MAX_STONES, FROM_GAME);
    while let Some(fork) = explorer.forks.pop() {
        let max_stones = (fork.moves().len() + SIDE_LINE_MOVES).min(MAX_STONES);
        let mut turns = explorer.play(fork, max_stones, FROM_SIDE_LINE).turns;
        let both = turns.iter().zip(&game.turns);
        let shared = both.take_while(|(own, it)| own.score.is_none() && own.played == it.played);
        let shared = shared.count();
        game.side_lines.push((shared, turns.split_off(shared)));
    }
    game
}

impl<R: Rng> Explorer<'_, R> {
    fn play(&mut self, start: Position, max_stones: usize, fork_chance: f64) -> Record {
        play(start, max_stones, |position| {
            let turn = self.contestant.turn(&mut self.engine, position)?;
            let score = turn.score?;
            let may_fork =
                score.abs() < MAX_FORK_SCORE && position.moves().len() <= MAX_FORK_STONES;
            if may_fork && self.rng.random_bool(fork_chance) {
                let glimpse =
                    |_| self.engine.glimpse(position, self.rng.random_range(GLIMPSE_NODES));
                self.forks.extend((0..GLIMPSES).find_map(glimpse));
            }
            Some(turn)
        })
    }
}
