//! A file's format and its games. Each game is parsed only when it is asked for.

use std::{io::Read, ops::Range};

use super::{
    Assumed, Encoding, Format, Opened, disk, encoding, json, limits, move_text, omissions, playok,
    psq, renjunet, renlib, sgf,
};
use crate::{game::Game, message, message::Message};

pub struct Collection {
    format: Format,
    assumed: Assumed,
    /// The content of a binary format.
    bytes: Vec<u8>,
    /// The content of a text format, and where each of its games lies.
    text: String,
    games: Vec<Range<usize>>,
    encoding: Option<&'static Encoding>,
}

impl Collection {
    /// The content decides the format; `named`, from a file's extension, settles only the binary
    /// ones that have no signature.
    pub fn read(
        input: impl Read,
        named: Option<Format>,
        assumed: Assumed,
    ) -> Result<Self, Message> {
        Self::of(disk::read_bytes(input).map_err(disk::explain)?, named, assumed)
    }

    pub fn of(bytes: Vec<u8>, named: Option<Format>, assumed: Assumed) -> Result<Self, Message> {
        limits::check_file_size(bytes.len())?;
        if let Some(format) = renlib::recognise(&bytes, named) {
            let (text, games) = Default::default();
            return Ok(Self { format, assumed, bytes, text, games, encoding: None });
        }
        // A byte-order mark overrides either.
        let encoding = assumed.encoding.unwrap_or_else(|| encoding::guess(&bytes));
        let (text, encoding, _) = encoding.decode(&bytes);
        if renjunet::recognise(&text) {
            return Err(message!("This is a database of games, which can be imported in Games"));
        }
        Self::of_text(text.into_owned(), encoding, assumed)
    }

    pub(super) fn of_text(
        text: String,
        encoding: &'static Encoding,
        assumed: Assumed,
    ) -> Result<Self, Message> {
        if text.contains('\0') {
            return Err(message!("This is not a game file that Wuzi knows"));
        }
        let (format, games) = split(&text);
        Ok(Self { format, assumed, bytes: Vec::new(), text, games, encoding: Some(encoding) })
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// That which one of its games was read in, if it has any text.
    pub fn encoding(&self, game: &Game) -> Option<&'static Encoding> {
        self.encoding.or(game.code_page)
    }

    /// Whether the file is Wuzi's JSON and nothing else, so that saving over it drops nothing.
    pub fn is_own_file(&self) -> bool {
        self.format == Format::Json && self.games.is_empty()
    }

    pub fn game_count(&self) -> usize {
        self.games.len().max(1)
    }

    /// `index` counts from 0.
    pub fn game(&self, index: usize) -> Result<Opened, Message> {
        if index >= self.game_count() {
            return Err(message!(
                "There is no game {number}; the last is game {last}",
                number = index + 1,
                last = self.game_count()
            ));
        }
        let text = self.games.get(index).map_or(&*self.text, |range| &self.text[range.clone()]);
        let whole = |game| Opened { game, warnings: Vec::new(), omissions: Vec::new() };
        let mut opened = match self.format {
            Format::Json => json::read(text, self.assumed).map(whole),
            Format::MoveText => move_text::read(text, self.assumed).map(whole),
            Format::Sgf => sgf::read(text, self.assumed),
            Format::Psq => psq::read(text, self.assumed),
            Format::PlayOk => playok::read(text, self.assumed),
            Format::RenLib => renlib::read_library(&self.bytes, self.assumed),
            Format::Pos => renlib::read_position(&self.bytes, self.assumed),
        }?;
        let around = self.text_around(index);
        if around.iter().any(|text| !text.trim().is_empty()) {
            opened.omissions.push(omissions::text_around());
        }
        if self.format == Format::Sgf && around.into_iter().any(sgf::has_moves) {
            opened.warnings.push(message!(
                "Some moves stand outside the game’s parentheses, and are left out"
            ));
        }
        Ok(opened)
    }

    /// The text from the start of the last game on.
    pub(super) fn into_last_game(mut self) -> String {
        self.text.drain(..self.games.last().map_or(0, |last| last.start));
        self.text
    }

    /// What stands between this game and its neighbours, or the ends of the file.
    fn text_around(&self, index: usize) -> [&str; 2] {
        let Some(game) = self.games.get(index) else { return [""; 2] };
        let from = self.games[..index].last().map_or(0, |previous| previous.end);
        let to = self.games.get(index + 1).map_or(self.text.len(), |next| next.start);
        [&self.text[from..game.start], &self.text[game.end..to]]
    }
}

fn split(text: &str) -> (Format, Vec<Range<usize>>) {
    if text.trim_start().starts_with('{') {
        return (Format::Json, Vec::new());
    }
    if psq::recognise(text) && !text.trim_start().starts_with('(') {
        return (Format::Psq, Vec::new());
    }
    match (playok::split(text), sgf::split(text)) {
        // A comment in either may quote the other.
        (playok, sgf)
            if playok
                .first()
                .is_some_and(|game| sgf.first().is_none_or(|other| game.start < other.start)) =>
        {
            (Format::PlayOk, playok)
        }
        (_, sgf) if !sgf.is_empty() => (Format::Sgf, sgf),
        _ => braced(text).map_or((Format::MoveText, Vec::new()), |json| (Format::Json, vec![json])),
    }
}

/// Where our JSON lies, if it stands under a title or in a Markdown fence.
fn braced(text: &str) -> Option<Range<usize>> {
    let range = text.find('{')?..text.rfind('}')? + 1;
    text.get(range.clone())?.contains(r#""format""#).then_some(range)
}
