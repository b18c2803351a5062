//! Tests that drive the real window, each on a desktop of its own.

mod atspi;
mod desktop;
mod player;

mod access;
mod coaching;
mod files;
mod playing;
mod starting;
mod studying;
mod training;
