//! Puzzles of one move, for a newcomer: make five, block a four, block an open three.

use rand::{
    Rng,
    seq::{IndexedRandom, IteratorRandom, SliceRandom},
};
use wuzi_core::{
    coach::threats::{Tactic, on_board, tactic},
    engine::Threats,
    practice::{
        Prover, after, blocks,
        puzzles::{Puzzle, Theme, is_four},
    },
    rules::{Point, Position, Side},
};

use crate::{
    quota::Quota,
    sieve::{FEWEST_STONES, puzzle},
};

const MOST_STONES: usize = 22;
/// A block holds if the solver finds no win after it within this.
const DOUBT_NODES: u64 = 10_000;

/// At most one, made by adding a threat to a calm position of the game.
pub fn puzzle_in(game: &[Position], quota: &Quota, rng: &mut impl Rng) -> Option<Puzzle> {
    let rule = game.first()?.rule();
    let themes = [Theme::Five, Theme::BlockFour, Theme::BlockThree];
    let &theme = themes.choose_weighted(rng, |&theme| quota.need(rule, theme, 1)).ok()?;
    let is_calm =
        |position: &&Position| Side::BOTH.iter().all(|&side| on_board(position, side).is_empty());
    let mut calm: Vec<_> =
        game.iter().take(MOST_STONES).skip(FEWEST_STONES).filter(is_calm).collect();
    calm.shuffle(rng);
    calm.into_iter().find_map(|position| {
        let threat = if theme == Theme::BlockThree { Tactic::OpenThree } else { Tactic::Four };
        let threatened = after(position, &[making(position, |made| made == threat).choose(rng)?]);
        match theme {
            Theme::Five => as_five(&threatened, rng),
            _ => as_block(&threatened, theme),
        }
    })
}

fn making(position: &Position, is_wanted: impl Fn(Tactic) -> bool) -> impl Iterator<Item = Point> {
    let side = position.mover(position.moves().len());
    position
        .board()
        .free_points()
        .filter(move |&at| tactic(position, at, side).is_some_and(&is_wanted))
}

/// The opponent overlooks the four for a threat of its own, as beginners do.
fn as_five(threatened: &Position, rng: &mut impl Rng) -> Option<Puzzle> {
    let oversights = making(threatened, |made| made <= Tactic::Four);
    let position =
        after(threatened, &[oversights.filter(|&at| !blocks(threatened, at)).choose(rng)?]);
    let five = making(&position, |made| made == Tactic::Five).next()?;
    puzzle(&position, Theme::Five, vec![five])
}

/// Every block has to hold, and no four may put off the answer to a three.
fn as_block(position: &Position, theme: Theme) -> Option<Puzzle> {
    (theme == Theme::BlockFour || making(position, is_four).next().is_none()).then_some(())?;
    let answers: Vec<_> = position.legal_points().filter(|&at| blocks(position, at)).collect();
    let holds = |&answer: &Point| {
        let blocked = after(position, &[answer]);
        Prover::default().engine.solve(&blocked, Threats::ThreesAndFours, DOUBT_NODES).is_none()
    };
    let &first = answers.first()?;
    answers.iter().all(holds).then(|| puzzle(position, theme, vec![first]))?
}
