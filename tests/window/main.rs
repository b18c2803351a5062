//! Tests that drive the real window, each on a desktop of its own.

mod actions;
mod analysis;
mod atspi;
mod database;
mod desktop;
mod display;
#[path = "../fake/mod.rs"]
mod fake;
mod player;
mod toolkit;

mod access;
mod clubs;
mod coaching;
mod engines;
mod files;
mod keeping;
mod ladder;
mod library;
mod monkey;
mod online;
mod paging;
mod playing;
mod practising;
mod renju;
mod starting;
mod studying;
mod sweep;
mod terminal;
mod tournaments;
mod upgrading;
mod widgets;
