//! What the desktop provides: language, the screen reader, sound and style.

pub mod language;
pub mod screen_reader;
pub mod sound;
pub mod style;
pub mod support_files;
