use std::{
    fmt,
    num::{NonZeroU64, NonZeroUsize},
    sync::atomic::AtomicBool,
    time::Duration,
};

use anyhow::{Context, ensure};
use serde::Serialize;
use wuzi_core::{
    engine::{Analysis, Build, Engine, Limits, Line},
    message::Message,
    rules::{Illegal, Point},
};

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
    /// Moves to leave out, such as h8,i9
    #[arg(long, value_name = "POINTS", value_delimiter = ',', value_parser = |name: &str| name.trim().parse::<Point>())]
    exclude: Vec<Point>,
    /// Try every point, and list those that are not proved to lose
    #[arg(long)]
    defences: bool,
}

#[derive(Serialize)]
struct BestLines<'a> {
    depth: u32,
    nodes: u64,
    lines: Vec<BestLine<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    defences: Option<Vec<String>>,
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
    if let Some(&point) = arguments.exclude.iter().find(|&&at| !position.size().contains(at)) {
        return Err(Message::from(Illegal::OffBoard(point, position.size()))).context("--exclude");
    }
    let allowed: Vec<_> =
        position.legal_points().filter(|at| !arguments.exclude.contains(at)).collect();
    let only = (!arguments.exclude.is_empty()).then_some(allowed);
    ensure!(only != Some(Vec::new()), "--exclude leaves no move to search");
    let default_time = arguments.nodes.is_none().then_some(DEFAULT_TIME);
    let limits = Limits {
        time: arguments.time.map(Duration::from_millis).or(default_time),
        nodes: arguments.nodes.map(u64::from),
        lines: arguments.lines.get(),
        threads: arguments.threads.get().min(Limits::max_threads()),
        only,
        seeks_shortest: true,
        ..Limits::default()
    };
    let search = if arguments.defences { Engine::try_every_move } else { Engine::analyse };
    let Analysis { depth, nodes, lines } = search(
        &mut Engine::fitting(Build::full(), &limits),
        position,
        &limits,
        &AtomicBool::new(false),
        &mut |_| {},
    );
    let holding = lines.iter().filter(|line| line.win_in().is_none_or(|plies| plies > 0));
    let defences =
        arguments.defences.then(|| holding.map(|line| line.first().to_string()).collect());
    let lines = lines.iter().take(limits.lines).map(BestLine::new).collect();
    output.print(&BestLines { depth, nodes, lines, defences })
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
        numbered.try_for_each(|(number, best)| writeln!(f, "{number}. {}", best.line))?;
        match self.defences.as_deref() {
            Some([]) => writeln!(f, "Every move loses"),
            Some(points) => writeln!(f, "Not proved to lose: {}", points.join(" ")),
            None => Ok(()),
        }
    }
}
