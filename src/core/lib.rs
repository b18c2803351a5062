//! Everything in Wuzi that needs no display.
//!
//! This crate is internal. It offers no API to outsiders, and any item may change in any release.
//!
//! Each module may use only those listed before it: [`message`], [`rules`], [`engine`].

pub mod message;

pub mod rules;

pub mod engine;

#[cfg(test)]
mod testing;
