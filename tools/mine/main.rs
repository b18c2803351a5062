//! Mines puzzles from the engine's own games. `docs/practice.md` gives the steps.

mod basics;
mod fingerprint;
mod games;
mod quota;
mod rating;
mod shortest;
mod sieve;

use std::{collections::HashSet, fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use quota::Quota;
use rand::{
    SeedableRng,
    rngs::StdRng,
    seq::{IteratorRandom, SliceRandom},
};
use wuzi_core::{
    game::NamedOpening,
    practice::{Difficulty, Filter, puzzles::Puzzle},
};

/// Mines puzzles until every kind has its share. They go to standard output as they are found, and
/// the count to standard error.
#[derive(Parser)]
struct Options {
    /// Puzzles to keep, whose games are searched first for puzzles of one move
    #[arg(long)]
    keep: Option<PathBuf>,
    /// Look for shorter solutions to the kept puzzles
    #[arg(long)]
    revise: bool,
    /// Add 300 hard puzzles, from games that begin with one of the 26 openings
    #[arg(long)]
    hard: bool,
    /// The most games to play; with 0, no puzzle is added
    #[arg(long, default_value_t = 20_000)]
    games: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// The puzzles so far, each printed as it joins.
#[derive(Default)]
struct Collection {
    ids: HashSet<String>,
}

impl Collection {
    fn admit(&mut self, quota: &mut Quota, puzzle: &Puzzle) {
        if self.ids.insert(puzzle.id.clone()) {
            quota.count(puzzle);
            println!("{puzzle}");
        }
    }
}

/// With its shortest solution. Only a new solution is rated, since the daily puzzles are fixed and
/// must keep their order of difficulty.
fn revised(puzzle: Puzzle) -> Puzzle {
    let puzzle = shortest::shortened(puzzle);
    if puzzle.rating > 0 { puzzle } else { Puzzle { rating: rating::estimate(&puzzle), ..puzzle } }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let (mut quota, mut collection) = (Quota::of_every_kind(), Collection::default());
    let text = options.keep.as_ref().map(fs::read_to_string).transpose()?.unwrap_or_default();
    let parse = |line| Puzzle::parse(line).with_context(|| format!("not a puzzle: {line}"));
    let mut kept = text.lines().map(parse).collect::<Result<Vec<_>>>()?;
    for puzzle in kept.iter().cloned() {
        collection.admit(
            &mut quota,
            &if options.revise || puzzle.rating == 0 { revised(puzzle) } else { puzzle },
        );
    }
    if options.games == 0 {
        return Ok(());
    }
    if options.hard {
        quota = Quota::of_hard_ones();
    }
    let rng = &mut StdRng::seed_from_u64(options.seed);
    kept.shuffle(rng);
    for puzzle in kept {
        if let Some(puzzle) = basics::puzzle_in(&games::behind(&puzzle), &quota, rng) {
            collection.admit(&mut quota, &revised(puzzle));
        }
    }
    let difficulty = options.hard.then_some(Difficulty::Hard);
    for game in 1..=options.games {
        let Some(rule) = quota.wanted_rule(rng) else { break };
        let opening = options.hard.then(|| NamedOpening::all().choose(rng)).flatten();
        let played = games::play(
            rule,
            &Vec::from_iter(opening.into_iter().flat_map(NamedOpening::stones)),
            rng,
        );
        let wanted = Filter { difficulty, theme: None, rule: Some(rule) };
        let basic = basics::puzzle_in(&played, &quota, rng);
        for puzzle in sieve::puzzles_in(&played, &quota).into_iter().chain(basic).map(revised) {
            let is_needed = quota.need(rule, puzzle.theme, puzzle.solution.len()) > 0.0;
            if is_needed && wanted.admits(&puzzle) {
                collection.admit(&mut quota, &puzzle);
            }
        }
        if game % 200 == 0 {
            eprintln!("after {game} games, {quota}");
        }
    }
    eprintln!("{quota}");
    Ok(())
}
