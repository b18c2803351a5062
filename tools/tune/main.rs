//! Tunes the engine from its own games: the evaluation by gradient descent, and the search by
//! matches. `docs/engine.md` gives the steps.

mod chances;
mod log;
mod model;
mod random;
mod record;
mod sample;
mod selfplay;
mod spsa;
mod trainer;

use std::{fs, path::PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::{Args, Parser};
use rand::rngs::StdRng;
use wuzi_core::{
    engine::Tally,
    formats::save_bytes,
    rules::{Rule, Size},
};

use crate::{
    chances::Chances,
    log::GameLog,
    random::rng_for,
    record::{Record, results},
    selfplay::{Contestant, play_pair},
    spsa::Spsa,
    trainer::Trainer,
};

/// Tunes the engine from its own games. A command that was stopped goes on if it is given again.
#[derive(Parser)]
enum Command {
    /// Plays two settings against each other
    Play {
        #[command(flatten)]
        games: Games,
        /// The second player's settings, on top of the first's
        #[arg(long, default_value = "")]
        against: String,
        /// The chance of a plausible move instead of the best one
        #[arg(long, default_value_t = 0.0)]
        straying: f64,
    },
    /// Tunes the numbers of the search
    Search {
        #[command(flatten)]
        games: Games,
        /// How far a net win moves each number at the start, in its steps
        #[arg(long, default_value_t = 0.02)]
        rate: f64,
    },
    /// Fits the evaluation to games
    Fit(Fit),
    /// Fits the winning chance of a score to the results of games without stray moves
    Chances { games: Vec<PathBuf> },
}

#[derive(Args)]
struct Games {
    /// The file that takes the games
    log: PathBuf,
    /// Such as `nodes=5000,weights=FILE,gap_base=500`
    #[arg(long, default_value = "")]
    settings: String,
    #[arg(long)]
    pairs: usize,
    /// The rules to play in turn
    #[arg(long, value_delimiter = ',', default_value = "freestyle,renju")]
    rules: Vec<Rule>,
    /// The sizes to play each rule on in turn
    #[arg(long, value_delimiter = ',', default_value = "15")]
    sizes: Vec<Size>,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Games {
    /// The rule and size of each pair, and its random numbers.
    fn schedule(&self) -> impl Iterator<Item = ((Rule, Size), StdRng)> {
        let boards =
            self.sizes.iter().flat_map(|&size| self.rules.iter().map(move |&rule| (rule, size)));
        boards.cycle().zip((0..self.pairs).map(|pair| rng_for(self.seed, pair)))
    }
}

#[derive(Args)]
struct Fit {
    /// The weights file to write
    output: PathBuf,
    games: Vec<PathBuf>,
    /// The weights to start from
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    epochs: u16,
    /// The first learning rate, which falls to nothing
    #[arg(long, default_value_t = 0.004)]
    rate: f32,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Play { games, against, straying } => play(&games, &against, straying),
        Command::Search { games, rate } => tune_search(&games, rate),
        Command::Fit(options) => fit(&options),
        Command::Chances { games } => {
            read_games(&games).map(|games| println!("{}", Chances::fit(&games)))
        }
    }
}

fn contestant(settings: &str) -> Result<Contestant> {
    let mut contestant = Contestant::new(5000);
    for setting in settings.split(',').filter(|setting| !setting.is_empty()) {
        match setting.split_once('=').context("a setting is name=value")? {
            ("nodes", nodes) => contestant.nodes = nodes.parse()?,
            ("weights", path) => contestant.set_weights(&fs::read(path)?).context("bad weights")?,
            (name, value) => contestant.set(name, value.parse()?).context("no such setting")?,
        }
    }
    Ok(contestant)
}

fn play(games: &Games, against: &str, straying: f64) -> Result<()> {
    let first = contestant(&games.settings)?;
    let second = contestant(&format!("{},{against}", games.settings))?;
    let (mut log, mut tally) = (GameLog::open(&games.log)?, Tally::default());
    for (board, mut rng) in games.schedule() {
        let pair = log.next_pair(|| play_pair([&first, &second], board, straying, &mut rng))?;
        results(&pair).into_iter().for_each(|result| tally.add(result));
    }
    println!("{tally}");
    Ok(())
}

fn tune_search(games: &Games, rate: f64) -> Result<()> {
    let (mut log, mut spsa) = (GameLog::open(&games.log)?, Spsa::new(contestant(&games.settings)?));
    for (pair, (board, mut rng)) in (1..).zip(games.schedule()) {
        let rate = rate * (1.0 - 0.8 * pair as f64 / games.pairs as f64);
        spsa.step(rate, &mut rng, |nudged, rng| {
            log.next_pair(|| play_pair(nudged, board, 0.0, rng))
        })?;
        if pair % 500 == 0 || pair == games.pairs {
            println!("{pair}: {}", spsa.settings());
        }
    }
    Ok(())
}

fn read_games(paths: &[PathBuf]) -> Result<Vec<Record>> {
    let mut records = Vec::new();
    for path in paths {
        for line in fs::read_to_string(path)?.lines() {
            records.push(line.parse::<Record>().map_err(|error| anyhow!(error))?);
        }
    }
    Ok(records)
}

fn fit(options: &Fit) -> Result<()> {
    let records = read_games(&options.games)?;
    let start = options.from.as_ref().map(fs::read).transpose()?;
    let mut trainer =
        Trainer::new(&records, start.as_deref(), options.seed).context("bad weights")?;
    println!("{} games, {} positions", records.len(), trainer.positions());
    let rate = |epoch| options.rate * (1.0 - f32::from(epoch) / f32::from(options.epochs));
    let checkpoint = options.output.with_added_extension("checkpoint");
    if checkpoint.exists() {
        trainer.resume(serde_json::from_slice(&fs::read(&checkpoint)?)?);
    }
    for epoch in trainer.checkpoint().epochs..options.epochs {
        let [fitted, held_out] = trainer.epoch([rate(epoch), rate(epoch + 1)]);
        println!("fitted {fitted:.5?}, held out {held_out:.5?}");
        save_bytes(&serde_json::to_vec(trainer.checkpoint())?, &checkpoint)?;
    }
    save_bytes(&trainer.weights(), &options.output)?;
    Ok(fs::remove_file(checkpoint)?)
}

#[cfg(test)]
mod tests;
