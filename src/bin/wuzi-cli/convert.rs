use std::{fmt, path::PathBuf};

use anyhow::{Context, ensure};
use serde::Serialize;
use wuzi_core::{
    coach::review::write_with_review,
    formats::{self, Format},
    message::{Message, printable},
};

use crate::{
    input::{Input, Selection},
    output::Output,
};

#[derive(clap::Args)]
pub struct Convert {
    #[command(flatten)]
    input: Input,
    /// The file to write
    output: PathBuf,
}

#[derive(Serialize)]
struct Conversion {
    warnings: Vec<String>,
}

pub fn run(arguments: &Convert, output: Output) -> anyhow::Result<()> {
    let path = &arguments.output;
    let name = || path.display().to_string();
    let Selection { opened, number, game_count } = arguments.input.open()?;
    let write = |format| write_with_review(&opened.game, format, Message::to_string);
    let written = Format::for_path(path).and_then(write).with_context(name)?;

    let other_games =
        (game_count > 1).then(|| format!("Only game {number} of {game_count} is taken"));
    let losses = [opened.warnings, opened.omissions, written.warnings].concat();
    let warnings: Vec<_> =
        other_games.into_iter().chain(losses.iter().map(ToString::to_string)).collect();
    ensure!(
        warnings.is_empty() || !arguments.input.is_at(path),
        "{}: Writing over the input would lose part of it, so give another name ({})",
        name(),
        warnings.join("; ")
    );
    formats::save_bytes(&written.bytes[..], path).with_context(name)?;
    output.print(&Conversion { warnings })
}

impl fmt::Display for Conversion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.warnings.iter().try_for_each(|warning| writeln!(f, "Warning: {}", printable(warning)))
    }
}
