//! Writes samples for `tools/train`: for each size a file to fit to, one that is held out, and one
//! of variations.

use std::{
    collections::{HashMap, hash_map::Entry},
    fs::{self, File},
    io::{self, Write},
    path::Path,
};

use wuzi_core::{
    engine::internals::{Cell, Evaluator, PatternBoard, Role},
    rules::Side,
};

use crate::{
    random::rng_for,
    record::Record,
    sample::{Sample, empty_board, for_each_sample, is_held_out},
    variations::Varier,
};

const NO_MOVE: i16 = i16::MIN;
const STONE: i16 = -1;

/// Each position to fit to also gets so many variations. Returns the number of samples.
pub fn write_samples(records: &[Record], variations: usize, folder: &Path) -> io::Result<usize> {
    fs::create_dir_all(folder)?;
    let (mut files, mut count) = (HashMap::new(), 0);
    for (index, record) in records.iter().enumerate() {
        let (part, variations) = if is_held_out(index) { ("held", 0) } else { ("fit", variations) };
        let patterns = Evaluator::new(None, &empty_board(record));
        let mut varier = Varier::new(&empty_board(record), rng_for(0, index));
        let (mut searched, mut varied) = (Vec::new(), Vec::new());
        for_each_sample(record, |sample| {
            searched.push(numbers(&sample, &patterns));
            varier.vary(sample.board, variations, |it| varied.push(numbers(&it, &patterns)));
        });
        for (part, rows) in [(part, searched), ("varied", varied)] {
            if rows.is_empty() {
                continue;
            }
            let file = match files.entry(format!("{}.{part}", record.size)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let file = File::create(folder.join(new.key()))?;
                    new.insert(file)
                }
            };
            let bytes: Vec<_> = rows.iter().flatten().flat_map(|it| it.to_le_bytes()).collect();
            file.write_all(&bytes)?;
            count += rows.len();
        }
    }
    Ok(count)
}

/// The role, the danger, the winning chance in 32767ths and the best point or -1. Then three maps of
/// the board, by rows: the mover's shapes, the other side's, and the pattern policy of each candidate.
fn numbers(sample: &Sample, patterns: &Evaluator) -> Vec<i16> {
    let &Sample { board, win_chance, candidates, best } = sample;
    let cells: Vec<_> = board.size().points().map(Cell::from).collect();
    let mut numbers = vec![
        Role::of(board.rule(), board.to_move()) as i16,
        board.danger() as i16,
        (win_chance * f64::from(i16::MAX)).round() as i16,
        cells.iter().position(|&cell| Some(cell) == best).map_or(-1, |index| index as i16),
    ];
    for side in [board.to_move(), board.to_move().other()] {
        numbers.extend(cells.iter().map(|&cell| shapes(board, cell, side)));
    }
    let policy = patterns.quick_policy(board);
    numbers.extend(cells.iter().map(|&cell| match candidates.contains(cell) {
        true => policy.score(board, cell) as i16,
        false => NO_MOVE,
    }));
    numbers
}

/// Four bits for each direction, the first lowest, unless the side has a stone there.
fn shapes(board: &PatternBoard, cell: Cell, side: Side) -> i16 {
    if board.owned(side).contains(cell) {
        return STONE;
    }
    board.shapes(cell, side).all().into_iter().rev().fold(0, |bits, shape| bits << 4 | shape as i16)
}
