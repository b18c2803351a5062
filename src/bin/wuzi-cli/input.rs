//! The game that a command works on.

use std::{
    fs::{self, File, Metadata},
    io,
    num::NonZeroUsize,
    os::{fd::AsFd, unix::fs::MetadataExt},
    path::{Path, PathBuf},
};

use anyhow::Context;
use wuzi_core::{
    formats::{Assumed, Collection, Encoding, Opened, encoding_named},
    game::Game,
    message::printable,
    rules::{Rule, Size},
};

#[derive(clap::Args)]
pub struct Input {
    /// A game as JSON, SGF, PSQ, RenLib .lib or .pos, or move text; - reads standard input
    #[arg(value_name = "INPUT")]
    path: PathBuf,
    #[command(flatten)]
    unsaid: Unsaid,
    /// Which game of the input to take
    #[arg(long, value_name = "N", default_value = "1")]
    game: NonZeroUsize,
}

/// What an input may leave unsaid.
#[derive(clap::Args)]
pub struct Unsaid {
    /// The rule, if the input does not say: freestyle (the default), standard, renju or caro
    #[arg(long)]
    rule: Option<Rule>,
    /// The board size, if the input does not say: 5 to 22, by default 15
    #[arg(long)]
    size: Option<Size>,
    /// How the input's text is encoded, such as gbk or windows-1251; by default it is guessed
    #[arg(long, value_name = "NAME", value_parser = encoding_named)]
    encoding: Option<&'static Encoding>,
}

impl Unsaid {
    pub fn assumed(&self) -> Assumed {
        Assumed { rule: self.rule, size: self.size, encoding: self.encoding }
    }
}

/// One game of an input.
pub struct Selection {
    pub opened: Opened,
    /// Counted from 1.
    pub number: usize,
    pub game_count: usize,
}

impl Input {
    /// Warnings of damage go to standard error.
    pub fn read(&self) -> anyhow::Result<Game> {
        let Opened { game, warnings, .. } = self.open()?.opened;
        for warning in warnings {
            eprintln!("wuzi-cli: warning: {}", printable(&warning.to_string()));
        }
        Ok(game)
    }

    pub fn open(&self) -> anyhow::Result<Selection> {
        let assumed = self.unsaid.assumed();
        let (collection, name) = if self.is_standard_input() {
            (Collection::read(io::stdin().lock(), None, assumed), "standard input".to_owned())
        } else {
            (Collection::load(&self.path, assumed), self.path.display().to_string())
        };
        let number = self.game.get();
        let select = |collection: Collection| {
            let opened = collection.game(number - 1)?;
            Ok(Selection { opened, number, game_count: collection.game_count() })
        };
        collection.and_then(select).context(name)
    }

    /// Whether `path` leads to the file that is read, by whatever name, link or redirection.
    pub fn is_at(&self, path: &Path) -> bool {
        let identity = |file: Metadata| (file.dev(), file.ino());
        match (self.metadata(), fs::metadata(path)) {
            (Ok(own), Ok(other)) => identity(own) == identity(other),
            _ => false,
        }
    }

    fn metadata(&self) -> io::Result<Metadata> {
        if self.is_standard_input() {
            File::from(io::stdin().as_fd().try_clone_to_owned()?).metadata()
        } else {
            fs::metadata(&self.path)
        }
    }

    fn is_standard_input(&self) -> bool {
        self.path.as_os_str() == "-"
    }
}
