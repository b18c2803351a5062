//! Prints the book of renju's tournament openings, `src/core/engine/renju/book.tsv`.

use clap::Parser;
use wuzi_core::{engine::book, game::NamedOpening};

#[derive(Parser)]
struct Arguments {
    /// How long to search each position
    #[arg(long, default_value_t = 1_000_000)]
    nodes: u64,
}

fn main() {
    let Arguments { nodes } = Arguments::parse();
    for opening in NamedOpening::all() {
        book::search_rows(opening, nodes).iter().for_each(|row| println!("{row}"));
    }
}
