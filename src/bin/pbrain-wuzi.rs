//! `pbrain-wuzi`: the engine at full strength, speaking the Gomocup protocol.

use std::{io, process::ExitCode};

use clap::Parser;

/// Wuzi's engine, for Gomocup managers such as Yixin-Board and c-gomoku-cli
///
/// It reads commands on standard input and answers on standard output.
#[derive(Parser)]
#[command(name = "pbrain-wuzi", version)]
struct Arguments;

fn main() -> ExitCode {
    Arguments::parse();
    match wuzi_core::protocol::serve(io::stdin(), io::stdout()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            eprintln!("pbrain-wuzi: {error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
