//! Rows of five or more that the rule does not count.

use super::{Markup, Remark};
use crate::{
    message,
    rules::{Position, Run},
};

/// Why a row that one of the last two moves made has not won. The computer's reply comes too soon
/// for the last move alone to be read about.
pub fn short_of_five(position: &Position) -> Option<Remark> {
    position.to_move()?;
    let board = position.board();
    let recent = position.moves().iter().rev().take(2).filter_map(|played| played.point());
    let run = recent
        .filter_map(|point| Some((point, board.stone_at(point)?)))
        .find_map(|(point, side)| board.runs(point, side).find(|run| run.length() >= 5))?;
    let Run { first, last, .. } = run;
    let words = match run.length() {
        5 => message!(
            "The five {line} does not win: in Caro, a five must not be blocked at both ends"
        ),
        _ => message!("The row {line} is too long to win: this rule asks for exactly five"),
    };
    let markup = Markup { rows: vec![[first, last]], ..Markup::default() };
    Some(Remark::new(words.with("line", format!("{first}–{last}")), markup))
}
