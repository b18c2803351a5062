//! A text buffer that can be laid out quickly, whatever is put into it.
//!
//! A text view lays out a paragraph in one go, in a time that grows with the square of its length.
//! So a long paragraph is folded into several, and the folds are left out when the text is read.

use std::cell::Cell;

use gtk::subclass::prelude::*;

/// The paragraph separator. Unlike a tag, a character of its own survives Undo.
const FOLD: char = '\u{2029}';
/// Past this many characters, a paragraph is folded after the next space or ideographic full stop.
const LONG: usize = 1_000;
/// Here it is folded even in the middle of a word.
const LONGEST: usize = 1_200;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct FoldingBuffer {
        /// Undo and Redo count on their text going back exactly as it was.
        is_replaying: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for FoldingBuffer {
        const NAME: &str = "WuziFoldingBuffer";
        type Type = super::FoldingBuffer;
        type ParentType = gtk::TextBuffer;
    }

    impl ObjectImpl for FoldingBuffer {}

    impl TextBufferImpl for FoldingBuffer {
        fn insert_text(&self, at: &mut gtk::TextIter, text: &str) {
            if self.is_replaying.get() {
                self.parent_insert_text(at, text);
            } else {
                let folded = fold(text, at.line_offset() as usize);
                self.parent_insert_text(at, &folded);
            }
        }

        fn undo(&self) {
            self.is_replaying.set(true);
            self.parent_undo();
            self.is_replaying.set(false);
        }

        fn redo(&self) {
            self.is_replaying.set(true);
            self.parent_redo();
            self.is_replaying.set(false);
        }
    }
}

glib::wrapper! {
    pub struct FoldingBuffer(ObjectSubclass<imp::FoldingBuffer>) @extends gtk::TextBuffer;
}

impl Default for FoldingBuffer {
    fn default() -> Self {
        glib::Object::new()
    }
}

/// Text from the buffer, as it was put in.
pub fn unfold(text: &str) -> String {
    text.replace(FOLD, "")
}

/// The text goes on from `column` characters into a paragraph.
fn fold(text: &str, mut column: usize) -> String {
    let mut folded = String::with_capacity(text.len());
    // A separator of the text's own would be taken for a fold.
    for character in text.chars().map(|it| if it == FOLD { '\n' } else { it }) {
        if matches!(character, '\n' | '\r') {
            column = 0;
        } else if column >= LONGEST || column >= LONG && folded.ends_with([' ', '。']) {
            folded.push(FOLD);
            column = 1;
        } else {
            column += 1;
        }
        folded.push(character);
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_is_folded_short_and_unfolds_as_it_was() {
        for unit in ["a", "two words ", "五子棋。", "e\u{301}", "line\r\n", " "] {
            let text = unit.repeat(10_000);
            let folded = fold(&text, 0);
            assert!(folded.split([FOLD, '\n']).all(|piece| piece.chars().count() <= LONGEST));
            assert_eq!(unfold(&folded), text);
        }
    }

    #[test]
    fn ordinary_paragraphs_stay_whole_and_long_ones_keep_their_words() {
        let ordinary = ("word ".repeat(150) + "\n").repeat(10);
        assert_eq!(fold(&ordinary, 0), ordinary);
        assert!(fold(&"sixsix ".repeat(1_000), 0).split(FOLD).all(|piece| piece.ends_with(' ')));
    }
}
