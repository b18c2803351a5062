//! The game that a command works on.

use std::{io, num::NonZeroUsize, path::PathBuf};

use anyhow::{Context, ensure};
use wuzi_core::{
    formats::{self, Assumed},
    game::Game,
    rules::{Rule, Size},
};

#[derive(clap::Args)]
pub struct Input {
    /// A Wuzi game or move text; - reads standard input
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
    pub fn read(&self) -> anyhow::Result<Game> {
        let assumed = Assumed { rule: self.rule, size: self.size };
        let opened = if self.path.as_os_str() == "-" {
            formats::read(io::stdin().lock(), assumed).context("standard input")?
        } else {
            formats::load(&self.path, assumed).with_context(|| self.path.display().to_string())?
        };
        ensure!(self.game.get() == 1, "There is no game {}: the input holds one game", self.game);
        Ok(opened.game)
    }
}
