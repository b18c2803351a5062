//! Everything in Wuzi that needs no display.
//!
//! This crate is internal. It offers no API to outsiders, and any item may change in any release.
//!
//! Each module may use only those listed before it: [`message`], [`ticket`], [`rules`], [`game`],
//! [`formats`], [`library`], [`engine`], [`protocol`], [`opponents`], [`coach`], [`practice`], [`players`],
//! [`tournament`], [`online`], [`session`].

pub mod message;

pub mod ticket;

pub mod rules;

pub mod game;

pub mod formats;

pub mod library;

pub mod engine;

pub mod protocol;

pub mod opponents;

pub mod coach;

pub mod practice;

pub mod players;

pub mod tournament;

pub mod online;

pub mod session;

#[cfg(test)]
mod testing;
