//! A command's result, as text or as JSON.

use std::{
    fmt::Display,
    io::{self, Write},
};

use serde::Serialize;

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    pub fn print(self, report: &(impl Serialize + Display)) -> anyhow::Result<()> {
        let text =
            if self.json { serde_json::to_string(report)? + "\n" } else { report.to_string() };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}
