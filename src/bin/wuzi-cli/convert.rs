use std::{fmt, path::PathBuf};

use anyhow::Context;
use serde::Serialize;
use wuzi_core::{
    formats::{self, Format, Opened},
    message::printable,
};

use crate::{input::Input, output::Output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The file to write
    output: PathBuf,
}

#[derive(Serialize)]
struct Report {
    warnings: Vec<String>,
}

pub fn run(arguments: &Arguments, output: Output) -> anyhow::Result<()> {
    let path = &arguments.output;
    let Opened { game, warnings } = arguments.input.open()?;
    let losses = Format::for_path(path)
        .and_then(|format| formats::save(&game, path, format))
        .with_context(|| path.display().to_string())?;
    output.print(&Report {
        warnings: warnings.iter().chain(&losses).map(ToString::to_string).collect(),
    })
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.warnings.iter().try_for_each(|warning| writeln!(f, "Warning: {}", printable(warning)))
    }
}
