//! A name for an arrangement of stones that survives rotation, reflection and shift.

use wuzi_core::rules::{Board, Side};

/// Progress files hold these, so the same stones must give the same text in every release.
pub fn fingerprint(board: &Board) -> String {
    let least = (0..8).map(|symmetry| normalised(board, symmetry)).min().unwrap_or_default();
    // FNV-1a, since the standard library's hash may change.
    let step = |hash: u32, byte: u8| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{:08x}", least.into_iter().flatten().fold(0x811c_9dc5, step))
}

/// Each stone's column, row and colour, turned one of eight ways and pushed into the corner.
fn normalised(board: &Board, symmetry: u8) -> Vec<[u8; 3]> {
    let flip = |line: u8, bit: u8| if symmetry & bit == 0 { line } else { u8::MAX - line };
    let turned = board.stones().map(|(point, side)| {
        let (x, y, colour) = (flip(point.column(), 1), flip(point.row(), 2), side == Side::White);
        if symmetry & 4 == 0 { [x, y, colour.into()] } else { [y, x, colour.into()] }
    });
    let mut stones: Vec<[u8; 3]> = turned.collect();
    for axis in 0..2 {
        let least = stones.iter().map(|stone| stone[axis]).min().unwrap_or_default();
        stones.iter_mut().for_each(|stone| stone[axis] -= least);
    }
    stones.sort_unstable();
    stones
}

#[cfg(test)]
mod tests {
    use wuzi_core::{practice::puzzles::Puzzle, rules::Size};

    use super::*;

    fn of(black: &str, white: &str) -> String {
        let mut board = Board::new(Size::default());
        for (side, names) in [(Side::Black, black), (Side::White, white)] {
            names.split(' ').for_each(|name| board.put(name.parse().unwrap(), side).unwrap());
        }
        fingerprint(&board)
    }

    #[test]
    fn every_puzzles_id_is_its_fingerprint() {
        for puzzle in Puzzle::all() {
            assert_eq!(fingerprint(puzzle.position().board()), puzzle.id);
        }
    }

    #[test]
    fn only_the_arrangement_of_the_stones_counts() {
        let original = of("h8 i8 j10", "h9");
        assert_eq!(of("a1 b1 c3", "a2"), original, "shifted");
        assert_eq!(of("h8 g8 f10", "h9"), original, "reflected");
        assert_eq!(of("h8 h9 f10", "g8"), original, "rotated");
        assert_eq!(of("h8 g8 f6", "h7"), original, "turned half way");
        assert_ne!(of("h8 i8 j10", "i9"), original);
        assert_ne!(of("h8 i8 h9", "j10"), original);
    }
}
