//! The Gomocup protocol: being an engine, and driving one. `docs/protocol.md` lists the commands.

mod blocks;
mod brain;
mod command;
mod commentary;
mod database;
mod manager;
mod offline;
mod opening;
mod process;
mod program;
mod question;
mod report;
mod serve;
mod settings;
mod soosyrv;
mod stones;
mod swap2;
mod wire;

pub use program::{Allowance, Dialect, Listener, Program};
pub use report::{Report, ReportedLine};
pub use serve::serve;

#[cfg(test)]
mod tests;
#[cfg(test)]
mod yixin_tests;
