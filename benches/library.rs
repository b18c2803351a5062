//! How opening, looking up and editing a library grow with its size.

use std::time::Instant;

use divan::{AllocProfiler, Bencher};
use wuzi_core::{
    formats::{self, Assumed, Format},
    game::Game,
    rules::Move,
    session::{Arrival, Command, Session, Walk},
};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

/// The moves of the largest library that is known, and a tenth of that.
const SIZES: [usize; 2] = [222_222, 2_222_222];

fn main() {
    divan::main();
}

/// A RenLib library with two first moves, and ten from every other position.
fn library(moves: usize) -> Vec<u8> {
    fn add_nodes(bytes: &mut Vec<u8>, row: u8, last_row: u8) {
        let last_column = if row == 0 { 2 } else { 10 };
        for column in 1..=last_column {
            let (has_sibling, is_leaf) = (column < last_column, row == last_row);
            bytes.extend([row << 4 | column, u8::from(has_sibling) << 7 | u8::from(is_leaf) << 6]);
            if !is_leaf {
                add_nodes(bytes, row + 1, last_row);
            }
        }
    }
    let mut bytes = [&b"\xffRenLib\xff\x03\x00"[..], &[0xff; 10]].concat();
    add_nodes(&mut bytes, 0, moves.ilog10() as u8);
    bytes
}

fn open(bytes: &[u8]) -> Game {
    formats::read(bytes, Assumed::default()).unwrap().game
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn open_renlib(bencher: Bencher, moves: usize) {
    let bytes = library(moves);
    bencher.bench(|| open(&bytes));
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn open_sgf(bencher: Bencher, moves: usize) {
    let bytes = Format::Sgf.write(&open(&library(moves))).unwrap().bytes;
    bencher.bench(|| open(&bytes));
}

#[divan::bench(args = SIZES, sample_count = 5)]
fn write_renlib(bencher: Bencher, moves: usize) {
    let game = open(&library(moves));
    bencher.bench(|| Format::RenLib.write(&game).unwrap());
}

/// The commands, each with its search for twins, and the text of the autosave after each.
fn edit(bencher: Bencher, moves: usize, walk: Walk, command: Command) {
    let mut session = Session::new(0);
    session.take_up(Arrival::Record(open(&library(moves)).try_into().unwrap()), Instant::now());
    session.apply(Command::Look(walk), Instant::now());
    bencher.bench_local(|| {
        [command.clone(), Command::Undo].map(|command| {
            session.apply(command, Instant::now());
            Format::Json.write(&session.game().excerpt(usize::MAX).unwrap().game).unwrap()
        })
    });
}

#[divan::bench(args = SIZES, sample_count = 20)]
fn add_a_move_and_undo(bencher: Bencher, moves: usize) {
    edit(bencher, moves, Walk::End, Command::Insert(vec![Move::Place("h8".parse().unwrap())]));
}

#[divan::bench(args = SIZES, sample_count = 20)]
fn delete_half_and_undo(bencher: Bencher, moves: usize) {
    edit(bencher, moves, Walk::ToMove(1), Command::Delete);
}
