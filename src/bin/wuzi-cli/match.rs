use std::{
    cmp::Ordering,
    fmt,
    fs::File,
    io::Read,
    num::NonZeroUsize,
    path::{self, Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rand::{SeedableRng, rngs::StdRng};
use serde::Serialize;
use wuzi_core::{
    engine::{Engine, Level, Tally, balanced_opening},
    formats::{self, Assumed},
    message::printable,
    protocol::{Played, Player, play_game},
    rules::{Position, Rule, Side, Size},
};

use crate::output::Output;

const NAMES: [&str; 2] = ["A", "B"];
const MAX_OPENINGS_BYTES: u64 = 32 << 20;

#[derive(clap::Args)]
pub struct Arguments {
    /// A level's name, or the path of a Gomocup engine
    #[arg(value_parser = player)]
    a: Player,
    /// The same; results are for A
    #[arg(value_parser = player)]
    b: Player,
    #[arg(long, value_name = "N")]
    games: NonZeroUsize,
    /// The time for each move
    #[arg(long, value_name = "MS")]
    time: u32,
    /// One opening on each line, as move text; without it the engine makes balanced ones
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// freestyle, standard, renju or caro
    #[arg(long, default_value_t)]
    rule: Rule,
    /// The board size, 5 to 22
    #[arg(long, default_value_t)]
    size: Size,
    /// Decides the engine's openings and the levels' choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

fn player(text: &str) -> anyhow::Result<Player> {
    match text.parse::<Level>() {
        Ok(level) => Ok(Player::Level(level)),
        // Absolute, or a bare file name would be looked for on the search path.
        Err(_) if Path::new(text).is_file() => Ok(Player::Program(path::absolute(text)?)),
        Err(no_level) => anyhow::bail!("There is no such file. {no_level}"),
    }
}

pub fn run(arguments: &Arguments, output: Output) -> anyhow::Result<()> {
    let &Arguments { ref a, ref b, games, time, rule, size, seed, .. } = arguments;
    let read =
        |path: &PathBuf| read_openings(path, arguments).with_context(|| path.display().to_string());
    let openings = arguments.openings.as_ref().map(read).transpose()?.unwrap_or_default();
    let mut openings = openings.into_iter().cycle();
    let mut judge = Engine::new(1 << 20);
    let rng = &mut StdRng::seed_from_u64(seed);
    let time = Duration::from_millis(time.into());

    let style = ProgressStyle::with_template("{bar:24} {pos}/{len}, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(games.get() as u64).with_style(style);
    bar.tick();
    let mut results = Results::default();
    for first_game in (0..games.get()).step_by(2) {
        let opening =
            openings.next().unwrap_or_else(|| balanced_opening(&mut judge, rule, size, rng));
        let pair = [(Side::Black, [a, b]), (Side::White, [b, a])];
        for (side_of_a, players) in pair.into_iter().take(games.get() - first_game) {
            results.add(play_game(opening.clone(), players, time, rng)?, side_of_a);
            bar.set_message(results.tally.to_string());
            bar.inc(1);
        }
    }
    bar.finish_and_clear();
    output.print(&results.report())
}

/// As many of the file's openings as the match needs.
fn read_openings(path: &Path, arguments: &Arguments) -> anyhow::Result<Vec<Position>> {
    let mut text = String::new();
    let length = File::open(path)?.take(MAX_OPENINGS_BYTES + 1).read_to_string(&mut text)?;
    ensure!(
        length as u64 <= MAX_OPENINGS_BYTES,
        "The file is over {} MiB",
        MAX_OPENINGS_BYTES >> 20
    );
    let assumed = Assumed { rule: Some(arguments.rule), size: Some(arguments.size) };
    let opening = |line: &str| {
        let position = formats::read(line.as_bytes(), assumed)?.game.position().clone();
        ensure!(position.to_move().is_some(), "The game is already over");
        Ok(position)
    };
    let lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let openings = lines
        .take(arguments.games.get().div_ceil(2))
        .map(|(number, line)| opening(line).with_context(|| format!("line {number}")))
        .collect::<anyhow::Result<Vec<_>>>()?;
    ensure!(!openings.is_empty(), "The file holds no opening");
    Ok(openings)
}

#[derive(Default)]
struct Results {
    tally: Tally,
    forfeits: Vec<Forfeit>,
    /// A's moves, then B's.
    times: [Vec<Duration>; 2],
}

#[derive(Serialize)]
struct Forfeit {
    player: &'static str,
    reason: String,
}

#[derive(Serialize)]
struct Report<'a> {
    #[serde(skip)]
    tally: &'a Tally,
    wins: usize,
    losses: usize,
    draws: usize,
    score: f64,
    elo: Option<f64>,
    elo_error: Option<f64>,
    forfeits: &'a [Forfeit],
    mean_move_ms: [f64; 2],
    longest_move_ms: [f64; 2],
}

impl Results {
    fn add(&mut self, played: Played, side_of_a: Side) {
        let player = |side| usize::from(side != side_of_a);
        let for_a = |winner| if winner == side_of_a { Ordering::Greater } else { Ordering::Less };
        self.tally.add(played.winner().map_or(Ordering::Equal, for_a));
        self.forfeits.extend(played.forfeit.map(|forfeit| Forfeit {
            player: NAMES[player(forfeit.side)],
            reason: forfeit.reason.to_string(),
        }));
        for (side, times) in Side::BOTH.into_iter().zip(played.times) {
            self.times[player(side)].extend(times);
        }
    }

    fn report(&self) -> Report<'_> {
        let millis = |pick: fn(&[Duration]) -> Duration| {
            self.times.each_ref().map(|times| pick(times).as_micros() as f64 / 1000.0)
        };
        Report {
            tally: &self.tally,
            wins: self.tally.count(Ordering::Greater),
            losses: self.tally.count(Ordering::Less),
            draws: self.tally.count(Ordering::Equal),
            score: self.tally.score(),
            elo: self.tally.elo(),
            elo_error: self.tally.elo_error(),
            forfeits: &self.forfeits,
            mean_move_ms: millis(|times| {
                times.iter().sum::<Duration>() / times.len().max(1) as u32
            }),
            longest_move_ms: millis(|times| times.iter().max().copied().unwrap_or_default()),
        }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "A: {}", self.tally)?;
        for (index, name) in NAMES.into_iter().enumerate() {
            let (mean, longest) = (self.mean_move_ms[index], self.longest_move_ms[index]);
            writeln!(f, "{name} took {mean:.1} ms a move, and at most {longest:.1} ms")?;
        }
        self.forfeits.iter().try_for_each(|Forfeit { player, reason }| {
            writeln!(f, "{player} forfeited a game: {}", printable(reason))
        })
    }
}
