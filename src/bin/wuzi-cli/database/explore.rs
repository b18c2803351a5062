use std::fmt;

use serde::Serialize;
use wuzi_core::library::database::{Continuation, Outcomes};

use super::{Narrowing, Place};
use crate::{input::Input, output::Output};

#[derive(clap::Args)]
pub struct Explore {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    narrowing: Narrowing,
    #[command(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Table {
    rule: &'static str,
    size: u8,
    games: usize,
    moves: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    r#move: String,
    games: usize,
    black_wins: usize,
    white_wins: usize,
    draws: usize,
}

pub fn run(arguments: &Explore, output: Output) -> anyhow::Result<()> {
    let (game, filter) = (arguments.input.read()?, arguments.narrowing.filter());
    let found = arguments.place.read(|database| {
        database.check(&filter)?;
        database.explore(game.position(), &filter)
    })?;
    let row = |&Continuation { played, score }: &Continuation| {
        let Outcomes { games, black_wins, white_wins, draws } = score;
        Row { r#move: played.to_string(), games, black_wins, white_wins, draws }
    };
    output.print(&Table {
        rule: game.start().rule().id(),
        size: game.start().size().lines(),
        games: found.score.games,
        moves: found.moves.iter().map(row).collect(),
    })
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Games of {} on {size}×{size}: {}", self.rule, self.games, size = self.size)?;
        if !self.moves.is_empty() {
            writeln!(f, "Move    Games    Black    Draws    White")?;
        }
        self.moves.iter().try_for_each(|Row { r#move, games, black_wins, white_wins, draws }| {
            writeln!(f, "{move:<4} {games:>8} {black_wins:>8} {draws:>8} {white_wins:>8}")
        })
    }
}
