//! What a manager can say to an engine.

use super::{
    blocks::BlockChange,
    database,
    question::Question,
    soosyrv::SoosyrvStep,
    wire::{InputLine, MAX_LINE_BYTES, numbers, split_word},
};
use crate::{
    message::{excerpt, shorten},
    rules::Size,
};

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
    /// Yixin-Board's way to ask for Swap2, when the board has so many stones.
    Swap2Step {
        stones: usize,
    },
    Soosyrv(SoosyrvStep, Vec<[i32; 2]>),
    /// About the position that was last set.
    Ask(Question),
    Block(BlockChange),
    Info {
        key: String,
        value: String,
    },
    About,
    /// Yixin-Board's greeting.
    ShowInfo,
    ShowForbidden,
    /// Yixin-Board asks for them after each move.
    ShowStoredMoves,
    ClearHash,
    Stop,
    End,
    Unknown(String),
    /// A known command that is badly written, and what is wrong with it.
    Invalid(String),
}

impl ManagerCommand {
    pub fn asks_to_think(&self) -> bool {
        use ManagerCommand::*;
        matches!(
            self,
            Begin
                | Turn(_)
                | Board { wants_move: true, .. }
                | Ask(_)
                | Swap2Board(_)
                | Swap2Step { .. }
                | Soosyrv(..)
        )
    }
}

/// Takes the lines of one command. `None` at the end of the input.
pub fn next(lines: &mut impl Iterator<Item = InputLine>) -> Option<ManagerCommand> {
    let Ok(line) = lines.next()? else { return Some(too_long()) };
    let (word, rest) = split_word(&line);
    let at_point = |command: fn([i32; 2]) -> ManagerCommand| {
        numbers(rest).map_or_else(|| ManagerCommand::Invalid(format!("{word} needs x,y")), command)
    };
    let with_number = |default, question: fn(i32) -> Question| {
        let number = if rest.is_empty() { Some([default]) } else { numbers(rest) };
        let refusal = || ManagerCommand::Invalid(format!("{word} needs a number"));
        number.map_or_else(refusal, |[number]| ManagerCommand::Ask(question(number)))
    };
    // The opening rule refuses 0, once the stones have been read.
    let declared = || rest.parse().unwrap_or(0);
    let mut block = |change: fn(_) -> BlockChange| {
        stone_list(lines, "x,y", |points| ManagerCommand::Block(change(points)))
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
        "YXSWAP2STEP1" => ManagerCommand::Swap2Step { stones: 0 },
        "YXSWAP2STEP2" => ManagerCommand::Swap2Step { stones: 3 },
        "YXSWAP2STEP3" => ManagerCommand::Swap2Step { stones: 5 },
        "YXSOOSORVSTEP1" => ManagerCommand::Soosyrv(SoosyrvStep::Open, Vec::new()),
        "YXSOOSORVSTEP2" => soosyrv(lines, SoosyrvStep::FirstSwap)?,
        "YXSOOSORVSTEP3" => soosyrv(lines, SoosyrvStep::Fourth)?,
        "YXSOOSORVSTEP4" => soosyrv(lines, SoosyrvStep::SecondSwap(declared()))?,
        "YXSOOSORVSTEP5" => soosyrv(lines, SoosyrvStep::Offer(declared()))?,
        "YXSOOSORVSTEP6" => soosyrv(lines, SoosyrvStep::Pick)?,
        "YXNBEST" => with_number(1, |count| Question::Lines(count.max(1) as usize)),
        "YXSEARCHDEFEND" => ManagerCommand::Ask(Question::Defences),
        "YXBALANCEONE" => with_number(0, Question::MoveWorth),
        "YXBALANCETWO" => with_number(0, Question::PairWorth),
        "YXBLOCK" => block(BlockChange::AddPoints)?,
        "YXBLOCKUNDO" => block(BlockChange::RemovePoints)?,
        "YXBLOCKRESET" => ManagerCommand::Block(BlockChange::ClearPoints),
        "YXBLOCKPATH" => block(BlockChange::AddPath)?,
        "YXBLOCKPATHUNDO" => block(BlockChange::RemovePath)?,
        "YXBLOCKPATHRESET" => ManagerCommand::Block(BlockChange::ClearPaths),
        "INFO" => {
            let (key, value) = split_word(rest);
            // No key or number is nearly so long, and many commands may be waiting.
            let [key, value] = [&key.to_ascii_lowercase(), value].map(|text| shorten(text, 100));
            ManagerCommand::Info { key, value }
        }
        "ABOUT" => ManagerCommand::About,
        "YXSHOWINFO" => ManagerCommand::ShowInfo,
        "YXSHOWFORBID" => ManagerCommand::ShowForbidden,
        "YXHASHCLEAR" => ManagerCommand::ClearHash,
        "YXSTOP" | "STOP" => ManagerCommand::Stop,
        "END" => ManagerCommand::End,
        _ => match database::tail_of(&word) {
            Some(tail) => database::skip(&word, tail, rest, lines)?,
            None => ManagerCommand::Unknown(excerpt(&word)),
        },
    })
}

fn soosyrv(
    lines: &mut impl Iterator<Item = InputLine>,
    step: SoosyrvStep,
) -> Option<ManagerCommand> {
    stone_list(lines, "x,y", |stones| ManagerCommand::Soosyrv(step, stones))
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
pub fn stone_list<const N: usize>(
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
