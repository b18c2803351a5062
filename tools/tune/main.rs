//! Plays the engine's own games, prepares them for `tools/train`, and tunes the search by matches.
//! `docs/training.md` gives the steps.

mod chances;
mod export;
mod log;
mod losses;
mod random;
mod record;
mod sample;
mod selfplay;
mod spsa;
mod training;
mod variations;

use std::{array, fs, path::PathBuf, time::Duration};

use anyhow::{Context, Result, anyhow};
use clap::{Args, Parser};
use rand::rngs::StdRng;
use wuzi_core::{
    engine::{Build, Limits, SequentialTest, Tally, Verdict, internals::Network},
    rules::{Rule, Size},
};

use crate::{
    chances::Chances,
    export::write_samples,
    log::GameLog,
    losses::Losses,
    random::rng_for,
    record::{Record, results},
    selfplay::{Contestant, play_pair},
    spsa::Spsa,
    training::play_for_training,
};

/// Tunes the engine from its own games. A command that was stopped goes on if it is given again.
#[derive(Parser)]
enum Command {
    /// Plays games to train on, each from an opening of its own and with side lines
    Selfplay {
        #[command(flatten)]
        games: Games,
    },
    /// Plays two settings against each other
    Play {
        #[command(flatten)]
        games: Games,
        /// The second player's settings, on top of the first's
        #[arg(long, default_value = "")]
        against: String,
        /// Stop once it is clear whether the first player is LOW or HIGH Elo stronger
        #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true)]
        sprt: Option<SequentialTest>,
    },
    /// Tunes the numbers of the search
    Search {
        #[command(flatten)]
        games: Games,
        /// How far a net win moves each number at the start, in its steps
        #[arg(long, default_value_t = 0.02)]
        rate: f64,
        /// Tune only the numbers that have one of these in their names
        #[arg(long, value_delimiter = ',', default_value = "")]
        only: Vec<String>,
    },
    /// Writes the positions of games for `tools/train`
    Samples {
        folder: PathBuf,
        games: Vec<PathBuf>,
        /// Adds so many positions near each one, which only a teacher can judge
        #[arg(long, default_value_t = 0)]
        variations: usize,
    },
    /// Gives the engine's losses on the games that training holds out
    Losses {
        games: Vec<PathBuf>,
        /// Such as `weights=FILE` or `build=light`
        #[arg(long, default_value = "")]
        settings: String,
    },
    /// Fits the winning chance of a score to the results of games
    Chances { games: Vec<PathBuf> },
}

#[derive(Args)]
struct Games {
    /// The file that takes the games
    log: PathBuf,
    /// Such as `nodes=5000,weights=FILE,gap_base=500` or `millis=20,build=light`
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

fn main() -> Result<()> {
    match Command::parse() {
        Command::Selfplay { games } => self_play(&games),
        Command::Play { games, against, sprt } => play(&games, &against, sprt),
        Command::Search { games, rate, only } => tune_search(&games, rate, &only),
        Command::Samples { folder, games, variations } => {
            println!("{} samples", write_samples(&read_games(&games)?, variations, &folder)?);
            Ok(())
        }
        Command::Losses { games, settings } => {
            println!("{}", Losses::of(contestant(&settings)?.build.network, &read_games(&games)?));
            Ok(())
        }
        Command::Chances { games } => {
            read_games(&games).map(|games| println!("{}", Chances::fit(&games)))
        }
    }
}

fn contestant(settings: &str) -> Result<Contestant> {
    let mut contestant = Contestant::new(5000);
    for setting in settings.split(',').filter(|setting| !setting.is_empty()) {
        match setting.split_once('=').context("a setting is name=value")? {
            ("nodes", nodes) => contestant.limits = Limits::nodes(nodes.parse()?),
            ("millis", millis) => {
                let time = Some(Duration::from_millis(millis.parse()?));
                contestant.limits = Limits { time, ..Limits::default() };
            }
            ("weights", path) => contestant.build.network = Some(read_network(path)?),
            ("build", "light") => contestant.build = Build::LIGHT,
            (name, value) => contestant.set(name, value.parse()?).context("no such setting")?,
        }
    }
    Ok(contestant)
}

fn read_network(path: &str) -> Result<Network> {
    let bytes = fs::read(path).context(path.to_owned())?;
    // Aligned as the built-in weights are.
    let room = vec![0; bytes.len() + 128].leak();
    let start = room.as_ptr().align_offset(128);
    let copy = &mut room[start..][..bytes.len()];
    copy.copy_from_slice(&bytes);
    Network::from_bytes(copy).with_context(|| format!("{path} is no network of this version"))
}

fn self_play(games: &Games) -> Result<()> {
    let (mut log, player) = (GameLog::open(&games.log)?, contestant(&games.settings)?);
    for (board, mut rng) in games.schedule() {
        log.next_pair(|| array::from_fn(|_| play_for_training(&player, board, &mut rng)))?;
    }
    Ok(())
}

fn play(games: &Games, against: &str, sprt: Option<SequentialTest>) -> Result<()> {
    let first = contestant(&games.settings)?;
    let second = contestant(&format!("{},{against}", games.settings))?;
    let (mut log, mut tally) = (GameLog::open(&games.log)?, Tally::default());
    for (board, mut rng) in games.schedule() {
        let pair = log.next_pair(|| play_pair([&first, &second], board, &mut rng))?;
        results(&pair).into_iter().for_each(|result| tally.add(result));
        if sprt.is_some_and(|test| test.verdict(&tally) != Verdict::Undecided) {
            break;
        }
    }
    println!("{tally}");
    sprt.inspect(|test| println!("The sequential test: {}", test.verdict(&tally)));
    Ok(())
}

fn tune_search(games: &Games, rate: f64, only: &[String]) -> Result<()> {
    let (mut log, mut spsa) =
        (GameLog::open(&games.log)?, Spsa::new(contestant(&games.settings)?, only));
    for (pair, (board, mut rng)) in (1..).zip(games.schedule()) {
        let rate = rate * (1.0 - 0.8 * pair as f64 / games.pairs as f64);
        spsa.step(rate, &mut rng, |nudged, rng| log.next_pair(|| play_pair(nudged, board, rng)))?;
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

#[cfg(test)]
mod tests;
