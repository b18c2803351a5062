//! How opening a file grows with its size.

use divan::{AllocProfiler, Bencher};
use wuzi_core::formats::{self, Assumed, Format};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

fn main() {
    divan::main();
}

/// A RenLib library in which every position has ten next moves, down to this depth.
fn library(depth: u8) -> Vec<u8> {
    fn add_nodes(bytes: &mut Vec<u8>, row: u8, depth: u8) {
        for column in 1..=10 {
            let (has_sibling, is_leaf) = (column < 10, row + 1 == depth);
            bytes.extend([row << 4 | column, u8::from(has_sibling) << 7 | u8::from(is_leaf) << 6]);
            if !is_leaf {
                add_nodes(bytes, row + 1, depth);
            }
        }
    }
    let mut bytes = [&b"\xffRenLib\xff\x03\x00"[..], &[0xff; 10]].concat();
    add_nodes(&mut bytes, 0, depth);
    bytes
}

/// Depth 5 is 111,110 moves, and depth 6 is 1,111,110.
#[divan::bench(args = [5, 6], sample_count = 5)]
fn renlib(bencher: Bencher, depth: u8) {
    let bytes = library(depth);
    bencher.bench(|| formats::read(&bytes[..], Assumed::default()).unwrap());
}

#[divan::bench(args = [5, 6], sample_count = 5)]
fn sgf(bencher: Bencher, depth: u8) {
    let game = formats::read(&library(depth)[..], Assumed::default()).unwrap().game;
    let text = Format::Sgf.write(&game).unwrap().text;
    bencher.bench(|| formats::read(text.as_bytes(), Assumed::default()).unwrap());
}
