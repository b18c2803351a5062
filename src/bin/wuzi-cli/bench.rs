use std::{fmt, sync::atomic::AtomicBool, time::Instant};

use serde::Serialize;
use wuzi_core::{
    engine::{Engine, Limits},
    message::Message,
    rules::{Position, Rule},
};

use crate::output::Output;

const DEPTH: u32 = 15;
const TABLE_BYTES: usize = 16 << 20;

/// Even positions from the engine's own games.
const POSITIONS: [(Rule, &str, &str); 8] = [
    (Rule::Freestyle, "15", "l5 n5 o4 m4 l3 l6"),
    (
        Rule::Freestyle,
        "15",
        "c5 b6 a6 d5 d6 e7 d7 d8 f6 e6 e8 c6 e4 f7 g8 e9 c7 e5 h8 g9 f9 h7 i8 f8",
    ),
    (Rule::Freestyle, "20", "k10 k9 l14 n10 k14 l9 j9 l11 l10 k11 j10 i10"),
    (Rule::Standard, "15", "a5 b5 a1 b4 c3 b1 b3 e3 e6 d4 c5 d5 e4 d6 d7"),
    (Rule::Renju, "15", "o15 l15 m14 l13 j13 l12 l11"),
    (Rule::Renju, "15", "n3 o4 i2 k5 k7 l6 l5 k4 j4 m4 k3 l4 n4 m3 n2 n5"),
    (Rule::Renju, "15", "h2 g1 f2 j3 f1 g3 g4 h5 f5 f4 g6 h7 h6 h3 i3 i6 j5 j7 g7 g8 i5 f8 h8"),
    (Rule::Caro, "15", "o4 n4 m7 o7 o6 n6 l7 n5 n7 k5 m5"),
];

#[derive(Serialize)]
struct Benchmark {
    /// The same on every machine, so it changes only when the search does.
    nodes: u64,
    nodes_per_second: u64,
}

pub fn run(output: Output) -> anyhow::Result<()> {
    let limits = Limits { depth: Some(DEPTH), ..Limits::default() };
    let start = Instant::now();
    let mut nodes = 0;
    for (rule, size, moves) in POSITIONS {
        let mut position = Position::new(rule, size.parse()?);
        for played in moves.split(' ') {
            position.play(played.parse()?).map_err(Message::from)?;
        }
        let mut engine = Engine::new(TABLE_BYTES);
        nodes += engine.analyse(&position, &limits, &AtomicBool::new(false), &mut |_| {}).nodes;
    }
    let nodes_per_second = (nodes as f64 / start.elapsed().as_secs_f64()) as u64;
    output.print(&Benchmark { nodes, nodes_per_second })
}

impl fmt::Display for Benchmark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} nodes\n{} nodes a second", self.nodes, self.nodes_per_second)
    }
}
