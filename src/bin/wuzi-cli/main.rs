//! `wuzi-cli`: games and the engine from the command line.

mod analyse;
mod bench;
mod contest;
mod convert;
mod database;
mod input;
mod r#match;
mod output;
mod puzzles;
mod review;
mod show;
mod tournament;

use std::{io, process::ExitCode};

use clap::{Parser, Subcommand, error::ErrorKind};
use output::Output;
use wuzi_core::message::printable;

#[derive(Parser)]
#[command(name = "wuzi-cli", version, about = "Five in a row from the command line")]
struct Cli {
    /// Print one JSON value instead of text
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Print the board and the state of the game
    Show(show::Show),
    /// Write a game in the format that the extension names: .wuzi, .json, .sgf, .lib, .psq, or .txt for move text
    Convert(convert::Convert),
    /// Print the best lines for the side to move
    Analyse(analyse::Analyse),
    /// Judge every move, with a reason and a better move for the bad ones
    Review(review::Review),
    /// Add files or folders of games to the database
    Import(database::import::Import),
    /// List the games of the database, the newest first
    Games(database::games::Games),
    /// Count what the database's games played in a position
    Explore(database::explore::Explore),
    /// List, export or remove the database's collections
    Collections(database::collections::Collections),
    /// List the puzzles
    Puzzles,
    /// Play two levels or engines against each other, each opening with both colours
    Match(r#match::Match),
    /// Play levels or engines all against all, and print the crosstable
    Tournament(tournament::AllPlayAll),
    /// Search a fixed set of positions, and print the node count and the speed
    Bench,
}

fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return usage_error(&error),
    };
    let output = Output { json: cli.json };
    let done = match cli.command {
        Command::Show(arguments) => show::run(&arguments, output),
        Command::Convert(arguments) => convert::run(&arguments, output),
        Command::Analyse(arguments) => analyse::run(&arguments, output),
        Command::Match(arguments) => r#match::run(&arguments, output),
        Command::Tournament(arguments) => tournament::run(&arguments, output),
        Command::Review(arguments) => review::run(&arguments, output),
        Command::Import(arguments) => database::import::run(&arguments, output),
        Command::Games(arguments) => database::games::run(&arguments, output),
        Command::Explore(arguments) => database::explore::run(&arguments, output),
        Command::Collections(arguments) => database::collections::run(&arguments, output),
        Command::Puzzles => puzzles::run(output),
        Command::Bench => bench::run(output),
    };
    match done {
        Err(error) if !is_closed_pipe(&error) => {
            eprintln!("wuzi-cli: {}", printable(&format!("{error:#}")));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// An error is one line, so only the first paragraph of clap's is shown.
fn usage_error(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    let text = error.to_string();
    let cause: Vec<_> = text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
    eprintln!("wuzi-cli: {}", printable(cause.join(" ").trim_start_matches("error: ")));
    ExitCode::from(2)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
