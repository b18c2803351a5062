//! What the engine makes of one position.

use std::{sync::atomic::AtomicBool, time::Duration};

use crate::{
    engine::{Build, Engine, Limits},
    game::Judgement,
    rules::{Move, Point, Position, Status},
};

/// An estimate never reads as a proof.
const LEAST_DOUBT: f64 = 0.001;
/// For each stretch of a proved line that the search left unfinished.
const NODES_TO_FINISH: u64 = 30_000;

#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// On every core.
    Time(Duration),
    /// The same on every machine.
    Nodes(u64),
}

impl Effort {
    fn limits(self, share: f64) -> Limits {
        match self {
            Self::Time(time) => Limits {
                time: Some(Duration::try_from_secs_f64(time.as_secs_f64() * share).unwrap_or(time)),
                threads: Limits::max_threads(),
                ..Limits::default()
            },
            Self::Nodes(nodes) => Limits::nodes((nodes as f64 * share) as u64),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Opinion {
    pub best: Move,
    /// For the side to move. It is 0 or 1 only if that is proved.
    pub chance: f64,
    /// The play to the end, if the result is proved.
    pub line: Vec<Point>,
    is_over: bool,
}

impl Opinion {
    pub fn before(judged: &Judgement) -> Self {
        let line = judged.win_before.clone();
        Self { best: judged.best, chance: judged.best_chance, line, is_over: false }
    }

    fn of_end(chance: f64) -> Self {
        Self { best: Move::Pass, chance, line: Vec::new(), is_over: true }
    }

    pub fn is_won(&self) -> bool {
        self.chance == 1.0
    }

    pub fn is_lost(&self) -> bool {
        self.chance == 0.0
    }

    pub fn is_settled(&self) -> bool {
        self.is_over || self.is_won() || self.is_lost()
    }

    /// If this is lost: the position before it, which `played` wins.
    pub fn as_win_by(&self, played: Move) -> Option<Self> {
        let first = played.point().filter(|_| self.is_lost())?;
        let line = [&[first], &self.line[..]].concat();
        Some(Self { best: played, chance: 1.0, line, is_over: false })
    }
}

pub struct Searcher<'a> {
    engine: Engine,
    effort: Effort,
    stop: &'a AtomicBool,
    spent: f64,
}

impl<'a> Searcher<'a> {
    pub fn new(effort: Effort, stop: &'a AtomicBool) -> Self {
        // One table serves all positions, since each is close to the last.
        Self {
            engine: Engine::fitting(Build::full(), &effort.limits(4.0)),
            effort,
            stop,
            spent: 0.0,
        }
    }

    /// In units of the effort. A search that ends in a proof ends early, and counts as free.
    pub fn spent(&self) -> f64 {
        self.spent
    }

    pub fn opinion(&mut self, position: &Position, share: f64) -> Opinion {
        match position.status() {
            Status::Five { .. } => return Opinion::of_end(0.0),
            Status::BlackFouled { .. } => return Opinion::of_end(1.0),
            Status::Full => return Opinion::of_end(0.5),
            Status::ToMove(_) => {}
        }
        let limits = self.effort.limits(share);
        let analysis = self.engine.analyse(position, &limits, self.stop, &mut |_| {});
        let Some(line) = analysis.lines.first() else { return self.of_pass(position, share) };
        let best = Move::Place(line.first());
        if line.win_in().is_some() {
            let played_out = self.finish(position.clone(), line.points());
            return Opinion { best, chance: line.win_chance(), line: played_out, is_over: false };
        }
        self.spent += share;
        let chance = line.win_chance().clamp(LEAST_DOUBT, 1.0 - LEAST_DOUBT);
        Opinion { best, chance, line: Vec::new(), is_over: false }
    }

    /// Black has no legal point, and White always has one.
    fn of_pass(&mut self, position: &Position, share: f64) -> Opinion {
        let mut next = position.clone();
        next.play(Move::Pass).expect("the game goes on");
        let chance = 1.0 - self.opinion(&next, share).chance;
        Opinion { best: Move::Pass, chance, line: Vec::new(), is_over: false }
    }

    /// Plays a proved line on to the end of the game, as far as a short search keeps the proof.
    fn finish(&mut self, mut position: Position, known: &[Point]) -> Vec<Point> {
        let (mut line, mut stretch) = (Vec::new(), known.to_vec());
        while !stretch.is_empty() {
            line.extend(stretch.iter().take_while(|&&p| position.play(Move::Place(p)).is_ok()));
            let limits = Limits::nodes(NODES_TO_FINISH);
            let analysis = self.engine.analyse(&position, &limits, self.stop, &mut |_| {});
            let proved = analysis.lines.first().filter(|line| line.win_in().is_some());
            stretch = proved.map_or(Vec::new(), |line| line.points().to_vec());
        }
        line
    }
}
