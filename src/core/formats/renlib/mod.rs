//! RenLib's two binary formats, both 15×15: a library of variations, and a `.pos` list of moves.

mod read;
mod write;

pub use read::{read_library, read_position, recognise};
pub use write::{needs_unicode, write};

/// The SGF property for a move of interest, which stands for RenLib's mark.
pub const MARKED: &str = "HO";

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_LENGTH: usize = 20;
/// The oldest libraries have no header and begin with the centre point.
const CENTRE: u8 = 0x78;
const POS_PASS: u8 = 0xf0;

const SIBLING_FOLLOWS: u8 = 0x80;
const NO_CHILDREN: u8 = 0x40;
const OLD_COMMENT: u8 = 0x20;
const MARK: u8 = 0x10;
const COMMENT: u8 = 0x08;
const START: u8 = 0x04;
const NOT_A_MOVE: u8 = 0x02;
const EXTENSION: u8 = 0x01;
/// In the second byte of the extension.
const LABEL: u8 = 0x01;

/// Parts a comment's title from its body.
const TITLE_END: char = '\u{8}';
