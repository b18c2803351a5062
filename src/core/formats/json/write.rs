use std::{collections::VecDeque, iter, time::Duration};

use serde::Serialize;

use super::{
    Bookmark, Clock, Comment, FORMAT, GameFile, GameResult, Opening, Period, Proof, SeatKeys,
    SeriesKeys, Setup, VERSION, Variation, review,
};
use crate::{
    formats::limits,
    game::{Game, Keys, NodeId, Notes, OpeningRule, Part, Seat, TimeControl},
    message::Message,
    rules::{Move, Side},
};

pub fn write(game: &Game) -> Result<String, Message> {
    write_with(game, Keys::new())
}

/// With one more key, which a reader finds among the game's unknown keys.
pub fn write_with_key(game: &Game, key: &str, value: &impl Serialize) -> Result<String, Message> {
    let value = serde_json::to_value(value).map_err(Message::verbatim)?;
    write_with(game, Keys::from_iter([(key.to_owned(), value)]))
}

fn write_with(game: &Game, more_keys: Keys) -> Result<String, Message> {
    let unknown = |part| game.unknown_keys.of(part);
    let (mut variations, comments, study) = flatten(game)?;
    let main_line = variations.remove(0);
    let file = GameFile {
        format: FORMAT.to_owned(),
        version: VERSION,
        rule: Some(game.position().rule().to_string()),
        size: Some(game.position().size().lines().into()),
        date: game.date.clone(),
        event: game.event.clone(),
        round: game.round.clone().map(Into::into),
        rule_is_guessed: game.rule_is_guessed,
        proofs: proofs(game),
        study,
        players: Some(seats(game)),
        series: Some(game.seats.series)
            .filter(|series| series.games() > 0)
            .map(|series| SeriesKeys { series, unknown: unknown(Part::Series) }),
        opening: opening(game),
        rated: game.is_rated,
        counted: game.is_counted,
        clock: game.time_control.map(|control| clock(control, game)),
        setup: setup(game),
        moves: main_line.moves,
        times_ms: main_line.times_ms,
        variations,
        comments,
        review: review::write(game),
        result: game.outcome().map(|outcome| GameResult {
            winner: outcome.winner(),
            ending: outcome.ending(),
            reason: game.forfeit_reason().map(Message::to_string),
            unknown: unknown(Part::Result),
        }),
        unknown: unknown(Part::Whole).into_iter().chain(more_keys).collect(),
    };
    Ok(serde_json::to_string_pretty(&file).expect("a game file is plain data") + "\n")
}

fn seats(game: &Game) -> [SeatKeys; 2] {
    Seat::BOTH.map(|seat| SeatKeys {
        colour: game.seats.side(seat),
        player: game.seats[seat].clone(),
        unknown: game.unknown_keys.of(Part::Player(seat)),
    })
}

fn proofs(game: &Game) -> Vec<Proof> {
    let proofs = game.proofs.0.iter().map(|(key, proved)| Proof {
        position: key.to_string(),
        win_in: proved.win_in,
        line: proved.line.iter().copied().map(Move::Place).collect(),
    });
    proofs.collect()
}

fn opening(game: &Game) -> Option<Opening> {
    let (course, unknown) = (game.course(), game.unknown_keys.of(Part::Opening));
    (course.rule() != OpeningRule::Free || !unknown.is_empty()).then(|| Opening {
        rule: course.rule().to_string(),
        choices: course.choices().map(|(choice, _)| choice).collect(),
        times_ms: times_ms(course.choices().map(|(_, spent)| spent)),
        unknown,
    })
}

/// Empty if no clock ran.
fn times_ms(times: impl Iterator<Item = Duration> + Clone) -> Vec<u32> {
    let times = times.map(|time| time.as_millis() as u32);
    if times.clone().any(|time| time > 0) { times.collect() } else { Vec::new() }
}

fn clock(control: TimeControl, game: &Game) -> Clock {
    let (per, base, increment) = match control {
        TimeControl::PerMove(limit) => (Period::Move, limit, Duration::ZERO),
        TimeControl::PerGame { base, increment } => (Period::Game, base, increment),
    };
    let [seconds, increment] = [base, increment].map(|time| time.as_secs() as u32);
    Clock {
        per,
        seconds,
        increment,
        turn_ms: game.turn_time.as_millis() as u32,
        unknown: game.unknown_keys.of(Part::Clock),
    }
}

fn setup(game: &Game) -> Option<Setup> {
    let (start, unknown) = (game.start(), game.unknown_keys.of(Part::Setup));
    let [black, white] = Side::BOTH.map(|side| {
        let stones = start.board().stones().filter(|&(_, colour)| colour == side);
        stones.map(|(point, _)| Move::Place(point)).collect()
    });
    (!start.is_usual_start()).then(|| Setup {
        black,
        white,
        to_move: Some(start.mover(0)),
        unknown,
    })
}

/// A line that has been found but not yet written.
struct Branch {
    line: usize,
    after: usize,
    /// The root for the main line; for a variation, its first move.
    first: NodeId,
    nesting: usize,
}

type Flattened = (Vec<Variation>, Vec<Comment>, Option<Bookmark>);

/// Cuts the tree into lines, the main one first and each before those that leave it.
fn flatten(game: &Game) -> Result<Flattened, Message> {
    let tree = game.tree();
    let (mut lines, mut comments, mut bookmark) = (Vec::new(), Vec::new(), None);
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
            comments.extend(comment(game, node, line, after));
            if game.bookmark == Some(node) {
                bookmark = Some(Bookmark { line, after });
            }
        }
        lines.push(variation(game, &branch, nodes.strip_prefix(&[NodeId::ROOT]).unwrap_or(&nodes)));
    }
    Ok((lines, comments, bookmark))
}

fn variation(game: &Game, branch: &Branch, nodes: &[NodeId]) -> Variation {
    let tree = game.tree();
    Variation {
        line: branch.line,
        after: branch.after,
        moves: nodes.iter().map(|&node| tree.played(node)).collect(),
        times_ms: times_ms(nodes.iter().map(|&node| tree.time_spent(node))),
        unknown: game.unknown_keys.of(Part::Variation(branch.first)),
    }
}

fn comment(game: &Game, node: NodeId, line: usize, after: usize) -> Option<Comment> {
    let (notes, unknown) = (game.tree().notes(node), game.unknown_keys.of(Part::Comment(node)));
    (notes.is_some() || !unknown.is_empty()).then(|| {
        let Notes { comment: text, labels, properties: sgf } = notes.cloned().unwrap_or_default();
        let labels = labels.into_iter().map(|(point, text)| (point.to_string(), text)).collect();
        Comment { line, after, text, labels, sgf, unknown }
    })
}
