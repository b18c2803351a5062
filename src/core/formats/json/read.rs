use std::{iter, time::Duration};

use serde::{Deserialize, de::DeserializeOwned};

use serde_json::error::Category;

use super::{
    Clock, Comment, FORMAT, GameFile, GameResult, MoveList, Period, Proof, SeatKeys, Setup,
    VERSION, Variation, review,
};
use crate::{
    formats::{Assumed, limits},
    game::{
        Concession, Ending, Game, NodeId, OpeningRule, Part, Proofs, Proved, Seat, Seats,
        TimeControl, Tree, UnknownKeys, at_move,
    },
    message,
    message::{Message, printable, shorten},
    rules::{Board, Illegal, Move, Position, PositionKey, Rule, Side, Size},
};

pub fn read(text: &str, assumed: Assumed) -> Result<Game, Message> {
    check_header(text)?;
    let file: GameFile = parse(text)?;
    let written = file.rule.as_deref().map(str::parse).transpose()?;
    let rule =
        if file.rule_is_guessed { assumed.rule.or(written) } else { written.or(assumed.rule) };
    let rule = rule.unwrap_or_default();
    let size = file.size.map(Size::try_from).transpose()?.or(assumed.size).unwrap_or_default();
    let start = match &file.setup {
        Some(setup) => set_up(setup, rule, size)?,
        None => Position::new(rule, size),
    };

    let unflattened = Unflattened::of(&file, size)?;
    let bookmark = file.study.as_ref().map(|it| unflattened.node(it.line, it.after));
    let Unflattened { tree, lines, unknown_keys } = unflattened;
    let (mut game, bad_moves) =
        Game::from_tree(start, tree, lines[0].nodes[file.moves.moves.len()]);
    if let Some(&bad) = bad_moves.first() {
        let line = lines.iter().position(|line| line.nodes[1..].contains(&bad.node));
        return Err(in_line(line.unwrap_or_default(), bad.into()));
    }

    game.set_review(review::read(&file.review, &game));
    game.unknown_keys = unknown_keys;
    keep_unknown_keys(&file, &mut game.unknown_keys);
    game.bookmark = bookmark.map(|node| node.unwrap_or(game.head()));
    game.proofs = Proofs(file.proofs.iter().filter_map(proof).collect());
    game.rule_is_guessed = file.rule_is_guessed && assumed.rule.is_none();
    game.round = file.round.map(|it| it.as_str().map_or_else(|| it.to_string(), str::to_owned));
    game.event = file.event;
    game.date = file.date;
    game.seats = file.players.map(seats).transpose()?.unwrap_or_default();
    game.seats.series = file.series.map(|keys| keys.series).unwrap_or_default();
    (game.is_rated, game.is_counted) = (file.rated, file.counted);
    if let Some(opening) = file.opening {
        let times = opening.times_ms.into_iter().chain(iter::repeat(0));
        let times = times.map(|millis| Duration::from_millis(millis.into()));
        let opening_rule: OpeningRule = opening.rule.parse()?;
        // One that was guessed goes with the guess that it rested on.
        if !file.rule_is_guessed || opening_rule.check(rule, size).is_ok() {
            game.set_opening(opening_rule, opening.choices.into_iter().zip(times))?;
        }
    }
    if let Some(clock) = file.clock {
        game.time_control = Some(time_control(&clock)?);
        game.turn_time = Duration::from_millis(clock.turn_ms.into());
    }
    if let Some(result) = file.result {
        end(&mut game, result)?;
    }
    Ok(game)
}

fn proof(Proof { position, win_in, line }: &Proof) -> Option<(PositionKey, Proved)> {
    let line = line.moves.iter().map_while(|played| played.point()).collect();
    Some((position.parse().ok()?, Proved { win_in: *win_in, line }))
}

/// Those of variations and comments go with their moves instead.
fn keep_unknown_keys(file: &GameFile, kept: &mut UnknownKeys) {
    let parts = [
        (Part::Whole, Some(&file.unknown)),
        (Part::Series, file.series.as_ref().map(|it| &it.unknown)),
        (Part::Opening, file.opening.as_ref().map(|it| &it.unknown)),
        (Part::Clock, file.clock.as_ref().map(|it| &it.unknown)),
        (Part::Setup, file.setup.as_ref().map(|it| &it.unknown)),
        (Part::Result, file.result.as_ref().map(|it| &it.unknown)),
    ];
    for (part, keys) in parts {
        kept.add(part, keys.cloned().unwrap_or_default());
    }
    for (seat, keys) in Seat::BOTH.into_iter().zip(file.players.iter().flatten()) {
        kept.add(Part::Player(seat), keys.unknown.clone());
    }
    for (index, judged) in file.review.iter().enumerate() {
        kept.add(Part::Judgement(index), judged.unknown.clone());
    }
}

pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Message> {
    serde_json::from_str(text.trim_end()).map_err(|error| match error.classify() {
        Category::Eof => message!("The file is damaged: it ends too soon"),
        Category::Data => message!(
            "The file is damaged: a value is missing or of the wrong kind ({detail})",
            detail = shorten(&error.to_string(), 200)
        ),
        Category::Syntax | Category::Io => message!(
            "The file is damaged at line {line}, column {column}",
            line = error.line(),
            column = error.column()
        ),
    })
}

/// Read on its own, because a later version may give the other keys any shape.
#[derive(Deserialize)]
struct Preamble {
    format: Option<String>,
    version: Option<u64>,
}

/// Whether these bytes are one of Wuzi's files, in a version beyond the known one.
pub fn is_from_newer_release(bytes: &[u8], known: u64) -> bool {
    serde_json::from_slice(bytes).is_ok_and(|it: Preamble| it.version > Some(known))
}

fn check_header(text: &str) -> Result<(), Message> {
    let header: Preamble = parse(text)?;
    if !header.format.is_some_and(|format| format.trim().eq_ignore_ascii_case(FORMAT)) {
        return Err(message!("This JSON is not a Wuzi game: its “format” is not “wuzi”"));
    }
    header.version.map_or(Ok(()), |version| check_version(version, VERSION))
}

pub fn check_version(version: u64, known: u64) -> Result<(), Message> {
    (version <= known).then_some(()).ok_or_else(|| {
        message!(
            "This file is in format version {version}, from a newer Wuzi; this one reads version {known}",
            version = version,
            known = known,
        )
    })
}

fn set_up(setup: &Setup, rule: Rule, size: Size) -> Result<Position, Message> {
    let in_setup = |cause| message!("Set-up stones: {cause}").with_message("cause", cause);
    let mut board = Board::new(size);
    for (side, stones) in [(Side::Black, &setup.black), (Side::White, &setup.white)] {
        if let Some(cause) = stones.unreadable.as_deref() {
            return Err(in_setup(cause.clone()));
        }
        for point in stones.moves.iter().copied().filter_map(Move::point) {
            board.put(point, side).map_err(|cause| in_setup(cause.into()))?;
        }
    }
    Position::from_setup(rule, board, setup.to_move.unwrap_or(Side::Black))
}

fn seats([first, second]: [SeatKeys; 2]) -> Result<Seats, Message> {
    if first.colour == second.colour {
        return Err(message!("Both players have the same colour"));
    }
    let first_seat_side = first.colour;
    let players = [first.player, second.player];
    Ok(Seats { players, first_seat_side, ..Seats::default() })
}

fn time_control(clock: &Clock) -> Result<TimeControl, Message> {
    if clock.seconds == 0 {
        return Err(message!("The clock must give at least one second"));
    }
    let [base, increment] =
        [clock.seconds, clock.increment].map(u64::from).map(Duration::from_secs);
    Ok(match clock.per {
        Period::Move => TimeControl::PerMove(base),
        Period::Game => TimeControl::PerGame { base, increment },
    })
}

/// Endings on the board are the referee's to find, so editing the moves is enough to change them.
fn end(
    game: &mut Game,
    GameResult { winner, ending, reason, .. }: GameResult,
) -> Result<(), Message> {
    let loser =
        winner.map(Side::other).ok_or_else(|| message!("The result does not name the winner"));
    match ending {
        Ending::Five | Ending::Foul | Ending::Full | Ending::Passes => {}
        Ending::Dead => game.end_if_dead(),
        Ending::Agreed => game.concede(Concession::DrawAgreed),
        Ending::Forfeit => game.concede(Concession::Forfeited(loser?)),
        Ending::Unknown => game.concede(Concession::Unexplained(loser?)),
        Ending::Resign => game.concede(Concession::Resigned(loser?)),
        Ending::Time => game.concede(Concession::OutOfTime(loser?)),
    }
    if let Some(reason) = reason {
        game.explain_forfeit(Message::verbatim(printable(&shorten(&reason, 400))));
    }
    Ok(())
}

fn in_line(line: usize, cause: Message) -> Message {
    match line {
        0 => cause,
        _ => message!("Variation {line}: {cause}", line = line).with_message("cause", cause),
    }
}

/// The tree as it grows, and where each of the file's lines lies in it.
#[derive(Default)]
struct Unflattened {
    tree: Tree,
    lines: Vec<FileLine>,
    unknown_keys: UnknownKeys,
}

struct FileLine {
    /// How many moves come before its first.
    after: usize,
    /// The node that it leaves, then its own.
    nodes: Vec<NodeId>,
    nesting: usize,
}

impl Unflattened {
    fn of(file: &GameFile, size: Size) -> Result<Self, Message> {
        let in_variations: usize = file.variations.iter().map(|line| line.moves.moves.len()).sum();
        limits::check_move_count(file.moves.moves.len() + in_variations)?;

        let mut lines = Self::default();
        lines.add(
            FileLine { after: 0, nodes: vec![NodeId::ROOT], nesting: 0 },
            &file.moves,
            &file.times_ms,
        )?;
        for (number, variation) in (1..).zip(&file.variations) {
            lines.add_variation(variation).map_err(|cause| in_line(number, cause))?;
        }
        for (number, comment) in (1..).zip(&file.comments) {
            lines.add_comment(comment, size).map_err(|cause| {
                message!("Comment {number}: {cause}", number = number).with_message("cause", cause)
            })?;
        }
        Ok(lines)
    }

    fn add_comment(&mut self, comment: &Comment, size: Size) -> Result<(), Message> {
        let node = self.node(comment.line, comment.after)?;
        self.tree.annotate(node, |notes| {
            notes.add_comment(&comment.text);
            notes.properties.extend_from_slice(&comment.sgf);
        });
        self.unknown_keys.add(Part::Comment(node), comment.unknown.clone());
        for (name, text) in &comment.labels {
            let point = name.parse()?;
            if !size.contains(point) {
                return Err(Illegal::OffBoard(point, size).into());
            }
            self.tree.set_label(node, point, text.clone());
        }
        Ok(())
    }

    fn add_variation(&mut self, variation: &Variation) -> Result<(), Message> {
        let nodes = vec![self.node(variation.line, variation.after)?];
        let nesting = self.lines[variation.line].nesting + 1;
        limits::check_nesting(nesting)?;
        self.add(
            FileLine { after: variation.after, nodes, nesting },
            &variation.moves,
            &variation.times_ms,
        )?;
        if let Some(&first) = self.lines.last().and_then(|line| line.nodes.get(1)) {
            self.unknown_keys.add(Part::Variation(first), variation.unknown.clone());
        }
        Ok(())
    }

    fn add(
        &mut self,
        mut line: FileLine,
        list: &MoveList,
        times_ms: &[u32],
    ) -> Result<(), Message> {
        if let Some(cause) = list.unreadable.as_deref() {
            return Err(at_move(line.after + list.moves.len() + 1, cause.clone()));
        }
        for (index, &played) in list.moves.iter().enumerate() {
            let node = self.tree.add(line.nodes[index], played);
            if let Some(&spent) = times_ms.get(index) {
                self.tree.set_time_spent(node, Duration::from_millis(spent.into()));
            }
            line.nodes.push(node);
        }
        self.lines.push(line);
        Ok(())
    }

    fn node(&self, line: usize, after: usize) -> Result<NodeId, Message> {
        let found =
            self.lines.get(line).and_then(|line| line.nodes.get(after.checked_sub(line.after)?));
        found.copied().ok_or_else(|| {
            message!("There is no move {number} in line {line}", number = after, line = line)
        })
    }
}
