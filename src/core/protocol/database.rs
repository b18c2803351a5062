//! Yixin-Board's commands for databases and files. Wuzi has neither, but must read each command to
//! its end, or the lines that follow it would be taken for commands.

use std::iter;

use super::{
    command::{ManagerCommand, stone_list},
    wire::InputLine,
};

/// Yixin-Board leaves the marks of the last search on its board until it hears this.
pub const NO_STORED_MOVES: [&str; 2] = ["MESSAGE DATABASE REFRESH", "MESSAGE DATABASE DONE"];

/// What follows a command's first line.
pub enum Tail {
    Nothing,
    FileName,
    Stones,
    /// A text in quotes, which may have many lines. The first stone follows on its last line.
    TextAndStones,
}

pub fn tail_of(word: &str) -> Option<Tail> {
    Some(match word.strip_prefix("YX")? {
        "SAVEDATABASE" | "DBCHECK" | "DBFIX" => Tail::Nothing,
        "SETDATABASE" | "DBMERGE" | "DBSPLIT" | "DBTOPOS" | "DBTOTXT" | "DBTOTXTALL"
        | "TXTTODB" | "LIBTODB" | "HASHDUMP" | "HASHLOAD" => Tail::FileName,
        "EDITTEXTDATABASE" => Tail::TextAndStones,
        "QUERYDATABASEALL"
        | "QUERYDATABASEALLT"
        | "QUERYDATABASEONE"
        | "QUERYDATABASETEXT"
        | "EDITLABELDATABASE"
        | "EDITTVDDATABASE"
        | "SETBESTMOVEDATABASE"
        | "CLEARBESTMOVEDATABASE"
        | "DELETEDATABASEONE"
        | "DELETEDATABASEALL" => Tail::Stones,
        _ => return None,
    })
}

/// `rest` followed the command's `word` on its line. `None` at the end of the input.
pub fn skip(
    word: &str,
    tail: Tail,
    rest: &str,
    lines: &mut impl Iterator<Item = InputLine>,
) -> Option<ManagerCommand> {
    let answer = match word.starts_with("YXQUERYDATABASEALL") {
        true => ManagerCommand::ShowStoredMoves,
        false => ManagerCommand::Invalid("Wuzi has no database, and uses no files".into()),
    };
    let first_stone = match tail {
        Tail::Nothing => return Some(answer),
        Tail::FileName => return lines.next().map(|_| answer),
        Tail::Stones => None,
        Tail::TextAndStones => {
            let text = iter::once(rest.strip_prefix('"').unwrap_or("\"").to_owned());
            let after = text.chain(lines.flatten()).find_map(|line| after_quote(&line))?;
            Some(after).filter(|after| !after.trim().is_empty())
        }
    };
    stone_list::<2>(&mut first_stone.map(Ok).into_iter().chain(lines), "x,y", |_| answer)
}

/// What follows the first quotation mark that no backslash protects.
fn after_quote(line: &str) -> Option<String> {
    let mut letters = line.chars();
    loop {
        match letters.next()? {
            '"' => return Some(letters.collect()),
            '\\' => _ = letters.next(),
            _ => {}
        }
    }
}
