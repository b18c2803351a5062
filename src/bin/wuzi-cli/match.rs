use std::{
    cmp::Ordering,
    fmt,
    fs::{self, File},
    io::Read,
    num::NonZeroUsize,
    ops::RangeFrom,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rand::{SeedableRng, rngs::StdRng};
use serde::Serialize;
use wuzi_core::{
    engine::{Engine, Level, Tally, balanced_opening},
    formats::{self, Assumed, Format},
    game::{Game, OpeningRule, Outcome, Seat},
    message::{Message, printable},
    opponents::{Contender, Played, deal, play_game},
    rules::{Position, Rule, Size},
};

use crate::output::Output;

const NAMES: [&str; 2] = ["A", "B"];
const MAX_OPENINGS_BYTES: u64 = 32 << 20;

#[derive(clap::Args)]
pub struct Match {
    /// A level's name, or the path of a Gomocup engine
    #[arg(value_parser = player)]
    a: Contender,
    /// The same; results are for A
    #[arg(value_parser = player)]
    b: Contender,
    #[arg(long, value_name = "N")]
    games: NonZeroUsize,
    /// The time for each move
    #[arg(long, value_name = "MS")]
    time: u32,
    /// One opening on each line, as move text; without it the engine makes balanced ones
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// How that file is encoded; by default UTF-8
    #[arg(long, value_name = "NAME", value_parser = formats::encoding_named, default_value = "utf-8", hide_default_value = true)]
    encoding: &'static formats::Encoding,
    /// Begin each game on an empty board, under free, balanced, swap, swap2, pro or long-pro
    #[arg(long, value_name = "RULE", conflicts_with = "openings")]
    opening_rule: Option<OpeningRule>,
    /// Write each game to a new file in this folder as soon as it ends
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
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

fn player(text: &str) -> anyhow::Result<Contender> {
    match text.parse::<Level>() {
        Ok(level) => Ok(Contender::Level(level)),
        Err(_) if Path::new(text).is_file() => Ok(Contender::Program(text.into())),
        Err(no_level) => anyhow::bail!("There is no such file. {no_level}"),
    }
}

pub fn run(arguments: &Match, output: Output) -> anyhow::Result<()> {
    let &Match { ref a, ref b, games, time, rule, size, seed, .. } = arguments;
    let read =
        |path: &PathBuf| read_openings(path, arguments).with_context(|| path.display().to_string());
    let openings = arguments.openings.as_ref().map(read).transpose()?.unwrap_or_default();
    let mut openings = openings.into_iter().cycle();
    let mut judge = Engine::new(1 << 20);
    let rng = &mut StdRng::seed_from_u64(seed);
    let time = Duration::from_millis(time.into());

    let mut folder = arguments.save.as_deref().map(GameFolder::new).transpose()?;

    let style = ProgressStyle::with_template("{bar:24} {pos}/{len}, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(games.get() as u64).with_style(style);
    bar.tick();
    let mut results = Results::default();
    for first_game in (0..games.get()).step_by(2) {
        let game = match arguments.opening_rule {
            Some(opening_rule) => {
                let mut game = Game::new(Position::new(rule, size));
                game.set_opening(opening_rule, [])?;
                deal(&mut game, rng)?;
                game
            }
            None => game_from(
                &openings.next().unwrap_or_else(|| balanced_opening(&mut judge, rule, size, rng)),
            )?,
        };
        let pair = [(Seat::First, [a, b]), (Seat::Second, [b, a])];
        for (seat_of_a, players) in pair.into_iter().take(games.get() - first_game) {
            let played = play_game(game.clone(), players, time, rng)?;
            if let Some(folder) = &mut folder {
                folder.keep(&played.game)?;
            }
            results.add(played, seat_of_a);
            bar.set_message(results.tally.to_string());
            bar.inc(1);
        }
    }
    bar.finish_and_clear();
    output.print(&results.scorecard())
}

fn game_from(opening: &Position) -> Result<Game, Message> {
    let mut start = opening.clone();
    while start.undo().is_some() {}
    let mut game = Game::new(start);
    opening.moves().iter().try_for_each(|&played| game.record(played))?;
    Ok(game)
}

/// A folder of numbered games, which never overwrites one.
struct GameFolder<'a> {
    folder: &'a Path,
    numbers: RangeFrom<u64>,
}

impl<'a> GameFolder<'a> {
    fn new(folder: &'a Path) -> anyhow::Result<Self> {
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        Ok(Self { folder, numbers: 1.. })
    }

    fn keep(&mut self, game: &Game) -> anyhow::Result<()> {
        let mut paths = self.numbers.by_ref().map(|n| self.folder.join(format!("{n:04}.json")));
        let path = paths.find(|path| !path.exists()).expect("some number is free");
        formats::save(game, &path, Format::Json).with_context(|| path.display().to_string())?;
        Ok(())
    }
}

/// As many of the file's openings as the match needs.
fn read_openings(path: &Path, arguments: &Match) -> anyhow::Result<Vec<Position>> {
    let mut bytes = Vec::new();
    let length = File::open(path)?.take(MAX_OPENINGS_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        length as u64 <= MAX_OPENINGS_BYTES,
        "The file is over {} MiB",
        MAX_OPENINGS_BYTES >> 20
    );
    let (text, ..) = arguments.encoding.decode(&bytes);
    let assumed = Assumed::terms(arguments.rule, arguments.size);
    let opening = |line: &str| {
        let position = formats::read(line.as_bytes(), assumed)?.game.position().clone();
        ensure!(position.to_move().is_some(), "The game is already over");
        Ok(position)
    };
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let lines = (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty());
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
    /// For whoever had the first seat in each game.
    opener: Tally,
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
struct Scorecard<'a> {
    #[serde(skip)]
    tally: &'a Tally,
    #[serde(skip)]
    opener: &'a Tally,
    wins: usize,
    losses: usize,
    draws: usize,
    score: f64,
    elo: Option<f64>,
    elo_error: Option<f64>,
    opener_score: f64,
    forfeits: &'a [Forfeit],
    mean_move_ms: [f64; 2],
    longest_move_ms: [f64; 2],
}

impl Results {
    fn add(&mut self, Played { game, times }: Played, seat_of_a: Seat) {
        let player = |seat| usize::from(seat != seat_of_a);
        let winner = game.outcome().and_then(Outcome::winner).map(|side| game.seats.seat(side));
        let result_for = |seat| match winner {
            Some(winner) if winner == seat => Ordering::Greater,
            Some(_) => Ordering::Less,
            None => Ordering::Equal,
        };
        self.tally.add(result_for(seat_of_a));
        self.opener.add(result_for(Seat::First));
        self.forfeits.extend(winner.zip(game.forfeit_reason()).map(|(winner, reason)| Forfeit {
            player: NAMES[1 - player(winner)],
            reason: reason.to_string(),
        }));
        for (seat, times) in [Seat::First, Seat::Second].into_iter().zip(times) {
            self.times[player(seat)].extend(times);
        }
    }

    fn scorecard(&self) -> Scorecard<'_> {
        let millis = |pick: fn(&[Duration]) -> Duration| {
            self.times.each_ref().map(|times| pick(times).as_micros() as f64 / 1000.0)
        };
        Scorecard {
            tally: &self.tally,
            opener: &self.opener,
            wins: self.tally.count(Ordering::Greater),
            losses: self.tally.count(Ordering::Less),
            draws: self.tally.count(Ordering::Equal),
            score: self.tally.score(),
            elo: self.tally.elo(),
            elo_error: self.tally.elo_error(),
            opener_score: self.opener.score(),
            forfeits: &self.forfeits,
            mean_move_ms: millis(|times| {
                times.iter().sum::<Duration>() / times.len().max(1) as u32
            }),
            longest_move_ms: millis(|times| times.iter().max().copied().unwrap_or_default()),
        }
    }
}

impl fmt::Display for Scorecard<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "A: {}", self.tally)?;
        writeln!(f, "The opener: {}", self.opener)?;
        for (index, name) in NAMES.into_iter().enumerate() {
            let (mean, longest) = (self.mean_move_ms[index], self.longest_move_ms[index]);
            writeln!(f, "{name} took {mean:.1} ms a move, and at most {longest:.1} ms")?;
        }
        self.forfeits.iter().try_for_each(|Forfeit { player, reason }| {
            writeln!(f, "{player} forfeited a game: {}", printable(reason))
        })
    }
}
