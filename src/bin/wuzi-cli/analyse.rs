use std::{
    fmt,
    num::{NonZeroU64, NonZeroUsize},
    sync::atomic::AtomicBool,
    time::Duration,
};

use anyhow::ensure;
use serde::Serialize;
use wuzi_core::engine::{Analysis, Engine, Limits, Line};

use crate::{input::Input, output::Output};

const DEFAULT_TIME: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Analyse {
    #[command(flatten)]
    input: Input,
    /// How long to search; 1000 unless --nodes is given
    #[arg(long, value_name = "MS")]
    time: Option<u64>,
    /// How many nodes to search; with one thread the result is the same on every machine
    #[arg(long, value_name = "N")]
    nodes: Option<NonZeroU64>,
    /// How many best lines to find
    #[arg(long, value_name = "K", default_value = "1")]
    lines: NonZeroUsize,
    /// The most threads to use
    #[arg(long, value_name = "T", default_value = "1")]
    threads: NonZeroUsize,
}

#[derive(Serialize)]
struct BestLines<'a> {
    depth: u32,
    nodes: u64,
    lines: Vec<BestLine<'a>>,
}

#[derive(Serialize)]
struct BestLine<'a> {
    #[serde(skip)]
    line: &'a Line,
    r#move: String,
    pv: Vec<String>,
    win_chance: f64,
    win_in: Option<i32>,
}

pub fn run(arguments: &Analyse, output: Output) -> anyhow::Result<()> {
    let game = arguments.input.read()?;
    let position = game.position();
    ensure!(position.to_move().is_some(), "The game is over, so there is no move to find");
    let default_time = arguments.nodes.is_none().then_some(DEFAULT_TIME);
    let limits = Limits {
        time: arguments.time.map(Duration::from_millis).or(default_time),
        nodes: arguments.nodes.map(u64::from),
        lines: arguments.lines.get(),
        threads: arguments.threads.get().min(Limits::max_threads()),
        ..Limits::default()
    };
    let Analysis { depth, nodes, lines } =
        Engine::fitting(&limits).analyse(position, &limits, &AtomicBool::new(false), &mut |_| {});
    output.print(&BestLines { depth, nodes, lines: lines.iter().map(BestLine::new).collect() })
}

impl<'a> BestLine<'a> {
    fn new(line: &'a Line) -> Self {
        Self {
            line,
            r#move: line.first().to_string(),
            pv: line.points().iter().map(ToString::to_string).collect(),
            win_chance: (line.win_chance() * 1e4).round() / 1e4,
            win_in: line.win_in(),
        }
    }
}

impl fmt::Display for BestLines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Depth {}, {} nodes, for the side to move", self.depth, self.nodes)?;
        if self.lines.is_empty() {
            writeln!(f, "Every free point is forbidden, so Black passes")?;
        }
        let mut numbered = (1..).zip(&self.lines);
        numbered.try_for_each(|(number, best)| writeln!(f, "{number}. {}", best.line))
    }
}
