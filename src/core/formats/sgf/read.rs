use std::mem;

use super::{
    MARKS,
    info::{Info, concession, side, stated_rule},
    opening,
    tokens::{Token, Tokens, identifier, unescape},
};
use crate::{
    formats::{
        Assumed, Opened,
        draft::{Draft, Tip, from_top_left, not_a_point, settle},
        limits,
    },
    game::{Mark, NodeId, at_move},
    message,
    message::{Message, excerpt},
    rules::{Board, Move, Point, Position, Side},
};

/// These describe the file and how to display it, not the game.
const ABOUT_THE_FILE: [&str; 5] = ["GM", "FF", "CA", "AP", "ST"];

pub fn read(text: &str, assumed: Assumed) -> Result<Opened, Message> {
    let info = Info::of(text);
    let mut reader = Reader {
        info: &info,
        draft: Draft::default(),
        setup: Board::new(info.size(assumed)?),
        first_to_move: None,
        tip: Some(Tip::START),
        forks: Vec::new(),
        head: NodeId::ROOT,
        on_main_line: true,
        node_count: 0,
        awaits_move: false,
        waiting: Vec::new(),
    };
    Tokens::new(text).try_for_each(|token| reader.take(token))?;
    reader.note_waiting();
    let Reader { mut draft, setup, first_to_move, forks, head, .. } = reader;
    if !forks.is_empty() {
        let number = draft.tree.path_to(head).len() + 1;
        draft.warn(at_move(number, message!("The file is damaged: it ends too soon")));
    }
    let (rule, is_guessed) = info.rule(assumed);
    let start = Position::from_setup(rule, setup, first_to_move.unwrap_or(Side::Black))?;

    let mut opened = draft.finish(start, head);
    let game = &mut opened.game;
    game.rule_is_guessed = is_guessed;
    [game.seats.players[0].name, game.seats.players[1].name, game.date, game.event, game.round] =
        ["PB", "PW", "DT", "EV", "RO"].map(|name| info.text(name));
    // iwzq.com has the event where others have the copyright.
    let is_iwzq = info.raw("5A").is_some();
    game.event = game.event.take().or_else(|| info.text("CP").filter(|_| is_iwzq));
    opening::read(game, info.raw("RU"));
    let result = info.text("RE").as_deref().and_then(concession);
    let is_used = [
        ("RU", info.raw("RU").and_then(stated_rule).is_some()),
        ("RE", result.is_some_and(|stated| settle(game, stated))),
    ];
    for (name, _) in
        is_used.into_iter().filter(|&(name, is_used)| !is_used && info.text(name).is_some())
    {
        let unused = info.raw(name).map(|raw| (name.to_owned(), raw.to_owned()));
        game.annotate(NodeId::ROOT, |notes| notes.properties.extend(unused));
    }
    Ok(opened)
}

struct Reader<'a> {
    info: &'a Info<'a>,
    draft: Draft,
    setup: Board,
    first_to_move: Option<Side>,
    tip: Option<Tip>,
    /// Where each open parenthesis began.
    forks: Vec<Option<Tip>>,
    /// The main line is all that comes before the first closing parenthesis.
    head: NodeId,
    on_main_line: bool,
    node_count: usize,
    /// Within a node the order is free, so what stands before its move waits for that.
    awaits_move: bool,
    waiting: Vec<(String, &'a str)>,
}

impl<'a> Reader<'a> {
    fn take(&mut self, token: Token<'a>) -> Result<(), Message> {
        if !matches!(token, Token::Value { .. }) {
            self.note_waiting();
        }
        match token {
            Token::Open => {
                limits::check_nesting(self.forks.len())?;
                self.forks.push(self.tip);
            }
            Token::Close => (self.tip, self.on_main_line) = (self.forks.pop().flatten(), false),
            Token::Node => {
                (self.awaits_move, self.node_count) = (self.node_count > 0, self.node_count + 1)
            }
            Token::Value { name, raw } => self.property(&identifier(name), raw)?,
        }
        if let Some(tip) = self.tip.filter(|_| self.on_main_line) {
            self.head = tip.node;
        }
        Ok(())
    }

    fn property(&mut self, name: &str, raw: &'a str) -> Result<(), Message> {
        let Some(tip) = self.tip else { return Ok(()) };
        let is_at_start = self.draft.tree.move_count() == 0;
        match name {
            "B" | "W" => {
                self.play(tip, side(name).unwrap_or(Side::Black), raw.trim())?;
                self.note_waiting();
            }
            "AB" | "AW" | "AE" if is_at_start => self.set_up(raw.trim(), side(&name[1..]))?,
            "AB" | "AW" | "AE" => {
                let cause = message!("Stones are set up in the middle of the game");
                self.tip = self.draft.extend(self.tip, Err(cause))?;
            }
            "PL" if is_at_start => self.first_to_move = side(raw),
            // Gomoku Quest has the stones of its swap opening in properties of its own.
            "QPR" | "QSLB" | "QSLW" => {
                for letters in raw.split(',').map(str::trim).filter(|it| !it.is_empty()) {
                    self.first_to_move.get_or_insert(Side::Black);
                    self.tip = self.draft.extend(self.tip, self.point(letters).map(Move::Place))?;
                }
            }
            _ if self.awaits_move => self.waiting.push((name.to_owned(), raw)),
            _ => self.note(name, raw),
        }
        Ok(())
    }

    fn note_waiting(&mut self) {
        self.awaits_move = false;
        mem::take(&mut self.waiting).into_iter().for_each(|(name, raw)| self.note(&name, raw));
    }

    fn note(&mut self, name: &str, raw: &str) {
        let Some(Tip { node, length }) = self.tip else { return };
        let mark = MARKS.iter().find(|(known, _)| *known == name);
        let label = match (name, mark) {
            ("C", _) => return self.draft.tree.add_comment(node, &unescape(raw)),
            _ if ABOUT_THE_FILE.contains(&name) || self.info.covers(name, raw) => return,
            ("LB", _) => raw.split_once(':').map(|(letters, text)| (letters, unescape(text))),
            (_, mark) => mark.map(|&(_, mark)| (raw, Mark::sign(mark).to_owned())),
        };
        let label = label.and_then(|(letters, text)| Some((self.point(letters).ok()?, text)));
        if name.starts_with('Q') && raw.split(',').all(|letters| self.point(letters).is_ok()) {
            let cause =
                message!("“{name}” may hold moves, which Wuzi cannot read", name = excerpt(name));
            self.draft.warn(at_move(length + 1, cause));
        }
        self.draft.tree.annotate(node, |notes| match label {
            Some((point, text)) if !notes.labels.contains_key(&point) => {
                _ = notes.labels.insert(point, text)
            }
            _ if name.is_empty() => {}
            _ => notes.properties.push((name.to_owned(), raw.to_owned())),
        });
    }

    fn play(&mut self, tip: Tip, side: Side, raw: &str) -> Result<(), Message> {
        let first = *self.first_to_move.get_or_insert(side);
        if (side == first) != tip.length.is_multiple_of(2) {
            self.draft.warn(at_move(
                tip.length + 1,
                message!("One side moves twice, so a pass is put between"),
            ));
            self.tip = self.draft.extend(self.tip, Ok(Move::Pass))?;
        }
        // On a larger board, `tt` is a point.
        let is_pass =
            raw.is_empty() || raw.eq_ignore_ascii_case("tt") && self.setup.size().lines() <= 19;
        let played = if is_pass { Ok(Move::Pass) } else { self.point(raw).map(Move::Place) };
        self.tip = self.draft.extend(self.tip, played)?;
        Ok(())
    }

    /// The value is a point, or two corners of a rectangle.
    fn set_up(&mut self, raw: &str, stone: Option<Side>) -> Result<(), Message> {
        if raw.is_empty() {
            return Ok(());
        }
        let (from, to) = raw.split_once(':').unwrap_or((raw, raw));
        let in_setup = |cause| message!("Set-up stones: {cause}").with_message("cause", cause);
        let (from, to) = (self.point(from).map_err(in_setup)?, self.point(to).map_err(in_setup)?);
        let (size, span) = (self.setup.size(), |one: u8, other: u8| {
            i32::from(one.min(other))..=i32::from(one.max(other))
        });
        for row in span(from.row(), to.row()) {
            for point in
                span(from.column(), to.column()).filter_map(|column| size.point(column, row))
            {
                self.setup.remove(point);
                stone.map_or(Ok(()), |side| self.setup.put(point, side))?;
            }
        }
        Ok(())
    }

    fn point(&self, letters: &str) -> Result<Point, Message> {
        let index = |letter: u8| i32::from(letter.to_ascii_lowercase()) - i32::from(b'a');
        match *letters.as_bytes() {
            [column, row] => from_top_left(self.setup.size(), index(column), index(row)),
            _ => None,
        }
        .ok_or_else(|| not_a_point(letters))
    }
}
