use std::{fmt, path::PathBuf};

use anyhow::bail;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use wuzi_core::{
    library::database::{ImportProgress, Imported, collection_name},
    message::printable,
};

use super::Place;
use crate::{input::Unsaid, output::Output};

const STEPS: f64 = 1000.0;

#[derive(clap::Args)]
pub struct Import {
    /// Files in any format that Wuzi reads, RenjuNet's XML, either of them gzipped, or folders of them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The collection to add them to; by default it is named after the file or folder
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    unsaid: Unsaid,
    #[command(flatten)]
    place: Place,
}

#[derive(Serialize)]
struct Report {
    added: usize,
    skipped: usize,
    held: usize,
    collection: String,
    warnings: Vec<String>,
}

pub fn run(arguments: &Import, output: Output) -> anyhow::Result<()> {
    let Import { paths, name, unsaid, place } = arguments;
    let collection =
        name.clone().filter(|it| !it.trim().is_empty()).unwrap_or_else(|| collection_name(paths));
    let style = ProgressStyle::with_template("{bar:24} {wide_msg}")?;
    let bar = ProgressBar::new(STEPS as u64).with_style(style);
    let report = &mut |progress| match progress {
        ImportProgress::Reading(games, share) if (share * STEPS) as u64 != bar.position() => {
            bar.set_message(format!("{games} games"));
            bar.set_position((share * STEPS) as u64);
        }
        ImportProgress::Reading(..) => {}
        ImportProgress::Indexing => bar.set_message("Indexing the positions"),
    };
    let imported = place.change(|database| {
        database.import((paths, &collection), unsaid.assumed(), &Default::default(), report)
    });
    bar.finish_and_clear();
    let Imported { added, held, unreadable, warnings } = imported?;
    let warnings: Vec<_> = warnings.iter().map(ToString::to_string).collect();
    match (added + held, warnings.first()) {
        (0, Some(cause)) => bail!("No game could be read. {cause}"),
        (0, None) => bail!("No file of games was found"),
        _ => {
            output.print(&Report { added, skipped: held + unreadable, held, collection, warnings })
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.warnings.iter().try_for_each(|warning| writeln!(f, "{}", printable(warning)))?;
        writeln!(f, "Added to “{}”: {}", printable(&self.collection), self.added)?;
        writeln!(f, "Already held: {}\nUnreadable: {}", self.held, self.skipped - self.held)
    }
}
