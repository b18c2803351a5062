//! What was played in a position, however it was reached and however it lay.

use std::{cmp::Reverse, collections::BTreeMap};

use rusqlite::types::Value;

use super::{
    Database, Filter, Result, Scope,
    entry::{DRAW, END, coded_move, win_of},
    filter::Condition,
};
use crate::{
    game::{Game, NodeId},
    rules::{KeyedViews, Move, Position, PositionKey, Side, Symmetry},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcomes {
    /// Those without a result too.
    pub games: usize,
    pub black_wins: usize,
    pub white_wins: usize,
    pub draws: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Continuation {
    pub played: Move,
    pub score: Outcomes,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exploration {
    /// Of all the games that reach the position, and those that end there.
    pub score: Outcomes,
    /// The most played first. Of moves that the position's own symmetry makes equal, only one.
    pub moves: Vec<Continuation>,
}

impl Outcomes {
    pub(super) fn add(&mut self, result: u8, games: usize) {
        self.games += games;
        self.black_wins += games * usize::from(result == win_of(Side::Black));
        self.white_wins += games * usize::from(result == win_of(Side::White));
        self.draws += games * usize::from(result == DRAW);
    }

    pub fn wins(self, side: Side) -> usize {
        if side == Side::Black { self.black_wins } else { self.white_wins }
    }
}

impl Database {
    pub fn explore(&self, position: &Position, filter: &Filter) -> Result<Exploration> {
        let ((key, view), size) = (PositionKey::of(position), position.size());
        let (mut score, mut by_move) = (Outcomes::default(), BTreeMap::<_, Outcomes>::new());
        for (next, result, games) in self.counts(key, filter)? {
            score.add(result, games);
            by_move.entry(next).or_default().add(result, games);
        }
        let continuation = |(code, score)| {
            let played = view.inverse().apply_to_move(size, coded_move(code, size)?);
            // Books show the one that is furthest up and to the right.
            let twins = played.point().into_iter().flat_map(|at| Symmetry::twins(position, at));
            let shown = twins.max_by_key(|point| (point.row(), point.column()));
            Some(Continuation { played: shown.map_or(Move::Pass, Move::Place), score })
        };
        let mut moves: Vec<_> = by_move.into_iter().filter_map(continuation).collect();
        moves.sort_by_key(|it| (Reverse(it.score.games), it.played.point()));
        Ok(Exploration { score, moves })
    }

    /// The ids of so many games that reach the position: the player's own, and then those that
    /// were imported last.
    pub fn games_at(&self, position: &Position, filter: &Filter, most: usize) -> Result<Vec<i64>> {
        let mut ids = Vec::new();
        for (kind, order) in [("game < 0", "game"), ("game > 0", "game DESC")] {
            let (rows, values) = self.reaching(PositionKey::of(position).0, filter, kind)?;
            let query =
                format!("SELECT game FROM {rows} ORDER BY {order} LIMIT {}", most - ids.len());
            ids.extend(self.rows(&query, values, |row| row.get::<_, i64>(0))?);
        }
        Ok(ids)
    }

    /// How many of the moves that led to `end` stay in positions that other games reach too. Those
    /// that end where it does are taken for the game itself. `None` if no other starts as it does.
    pub fn known_moves(&self, end: &Position, filter: &Filter) -> Result<Option<usize>> {
        let mut position = end.clone();
        let games = |key, only_ends: bool| -> Result<usize> {
            let counts = self.counts(key, filter)?.into_iter();
            Ok(counts
                .filter(|&(next, ..)| !only_ends || next == END)
                .map(|(.., games)| games)
                .sum())
        };
        let itself = games(PositionKey::of(end).0, true)?;
        while games(PositionKey::of(&position).0, false)? <= itself {
            if position.undo().is_none() {
                return Ok(None);
            }
        }
        Ok(Some(position.moves().len()))
    }

    /// The games by the code of their next move and by their result.
    fn counts(&self, key: PositionKey, filter: &Filter) -> Result<Vec<(i32, u8, usize)>> {
        let mut counts = Vec::new();
        let tallied = "SELECT next, year, result, games FROM tallies WHERE key = ?";
        let tallies: Vec<(i32, u32, u8, usize)> = match filter.is_coarse() {
            true => self.rows(tallied, vec![key.signed().into()], |row| row.try_into())?,
            false => Vec::new(),
        };
        let kind = if tallies.is_empty() && filter.scope != Scope::Own { "1" } else { "game < 0" };
        let is_wanted = |year: u32| {
            filter.since.is_none_or(|day| year >= day / 10_000)
                && filter.until.is_none_or(|day| (1..=day / 10_000).contains(&year))
        };
        let wanted = tallies.into_iter().filter(|&(_, year, ..)| is_wanted(year));
        counts.extend(wanted.map(|(next, _, result, games)| (next, result, games)));
        let (rows, values) = self.reaching(key, filter, kind)?;
        let query = format!("SELECT next, result, count(*) FROM {rows} GROUP BY 1, 2");
        counts.extend(self.rows(&query, values, |row| <(i32, u8, usize)>::try_from(row))?);
        Ok(counts)
    }

    /// The SQL for the rows of a position, among a kind of games.
    fn reaching(
        &self,
        key: PositionKey,
        filter: &Filter,
        kind: &str,
    ) -> Result<(String, Vec<Value>)> {
        // Where much of the database comes by, a player's games are quicker to find from the other end.
        let crowded =
            "SELECT total(games) * 5 > coalesce((SELECT max(id) FROM games WHERE id > 0), 0)
                       FROM tallies WHERE key = ?";
        let from_games = filter.player.is_some()
            && self.connection.query_row(crowded, [key.signed()], |row| row.get(0))?;
        let tables =
            if from_games { "games CROSS JOIN positions" } else { "positions CROSS JOIN games" };
        let Condition { sql, mut values } = filter.condition();
        values.insert(0, key.signed().into());
        Ok((format!("{tables} ON id = game WHERE key = ? AND {kind} AND {sql}"), values))
    }
}

/// The node at which a game reaches the position, and the symmetry that leads from there to it.
pub fn turn_to_match(game: &Game, position: &Position) -> Option<(NodeId, Symmetry)> {
    let (mut views, (key, view)) = (KeyedViews::of(game.start()), PositionKey::of(position));
    let mut nodes = game.main_line();
    let mut node = NodeId::ROOT;
    while views.key().0 != key {
        node = nodes.next()?;
        views.play(game.tree().played(node));
    }
    Some((node, views.key().1.then(view.inverse())))
}
