//! The commands on the database of games.

pub mod collections;
pub mod explore;
pub mod games;
pub mod import;

use std::path::PathBuf;

use anyhow::Context;
use wuzi_core::{
    library::database::{self, Database, Filter, Location, Scope, Who, typed_days},
    message::{Message, printable},
    rules::Side,
};

#[derive(clap::Args)]
pub struct Place {
    /// Use this file instead of your own database
    #[arg(long, value_name = "PATH")]
    database: Option<PathBuf>,
}

impl Place {
    fn change<T>(
        &self,
        work: impl FnMut(&mut Database) -> database::Result<T>,
    ) -> anyhow::Result<T> {
        Ok(self.location()?.with(&mut warn, work)?)
    }

    fn read<T>(&self, work: impl FnMut(&Database) -> database::Result<T>) -> anyhow::Result<T> {
        let location = self.location()?;
        location.read(&mut warn, work).with_context(|| location.file.display().to_string())
    }

    fn location(&self) -> anyhow::Result<Location> {
        Ok(match &self.database {
            // SQLite gives some relative names a meaning of their own.
            Some(file) => Location { file: std::path::absolute(file)?, own_folder: None },
            None => Location::in_data_folder(
                &dirs::data_dir().context("There is no home folder")?.join("wuzi"),
            ),
        })
    }
}

fn warn(warning: Message) {
    eprintln!("wuzi-cli: warning: {}", printable(&warning.to_string()));
}

/// What `games` and `explore` can both be narrowed by.
#[derive(clap::Args)]
pub struct Narrowing {
    /// Only the games of a player whose name has these words in it, or of two with “vs” between them
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// The colour that the player had
    #[arg(long, value_name = "black|white", value_parser = colour, requires = "player")]
    colour: Option<Side>,
    /// From this year, month or day on
    #[arg(long, value_name = "DATE", value_parser = |text: &str| date(text).map(|(first, _)| first))]
    since: Option<u32>,
    /// Up to this year, month or day
    #[arg(long, value_name = "DATE", value_parser = |text: &str| date(text).map(|(_, last)| last))]
    until: Option<u32>,
    /// Only the games of this collection
    #[arg(long, value_name = "NAME")]
    collection: Option<String>,
    /// Only your own games
    #[arg(long, conflicts_with_all = ["collection", "database"])]
    own: bool,
}

impl Narrowing {
    fn filter(&self) -> Filter {
        let wide = if self.own { Scope::Own } else { Scope::All };
        let [player, opponent] =
            Who::pair(self.player.as_deref().unwrap_or_default(), Who::matching);
        Filter {
            player,
            opponent,
            side: self.colour,
            since: self.since,
            until: self.until,
            scope: self.collection.clone().map_or(wide, Scope::Collection),
            ..Filter::default()
        }
    }
}

fn colour(text: &str) -> anyhow::Result<Side> {
    let is_it = |side: &Side| side.name().to_string().eq_ignore_ascii_case(text);
    Side::BOTH.into_iter().find(is_it).context("The colours are black and white")
}

fn date(text: &str) -> anyhow::Result<(u32, u32)> {
    Ok(typed_days(text).context("Write a date as 2024, 2024-05 or 2024-05-31")?.into_inner())
}
