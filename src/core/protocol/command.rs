//! What a manager can say to an engine.

use super::wire::{MAX_LINE_BYTES, TooLong, numbers, split_word};
use crate::{message::excerpt, rules::Size};

#[derive(Debug, PartialEq, Eq)]
pub enum Command {
    Start(Size),
    Restart,
    Begin,
    Turn([i32; 2]),
    Play([i32; 2]),
    TakeBack([i32; 2]),
    /// Each stone is its column, its row and its owner's number.
    Board {
        stones: Vec<[i32; 3]>,
        wants_move: bool,
    },
    Swap2Board(Vec<[i32; 2]>),
    Info {
        key: String,
        value: String,
    },
    About,
    ShowForbidden,
    ClearHash,
    Stop,
    End,
    Unknown(String),
    /// A known command that is badly written, and what is wrong with it.
    Invalid(String),
}

type Line = Result<String, TooLong>;

/// Takes the lines of one command. `None` at the end of the input.
pub fn next(lines: &mut impl Iterator<Item = Line>) -> Option<Command> {
    let Ok(line) = lines.next()? else { return Some(too_long()) };
    let (word, rest) = split_word(&line);
    let at_point = |command: fn([i32; 2]) -> Command| {
        numbers(rest).map_or_else(|| Command::Invalid(format!("{word} needs x,y")), command)
    };
    Some(match word.as_str() {
        "START" | "RECTSTART" => start(rest),
        "RESTART" => Command::Restart,
        "BEGIN" => Command::Begin,
        "TURN" => at_point(Command::Turn),
        "PLAY" => at_point(Command::Play),
        "TAKEBACK" => at_point(Command::TakeBack),
        "BOARD" | "YXBOARD" => stone_list(lines, "x,y,f", |stones| Command::Board {
            stones,
            wants_move: word == "BOARD",
        })?,
        "SWAP2BOARD" => stone_list(lines, "x,y", Command::Swap2Board)?,
        "INFO" => {
            let (key, value) = split_word(rest);
            Command::Info { key: key.to_ascii_lowercase(), value: value.to_owned() }
        }
        "ABOUT" => Command::About,
        "YXSHOWFORBID" => Command::ShowForbidden,
        "YXHASHCLEAR" => Command::ClearHash,
        "YXSTOP" | "STOP" => Command::Stop,
        "END" => Command::End,
        _ => Command::Unknown(excerpt(&word)),
    })
}

fn too_long() -> Command {
    Command::Invalid(format!("a line is longer than {} KiB", MAX_LINE_BYTES >> 10))
}

fn start(text: &str) -> Command {
    let square = numbers(text).filter(|[width, height]| width == height).map(|[width, _]| [width]);
    let size = numbers(text).or(square).and_then(|[n]| Size::try_from(u64::try_from(n).ok()?).ok());
    let (min, max) = (Size::MIN, Size::MAX);
    let refusal = || Command::Invalid(format!("the board must be square, from {min} to {max}"));
    size.map_or_else(refusal, Command::Start)
}

/// Reads to `DONE` even after a bad line, so that the whole command gets one answer.
fn stone_list<const N: usize>(
    lines: &mut impl Iterator<Item = Line>,
    form: &str,
    command: impl FnOnce(Vec<[i32; N]>) -> Command,
) -> Option<Command> {
    let (mut stones, mut fault) = (Vec::new(), None);
    loop {
        let Ok(line) = lines.next()? else {
            fault = Some(too_long());
            continue;
        };
        match (split_word(&line).0.as_str(), numbers(&line)) {
            ("DONE", _) => return fault.or(Some(command(stones))),
            ("END", _) => return Some(Command::End),
            (_, Some(stone)) if stones.len() < Size::MAX.area() => stones.push(stone),
            (_, Some(_)) => fault = Some(Command::Invalid("too many stones".into())),
            (_, None) => fault = Some(Command::Invalid(format!("not {form}: {}", excerpt(&line)))),
        }
    }
}
