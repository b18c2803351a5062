//! What `match` and `tournament` share: their players, conditions and openings.

use std::{
    fs::{self, File},
    io::Read,
    iter::Cycle,
    ops::RangeFrom,
    path::{Path, PathBuf},
    time::Duration,
    vec,
};

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rand::Rng;
use wuzi_core::{
    engine::{Build, Engine, Level, balanced_opening},
    formats::{self, Assumed, Format},
    game::{Game, OpeningRule},
    message::Message,
    opponents::{Contender, deal},
    rules::{Position, Rule, Size},
};

const MAX_OPENINGS_BYTES: u64 = 32 << 20;

#[derive(clap::Args)]
pub struct Conditions {
    /// The time for each move
    #[arg(long, value_name = "MS")]
    time: u32,
    /// One opening on each line, as move text; without it the engine makes balanced ones
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// How that file is encoded; by default UTF-8
    #[arg(long, value_name = "NAME", value_parser = formats::encoding_named, default_value = "utf-8", hide_default_value = true)]
    encoding: &'static formats::Encoding,
    /// Begin each game on an empty board, under free, balanced, swap, swap2, pro, long-pro, rif,
    /// yamaguchi, soosyrv-8 or taraguchi-10
    #[arg(long, value_name = "RULE", conflicts_with = "openings")]
    opening_rule: Option<OpeningRule>,
    /// Write each game to a new file in this folder as soon as it ends
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// freestyle, standard, renju or caro; a renju opening implies renju
    #[arg(long, default_value_t, default_value_ifs = OpeningRule::ALL.map(rule_implied_by))]
    pub rule: Rule,
    /// The board size, 5 to 22
    #[arg(long, default_value_t)]
    pub size: Size,
    /// Decides the engine's openings and the levels' choices
    #[arg(long, default_value_t = 0)]
    pub seed: u64,
}

fn rule_implied_by(opening: OpeningRule) -> (&'static str, &'static str, &'static str) {
    ("opening_rule", opening.id(), opening.usual_rule().id())
}

impl Conditions {
    pub fn move_time(&self) -> Duration {
        Duration::from_millis(self.time.into())
    }

    /// A game under them, before its first stone.
    pub fn blank_game(&self) -> Result<Game, Message> {
        let mut game = Game::new(Position::new(self.rule, self.size));
        game.set_opening(self.opening_rule.unwrap_or_default(), [])?;
        Ok(game)
    }

    /// For so many games between two players, who play each opening from both seats.
    pub fn openings(&self, games: usize) -> anyhow::Result<Openings<'_>> {
        let read = |path: &PathBuf| {
            read_openings(path, self, games.div_ceil(2)).with_context(|| path.display().to_string())
        };
        let given = self.openings.as_ref().map(read).transpose()?.unwrap_or_default();
        Ok(Openings {
            conditions: self,
            given: given.into_iter().cycle(),
            // So a seed gives the same openings in every release.
            judge: Engine::of(Build::LIGHT, 1 << 20),
        })
    }

    pub fn game_folder(&self) -> anyhow::Result<Option<GameFolder<'_>>> {
        self.save.as_deref().map(GameFolder::new).transpose()
    }
}

pub struct Openings<'a> {
    conditions: &'a Conditions,
    given: Cycle<vec::IntoIter<Position>>,
    judge: Engine,
}

impl Openings<'_> {
    /// A game for the players to take over.
    pub fn next(&mut self, rng: &mut impl Rng) -> Result<Game, Message> {
        let &Conditions { rule, size, opening_rule, .. } = self.conditions;
        if opening_rule.is_some() {
            let mut game = self.conditions.blank_game()?;
            return deal(&mut game, rng).map(|()| game);
        }
        let balanced = || balanced_opening(&mut self.judge, rule, size, rng);
        game_from(&self.given.next().unwrap_or_else(balanced))
    }
}

pub fn progress_bar(games: usize) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:24} {pos}/{len}, {eta} left  {wide_msg}")?;
    let bar = ProgressBar::new(games as u64).with_style(style);
    bar.tick();
    Ok(bar)
}

pub fn player(text: &str) -> anyhow::Result<Contender> {
    match text.parse::<Level>() {
        Ok(level) => Ok(Contender::Level(level)),
        Err(_) if Path::new(text).is_file() => Ok(Contender::program(text)),
        Err(no_level) => anyhow::bail!("There is no such file. {no_level}"),
    }
}

fn game_from(opening: &Position) -> Result<Game, Message> {
    let mut start = opening.clone();
    while start.undo().is_some() {}
    let mut game = Game::new(start);
    opening.moves().iter().try_for_each(|&played| game.record(played))?;
    Ok(game)
}

/// A folder of numbered games, which never overwrites one.
pub struct GameFolder<'a> {
    folder: &'a Path,
    numbers: RangeFrom<u64>,
}

impl<'a> GameFolder<'a> {
    fn new(folder: &'a Path) -> anyhow::Result<Self> {
        fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
        Ok(Self { folder, numbers: 1.. })
    }

    pub fn keep(&mut self, game: &Game) -> anyhow::Result<()> {
        let mut paths = self.numbers.by_ref().map(|n| self.folder.join(format!("{n:04}.json")));
        let path = paths.find(|path| !path.exists()).expect("some number is free");
        formats::save(game, &path, Format::Json).with_context(|| path.display().to_string())?;
        Ok(())
    }
}

/// As many of the file's openings as are wanted.
fn read_openings(
    path: &Path,
    conditions: &Conditions,
    wanted: usize,
) -> anyhow::Result<Vec<Position>> {
    let mut bytes = Vec::new();
    let length = File::open(path)?.take(MAX_OPENINGS_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(
        length as u64 <= MAX_OPENINGS_BYTES,
        "The file is over {} MiB",
        MAX_OPENINGS_BYTES >> 20
    );
    let (text, ..) = conditions.encoding.decode(&bytes);
    let assumed = Assumed::terms(conditions.rule, conditions.size);
    let opening = |line: &str| {
        let position = formats::read(line.as_bytes(), assumed)?.game.position().clone();
        ensure!(position.to_move().is_some(), "The game is already over");
        Ok(position)
    };
    let lines = text.lines().flat_map(|line| line.split('\r'));
    let lines = (1..).zip(lines).filter(|(_, line)| !line.trim().is_empty());
    let openings = lines
        .take(wanted)
        .map(|(number, line)| opening(line).with_context(|| format!("line {number}")))
        .collect::<anyhow::Result<Vec<_>>>()?;
    ensure!(!openings.is_empty(), "The file holds no opening");
    Ok(openings)
}
