use std::{collections::BTreeMap, fmt, path::PathBuf};

use anyhow::ensure;
use serde::Serialize;
use wuzi_core::{formats::Format, message::printable};

use super::Place;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Collections {
    /// First write this collection to the file that --to names
    #[arg(long, value_name = "NAME", requires = "to")]
    export: Option<String>,
    /// A name that ends in .sgf
    #[arg(long, value_name = "FILE", requires = "export")]
    to: Option<PathBuf>,
    /// First remove this collection, with its games
    #[arg(long, value_name = "NAME")]
    remove: Option<String>,
    #[command(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct List {
    /// The number of games, by name.
    collections: BTreeMap<String, usize>,
}

pub fn run(
    Collections { export, to, remove, place }: &Collections,
    output: Output,
) -> anyhow::Result<()> {
    let is_sgf = to.as_deref().is_none_or(|path| Format::named_by(path) == Some(Format::Sgf));
    ensure!(is_sgf, "A collection is written as SGF, so the name must end in .sgf");
    let held = place.change(|database| {
        export.iter().zip(to).try_for_each(|(name, path)| database.export(name, path))?;
        remove.iter().try_for_each(|name| database.remove(name))?;
        database.collections()
    })?;
    output.print(&List { collections: held.into_iter().map(|it| (it.name, it.games)).collect() })
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.collections
            .iter()
            .try_for_each(|(name, games)| writeln!(f, "{games:>8}  {}", printable(name)))
    }
}
