//! The folder `shared` beside the checkout, which holds positions and files with their answers.
//!
//! Few checkouts have it, so a test that needs it is `#[ignore]`d. `build-aux/test` runs those tests
//! where the folder is there.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

/// Each cell, by the heading of its column.
pub type Row = HashMap<String, String>;

pub fn path(in_shared: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(in_shared)
}

/// The rows of a file of tab-separated values. There is at least one.
pub fn table(in_shared: &str) -> Vec<Row> {
    let text = fs::read_to_string(path(in_shared))
        .unwrap_or_else(|error| panic!("../shared/{in_shared}: {error}"));
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let headings = lines.next().unwrap();
    let rows: Vec<Row> = lines.map(|cells| headings.clone().zip(cells).collect()).collect();
    assert!(!rows.is_empty(), "../shared/{in_shared} has no rows");
    rows
}
