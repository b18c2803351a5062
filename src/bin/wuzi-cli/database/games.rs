use std::fmt;

use serde::Serialize;
use wuzi_core::{
    game::{Game, Outcome},
    library::database::Sorting,
    message::printable,
    rules::Side,
};

use super::{Narrowing, Place};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Games {
    #[command(flatten)]
    narrowing: Narrowing,
    /// List no more than so many
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct List {
    total: usize,
    games: Vec<Heading>,
}

#[derive(Default, Serialize)]
struct Heading {
    black: Option<String>,
    white: Option<String>,
    date: Option<String>,
    event: Option<String>,
    winner: Option<Side>,
    drawn: bool,
    opening_name: Option<String>,
    length: usize,
}

pub fn run(arguments: &Games, output: Output) -> anyhow::Result<()> {
    let filter = arguments.narrowing.filter();
    output.print(&arguments.place.read(|database| {
        database.check(&filter)?;
        let ids =
            database.find(&filter, Sorting::Newest, 0..arguments.limit.unwrap_or(usize::MAX))?;
        let heading = |id| Ok(database.outline(id)?.game.map(Heading::of).unwrap_or_default());
        let games =
            ids.into_iter().map(heading).collect::<wuzi_core::library::database::Result<_>>()?;
        Ok(List { total: database.count(&filter)?, games })
    })?)
}

impl Heading {
    fn of(game: Game) -> Self {
        let [black, white] = Side::BOTH.map(|side| game.seats.player(side).label().map(Into::into));
        Self {
            black,
            white,
            winner: game.outcome().and_then(Outcome::winner),
            drawn: game.outcome().is_some_and(|outcome| outcome.winner().is_none()),
            opening_name: game.named_opening().map(|opening| opening.to_string()),
            length: game.position().moves().len(),
            date: game.date,
            event: game.event,
        }
    }
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for game in &self.games {
            let [date, black, white, opening, event] =
                [&game.date, &game.black, &game.white, &game.opening_name, &game.event]
                    .map(|text| printable(text.as_deref().unwrap_or("?")));
            let result = match game.winner {
                Some(Side::Black) => "1-0",
                Some(Side::White) => "0-1",
                None if game.drawn => "½-½",
                None => "*",
            };
            writeln!(f, "{date}\t{black}\t{white}\t{result}\t{opening}\t{event}")?;
        }
        writeln!(f, "Games: {}", self.total)
    }
}
