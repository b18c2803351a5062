//! The game that a command works on.

use std::{io, num::NonZeroUsize, path::PathBuf};

use anyhow::Context;
use wuzi_core::{
    formats::{Assumed, Collection, Opened},
    game::Game,
    message::printable,
    rules::{Rule, Size},
};

#[derive(clap::Args)]
pub struct Input {
    /// A game as JSON, SGF, PSQ, RenLib .lib or .pos, or move text; - reads standard input
    #[arg(value_name = "INPUT")]
    path: PathBuf,
    /// The rule, if the input does not say: freestyle (the default), standard, renju or caro
    #[arg(long)]
    rule: Option<Rule>,
    /// The board size, if the input does not say: 5 to 22, by default 15
    #[arg(long)]
    size: Option<Size>,
    /// Which game of the input to take
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
}

impl Input {
    /// Any warnings go to standard error.
    pub fn read(&self) -> anyhow::Result<Game> {
        let Opened { game, warnings } = self.open()?;
        for warning in warnings {
            eprintln!("wuzi-cli: warning: {}", printable(&warning.to_string()));
        }
        Ok(game)
    }

    pub fn open(&self) -> anyhow::Result<Opened> {
        let assumed = Assumed { rule: self.rule, size: self.size };
        let (collection, name) = if self.path.as_os_str() == "-" {
            (Collection::read(io::stdin().lock(), None, assumed), "standard input".to_owned())
        } else {
            (Collection::load(&self.path, assumed), self.path.display().to_string())
        };
        collection.and_then(|collection| collection.game(self.game.get() - 1)).context(name)
    }
}
