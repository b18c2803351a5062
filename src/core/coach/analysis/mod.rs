//! What a player can ask about one position, and the answers.

mod external;

use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use crate::{
    engine::{Analysis, Build, Engine, Limits, Line, Threats, percent},
    game::Proved,
    message,
    message::Message,
    rules::{Point, Position},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Query {
    #[default]
    Best,
    Defences,
    Win(Threats),
    Even,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Inquiry {
    pub position: Position,
    pub query: Query,
    pub lines: usize,
    /// The first moves to leave out.
    pub excluded: Vec<Point>,
    /// Another engine, to find the best moves in place of Wuzi's own.
    pub analyser: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    pub depth: u32,
    pub nodes: u64,
    pub elapsed: Duration,
    /// The best first. In a search for defences there is one for every move.
    pub lines: Vec<Suggestion>,
    /// Why there are no lines, or what another engine last said.
    pub remark: Option<Message>,
}

/// A move and the play that is expected to follow it.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    /// There is at least one.
    pub points: Vec<Point>,
    /// For the side to move. Not every engine tells it.
    pub chance: Option<f64>,
    /// In plies, negative for a loss.
    pub win_in: Option<i32>,
}

/// What a move comes to, as a player is told it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    Percent(u8),
    /// Each counts the winner's moves.
    WonIn(u32),
    LostIn(u32),
}

impl Query {
    pub const ALL: [Self; 5] = [
        Self::Best,
        Self::Defences,
        Self::Win(Threats::Fours),
        Self::Win(Threats::ThreesAndFours),
        Self::Even,
    ];

    pub fn id(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Defences => "defences",
            Self::Win(Threats::Fours) => "fours",
            Self::Win(Threats::ThreesAndFours) => "threats",
            Self::Even => "even",
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Best => message!("Best Moves"),
            Self::Defences => message!("Every Defence"),
            Self::Win(Threats::Fours) => message!("Win by Fours"),
            Self::Win(Threats::ThreesAndFours) => message!("Win by Threes and Fours"),
            Self::Even => message!("Most Even Move"),
        }
    }

    /// A search for a win tries every threat.
    pub fn can_exclude(self) -> bool {
        !matches!(self, Self::Win(_))
    }
}

impl Suggestion {
    pub fn first(&self) -> Point {
        self.points[0]
    }

    pub fn worth(&self) -> Option<Worth> {
        let Some(plies) = self.win_in else { return self.chance.map(percent).map(Worth::Percent) };
        let moves = plies.unsigned_abs().div_ceil(2);
        Some(if plies > 0 { Worth::WonIn(moves) } else { Worth::LostIn(moves) })
    }

    /// How many moves the opponent needs, if it is proved to lose.
    pub fn lost_in(&self) -> Option<u32> {
        if let Some(Worth::LostIn(moves)) = self.worth() { Some(moves) } else { None }
    }
}

impl From<&Line> for Suggestion {
    fn from(line: &Line) -> Self {
        Self {
            points: line.points().to_vec(),
            chance: Some(line.win_chance()),
            win_in: line.win_in(),
        }
    }
}

impl Inquiry {
    /// Runs until it is stopped, or has nothing more to find.
    pub fn run(&self, stop: &AtomicBool, report: &mut dyn FnMut(Findings)) -> Findings {
        if let Some(path) = self.analyser.as_ref().filter(|_| self.query == Query::Best) {
            return external::analyse(path, self, stop, report);
        }
        let (position, start) = (&self.position, Instant::now());
        // One core is left to the window, and to an opponent that may be thinking.
        let threads = (Limits::max_threads() - 1).max(1);
        let allowed = || position.legal_points().filter(|at| !self.excluded.contains(at)).collect();
        let only = (!self.excluded.is_empty()).then(allowed);
        let limits =
            Limits { lines: self.lines, threads, only, seeks_shortest: true, ..Limits::default() };
        let findings = |analysis: &Analysis| Findings {
            depth: analysis.depth,
            nodes: analysis.nodes,
            elapsed: start.elapsed(),
            lines: analysis.lines.iter().map(Suggestion::from).collect(),
            remark: None,
        };
        let (mut engine, report) =
            (Engine::fitting(Build::full(), &limits), &mut |it: &Analysis| report(findings(it)));
        let found = findings(&match self.query {
            Query::Best => engine.analyse(position, &limits, stop, report),
            Query::Defences => engine.try_every_move(position, &limits, stop, report),
            Query::Even => engine.find_even_moves(position, &limits, stop, report),
            Query::Win(threats) => engine.solve_until(position, threats, u64::MAX, stop),
        });
        let remark = match self.query {
            _ if !found.lines.is_empty() || stop.load(Relaxed) => None,
            Query::Win(_) => Some(message!("No such win was found")),
            _ => Some(message!("No move is left to search")),
        };
        Findings { remark, ..found }
    }

    /// What Wuzi's own findings prove about the position. It is lost only if every move was tried.
    pub fn proof(&self, findings: &Findings) -> Option<Proved> {
        let is_own = self.analyser.is_none() || self.query != Query::Best;
        let best = findings.lines.first().filter(|_| is_own && self.query != Query::Even)?;
        let win_in = best.win_in.filter(|&plies| plies > 0 || self.excluded.is_empty())?;
        Some(Proved { win_in, line: best.points.clone() })
    }
}
