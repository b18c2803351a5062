//! A file of games, which a run that was stopped takes up where it ends.

use std::{
    collections::VecDeque,
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use crate::record::Record;

pub struct GameLog {
    file: File,
    earlier: VecDeque<[Record; 2]>,
}

impl GameLog {
    /// A pair of games that was only partly written is dropped.
    pub fn open(path: &Path) -> io::Result<Self> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        let mut text = String::new();
        file.read_to_string(&mut text)?;
        let lines: Vec<_> = text.split_inclusive('\n').filter(|it| it.ends_with('\n')).collect();
        let pairs = lines.as_chunks::<2>().0;
        let parse = |line: &str| line.parse().map_err(io::Error::other);
        let earlier = pairs.iter().map(|[one, other]| Ok([parse(one)?, parse(other)?]));
        let earlier = earlier.collect::<io::Result<_>>()?;
        file.set_len(pairs.as_flattened().iter().map(|line| line.len() as u64).sum())?;
        Ok(Self { file, earlier })
    }

    /// The next pair of the run: the file's, or else one that is played now and added to it.
    pub fn next_pair(&mut self, play: impl FnOnce() -> [Record; 2]) -> io::Result<[Record; 2]> {
        if let Some(pair) = self.earlier.pop_front() {
            return Ok(pair);
        }
        let pair = play();
        self.file.write_all(format!("{}\n{}\n", pair[0], pair[1]).as_bytes())?;
        Ok(pair)
    }
}
