//! A game as the rows that index it.

use std::iter;

use rusqlite::{Connection, params};

use super::{Result, days_of, fold};
use crate::{
    formats::Format,
    game::{Game, Player},
    message::shorten,
    rules::{KeyedViews, Move, Side, Size},
};

/// What follows a game's last position.
pub const END: i32 = -2;
const PASS: i32 = -1;
/// A name from a file may be of any length.
const LONGEST_TEXT: usize = 200;
/// The moves of a game that is still quick to read for a list.
const MOST_READ_WHOLE: usize = 2000;

pub const NO_RESULT: u8 = 0;
pub const DRAW: u8 = 3;

pub fn win_of(side: Side) -> u8 {
    side as u8 + 1
}

pub fn result_code(game: &Game) -> u8 {
    game.outcome().map_or(NO_RESULT, |outcome| outcome.winner().map_or(DRAW, win_of))
}

pub fn move_code(played: Move) -> i32 {
    played.point().map_or(PASS, |at| 32 * i32::from(at.row()) + i32::from(at.column()))
}

pub fn coded_move(code: i32, size: Size) -> Option<Move> {
    if code == PASS { Some(Move::Pass) } else { size.point(code % 32, code / 32).map(Move::Place) }
}

/// Where the rows go: into the database, or into its temporary tables of the same shape.
pub struct Tables {
    pub games: &'static str,
    pub positions: &'static str,
}

pub struct Indexed<'a> {
    pub id: i64,
    pub game: &'a Game,
    pub aliases: &'a [String; 2],
    /// When its file was written, if it is one of the player's own.
    pub filed: Option<i64>,
}

impl Indexed<'_> {
    pub fn write(&self, connection: &Connection, tables: &Tables) -> Result<()> {
        let Self { id, game, aliases, filed } = *self;
        let players = Side::BOTH.map(|side| game.seats.player(side));
        let [black, white] = players.map(|it| it.label().map(|name| shorten(name, LONGEST_TEXT)));
        let words = |text: &str| fold(&shorten(text, LONGEST_TEXT));
        let [black_words, white_words] = [0, 1].map(|side| {
            words(format!("{} {}", players[side].label().unwrap_or_default(), aliases[side]).trim())
        });
        let [black_id, white_id] = players.map(|player| filed.and(identity(player)));
        let day = game.day().and_then(days_of).map_or(0, |days| *days.start());
        let insert = format!(
            "INSERT INTO {} VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            tables.games
        );
        connection.prepare_cached(&insert)?.execute(params![
            id,
            black,
            white,
            black_words,
            white_words,
            words(game.event.as_deref().unwrap_or_default()),
            black_id,
            white_id,
            day,
            filed.unwrap_or_default(),
            result_code(game),
            game.start().rule().id(),
            game.course().rule().id(),
            game.named_opening().map(|opening| opening.to_string()),
            game.position().moves().len(),
            outline(game),
        ])?;

        let mut insert = connection
            .prepare_cached(&format!("INSERT INTO {} VALUES (?, ?, ?)", tables.positions))?;
        for (key, next) in positions(game) {
            insert.execute(params![key, id, next])?;
        }
        Ok(())
    }
}

/// The key of each position of the main line, with the code of the move that followed. Two passes
/// bring one back, which still counts once.
fn positions(game: &Game) -> impl Iterator<Item = (i64, i32)> {
    let (mut views, mut passes) = (KeyedViews::of(game.start()), 0);
    let line = game.position().moves().iter().copied().map(Some).chain(iter::once(None));
    line.filter_map(move |played| {
        let next = played.map_or(END, |played| move_code(views.in_shared_view(played)));
        let row = (passes < 2).then(|| (views.key().0.signed(), next));
        passes = if played == Some(Move::Pass) { passes + 1 } else { 0 };
        played.inspect(|&played| views.play(played));
        row
    })
}

fn outline(game: &Game) -> Option<String> {
    let excerpt =
        (game.tree().move_count() > MOST_READ_WHOLE).then(|| game.excerpt(usize::MAX))??;
    Some(Format::Json.write(&excerpt.game).ok()?.text())
}

/// What stays the same when a player is renamed, or a level's name translated.
fn identity(player: &Player) -> Option<&str> {
    player.profile().or(player.level()).or(player.label().is_none().then_some(""))
}
