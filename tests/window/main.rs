//! Tests that drive the real window, each on a desktop of its own.

mod atspi;
mod desktop;
#[path = "../fake/mod.rs"]
mod fake;
mod player;

mod access;
mod clubs;
mod coaching;
mod engines;
mod files;
mod keeping;
mod playing;
mod starting;
mod studying;
mod training;
mod widgets;
