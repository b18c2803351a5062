use std::{collections::VecDeque, iter, time::Duration};

use super::{
    Clock, Comment, FORMAT, GameFile, GameResult, Opening, Period, Seat, Setup, VERSION, Variation,
    review,
};
use crate::{
    formats::limits,
    game::{Game, NodeId, OpeningRule, Player, Seats, TimeControl, Tree},
    message::Message,
    rules::{Move, Position, Side},
};

pub fn write(game: &Game) -> Result<String, Message> {
    let (mut variations, comments) = flatten(game)?;
    let main_line = variations.remove(0);
    let file = GameFile {
        format: FORMAT.to_owned(),
        version: VERSION,
        rule: Some(game.position().rule().to_string()),
        size: Some(game.position().size().lines().into()),
        date: game.date.clone(),
        event: game.event.clone(),
        players: Some(seats(&game.seats)),
        series: Some(game.seats.series).filter(|series| series.games() > 0),
        opening: opening(game),
        rated: game.is_rated,
        counted: game.is_counted,
        clock: game.time_control.map(|control| clock(control, game.turn_time)),
        setup: setup(game.start()),
        moves: main_line.moves,
        times_ms: main_line.times_ms,
        variations,
        comments,
        review: review::write(game),
        result: game.outcome().map(|outcome| GameResult {
            winner: outcome.winner(),
            ending: outcome.ending(),
            reason: game.forfeit_reason().map(Message::to_string),
        }),
    };
    Ok(serde_json::to_string_pretty(&file).expect("a game file is plain data") + "\n")
}

fn seats(seats: &Seats) -> [Seat; 2] {
    [seats.first_seat_side, seats.first_seat_side.other()].map(|colour| {
        let Player { name, level, is_auto, engine, profile } = seats.player(colour).clone();
        Seat { colour, name, level, auto: is_auto, engine, profile }
    })
}

fn opening(game: &Game) -> Option<Opening> {
    let opening = game.opening();
    (opening.rule() != OpeningRule::Free).then(|| Opening {
        rule: opening.rule().to_string(),
        choices: opening.choices().to_vec(),
        times_ms: times_ms(opening.times().iter().copied()),
    })
}

/// Empty if no clock ran.
fn times_ms(times: impl Iterator<Item = Duration> + Clone) -> Vec<u32> {
    let times = times.map(|time| time.as_millis() as u32);
    if times.clone().any(|time| time > 0) { times.collect() } else { Vec::new() }
}

fn clock(control: TimeControl, turn_time: Duration) -> Clock {
    let (per, base, increment) = match control {
        TimeControl::PerMove(limit) => (Period::Move, limit, Duration::ZERO),
        TimeControl::PerGame { base, increment } => (Period::Game, base, increment),
    };
    let [seconds, increment] = [base, increment].map(|time| time.as_secs() as u32);
    Clock { per, seconds, increment, turn_ms: turn_time.as_millis() as u32 }
}

fn setup(start: &Position) -> Option<Setup> {
    let [black, white] = Side::BOTH.map(|side| {
        let stones = start.board().stones().filter(|&(_, colour)| colour == side);
        stones.map(|(point, _)| Move::Place(point)).collect()
    });
    (!start.is_usual_start()).then(|| Setup { black, white, to_move: Some(start.mover(0)) })
}

/// A line that has been found but not yet written.
struct Branch {
    line: usize,
    after: usize,
    /// The root for the main line; for a variation, its first move.
    first: NodeId,
    nesting: usize,
}

/// Cuts the tree into lines, the main one first and each before those that leave it.
fn flatten(game: &Game) -> Result<(Vec<Variation>, Vec<Comment>), Message> {
    let tree = game.tree();
    let (mut lines, mut comments) = (Vec::new(), Vec::new());
    let mut waiting =
        VecDeque::from([Branch { line: 0, after: 0, first: NodeId::ROOT, nesting: 0 }]);
    while let Some(branch) = waiting.pop_front() {
        limits::check_nesting(branch.nesting)?;
        let line = lines.len();
        let (nodes, first_number): (Vec<_>, _) = match line {
            0 => (iter::once(NodeId::ROOT).chain(game.main_line()).collect(), 0),
            _ => (tree.line_from(branch.first).collect(), branch.after + 1),
        };
        for (index, &node) in nodes.iter().enumerate() {
            let after = first_number + index;
            let others = tree.children(node).filter(|child| nodes.get(index + 1) != Some(child));
            waiting.extend(others.map(|first| Branch {
                line,
                after,
                first,
                nesting: branch.nesting + 1,
            }));
            comments.extend(comment(tree, node, line, after));
        }
        lines.push(variation(tree, &branch, nodes.strip_prefix(&[NodeId::ROOT]).unwrap_or(&nodes)));
    }
    Ok((lines, comments))
}

fn variation(tree: &Tree, branch: &Branch, nodes: &[NodeId]) -> Variation {
    Variation {
        line: branch.line,
        after: branch.after,
        moves: nodes.iter().map(|&node| tree.played(node)).collect(),
        times_ms: times_ms(nodes.iter().map(|&node| tree.time_spent(node))),
    }
}

fn comment(tree: &Tree, node: NodeId, line: usize, after: usize) -> Option<Comment> {
    let (text, labels) = (tree.comment(node), tree.labels(node));
    (text.is_some() || labels.is_some()).then(|| Comment {
        line,
        after,
        text: text.unwrap_or_default().to_owned(),
        labels: labels
            .into_iter()
            .flatten()
            .map(|(point, text)| (point.to_string(), text.clone()))
            .collect(),
    })
}
