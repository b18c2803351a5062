//! Mines puzzles from the engine's own games. `docs/practice.md` gives the steps.

mod fingerprint;
mod games;
mod quota;
mod rating;
mod sieve;

use std::{collections::HashSet, fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::Parser;
use quota::Quota;
use rand::{SeedableRng, rngs::StdRng};
use wuzi_core::practice::puzzles::Puzzle;

/// Mines puzzles until every kind has its share. They go to standard output as they are found, and
/// the count to standard error.
#[derive(Parser)]
struct Options {
    /// Puzzles to keep, which are rated afresh
    #[arg(long)]
    keep: Option<PathBuf>,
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
            println!("{}", Puzzle { rating: rating::estimate(&puzzle), ..puzzle });
        }
    };
    for line in options.keep.map(fs::read_to_string).transpose()?.unwrap_or_default().lines() {
        admit(&mut quota, Puzzle::parse(line).with_context(|| format!("not a puzzle: {line}"))?);
    }
    let rng = &mut StdRng::seed_from_u64(options.seed);
    for game in 1..=options.games {
        let Some(rule) = quota.wanted_rule(rng) else { break };
        for puzzle in sieve::puzzles_in(&games::play(rule, rng), &quota) {
            admit(&mut quota, puzzle);
        }
        if game % 200 == 0 {
            eprintln!("after {game} games, {quota}");
        }
    }
    eprintln!("{quota}");
    Ok(())
}
