//! What stands beside or below a board.

mod chat;
pub mod coach;
mod comment;
mod comment_search;
pub mod engine_log;
mod explorer;
pub mod practice;
pub mod sidebar;
pub mod status_bar;
pub mod study;
