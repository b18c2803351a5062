//! Small parts that several pages, panels and dialogs use.

pub mod avatar;
pub mod folding_buffer;
pub mod game_row;
pub mod names;
pub mod page_window;
pub mod player_card;
pub mod rows;
pub mod stone;
pub mod text_scrollbar;
