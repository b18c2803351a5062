//! Mines puzzles from the engine's own games. `docs/practice.md` gives the steps.

mod basics;
mod fingerprint;
mod games;
mod quota;
mod rating;
mod sieve;

use std::{collections::HashSet, fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use quota::Quota;
use rand::{SeedableRng, rngs::StdRng, seq::SliceRandom};
use wuzi_core::practice::puzzles::Puzzle;

/// Mines puzzles until every kind has its share. They go to standard output as they are found, and
/// the count to standard error.
#[derive(Parser)]
struct Options {
    /// Puzzles to keep, whose games are searched first for puzzles of one move
    #[arg(long)]
    keep: Option<PathBuf>,
    /// Rate the kept puzzles afresh
    #[arg(long)]
    rate: bool,
    /// The most games to play
    #[arg(long, default_value_t = 20_000)]
    games: u32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let (mut quota, mut ids) = (Quota::default(), HashSet::new());
    let mut admit = |quota: &mut Quota, puzzle: Puzzle| {
        if ids.insert(puzzle.id.clone()) {
            quota.count(&puzzle);
            let is_rated = puzzle.rating > 0 && !options.rate;
            let rating = if is_rated { puzzle.rating } else { rating::estimate(&puzzle) };
            println!("{}", Puzzle { rating, ..puzzle });
        }
    };
    let text = options.keep.as_ref().map(fs::read_to_string).transpose()?.unwrap_or_default();
    let parse = |line| Puzzle::parse(line).with_context(|| format!("not a puzzle: {line}"));
    let mut kept = text.lines().map(parse).collect::<Result<Vec<_>>>()?;
    kept.iter().for_each(|puzzle| admit(&mut quota, puzzle.clone()));
    let rng = &mut StdRng::seed_from_u64(options.seed);
    kept.shuffle(rng);
    for puzzle in kept {
        if let Some(puzzle) = basics::puzzle_in(&games::behind(&puzzle), &quota, rng) {
            admit(&mut quota, puzzle);
        }
    }
    for game in 1..=options.games {
        let Some(rule) = quota.wanted_rule(rng) else { break };
        let played = games::play(rule, rng);
        let basic = basics::puzzle_in(&played, &quota, rng);
        for puzzle in sieve::puzzles_in(&played, &quota).into_iter().chain(basic) {
            admit(&mut quota, puzzle);
        }
        if game % 200 == 0 {
            eprintln!("after {game} games, {quota}");
        }
    }
    eprintln!("{quota}");
    Ok(())
}
