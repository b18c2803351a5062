//! What a manager can say to an engine.

use super::wire::{MAX_LINE_BYTES, TooLong, numbers, split_word};
use crate::{message::excerpt, rules::Size};

#[derive(Debug, PartialEq, Eq)]
pub enum ManagerCommand {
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

type InputLine = Result<String, TooLong>;

/// Takes the lines of one command. `None` at the end of the input.
pub fn next(lines: &mut impl Iterator<Item = InputLine>) -> Option<ManagerCommand> {
    let Ok(line) = lines.next()? else { return Some(too_long()) };
    let (word, rest) = split_word(&line);
    let at_point = |command: fn([i32; 2]) -> ManagerCommand| {
        numbers(rest).map_or_else(|| ManagerCommand::Invalid(format!("{word} needs x,y")), command)
    };
    Some(match word.as_str() {
        "START" | "RECTSTART" => start(rest),
        "RESTART" => ManagerCommand::Restart,
        "BEGIN" => ManagerCommand::Begin,
        "TURN" => at_point(ManagerCommand::Turn),
        "PLAY" => at_point(ManagerCommand::Play),
        "TAKEBACK" => at_point(ManagerCommand::TakeBack),
        "BOARD" | "YXBOARD" => stone_list(lines, "x,y,f", |stones| ManagerCommand::Board {
            stones,
            wants_move: word == "BOARD",
        })?,
        "SWAP2BOARD" => stone_list(lines, "x,y", ManagerCommand::Swap2Board)?,
        "INFO" => {
            let (key, value) = split_word(rest);
            ManagerCommand::Info { key: key.to_ascii_lowercase(), value: value.to_owned() }
        }
        "ABOUT" => ManagerCommand::About,
        "YXSHOWFORBID" => ManagerCommand::ShowForbidden,
        "YXHASHCLEAR" => ManagerCommand::ClearHash,
        "YXSTOP" | "STOP" => ManagerCommand::Stop,
        "END" => ManagerCommand::End,
        _ => ManagerCommand::Unknown(excerpt(&word)),
    })
}

fn too_long() -> ManagerCommand {
    ManagerCommand::Invalid(format!("a line is longer than {} KiB", MAX_LINE_BYTES >> 10))
}

fn start(text: &str) -> ManagerCommand {
    let square = numbers(text).filter(|[width, height]| width == height).map(|[width, _]| [width]);
    let size = numbers(text).or(square).and_then(|[n]| Size::try_from(u64::try_from(n).ok()?).ok());
    let (min, max) = (Size::MIN, Size::MAX);
    let refusal =
        || ManagerCommand::Invalid(format!("the board must be square, from {min} to {max}"));
    size.map_or_else(refusal, ManagerCommand::Start)
}

/// Reads to `DONE` even after a bad line, so that the whole command gets one answer.
fn stone_list<const N: usize>(
    lines: &mut impl Iterator<Item = InputLine>,
    form: &str,
    command: impl FnOnce(Vec<[i32; N]>) -> ManagerCommand,
) -> Option<ManagerCommand> {
    let (mut stones, mut fault) = (Vec::new(), None);
    loop {
        let Ok(line) = lines.next()? else {
            fault = Some(too_long());
            continue;
        };
        match (split_word(&line).0.as_str(), numbers(&line)) {
            ("DONE", _) => return fault.or(Some(command(stones))),
            ("END", _) => return Some(ManagerCommand::End),
            (_, Some(stone)) if stones.len() < Size::MAX.area() => stones.push(stone),
            (_, Some(_)) => fault = Some(ManagerCommand::Invalid("too many stones".into())),
            (_, None) => {
                fault = Some(ManagerCommand::Invalid(format!("not {form}: {}", excerpt(&line))))
            }
        }
    }
}
