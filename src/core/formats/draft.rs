//! Another program's record as it is read. Where it goes bad, that line ends with a warning.

use super::{Opened, limits};
use crate::{
    game::{Concession, Game, NodeId, Outcome, Tree, at_move},
    message,
    message::Message,
    rules::{Move, Point, Position, Size},
};

const MOST_WARNINGS: usize = 10;

/// The end of a line that is being read: its last node and how many moves lead there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Tip {
    pub node: NodeId,
    pub length: usize,
}

impl Tip {
    pub const START: Self = Self { node: NodeId::ROOT, length: 0 };
}

#[derive(Default)]
pub struct Draft {
    pub tree: Tree,
    warnings: Vec<Message>,
}

impl Draft {
    /// Returns the line's new tip, or `None` once it has gone bad. Only a limit is an error.
    pub fn extend(
        &mut self,
        tip: Option<Tip>,
        played: Result<Move, Message>,
    ) -> Result<Option<Tip>, Message> {
        let Some(tip) = tip else { return Ok(None) };
        let length = tip.length + 1;
        let node = played.map(|played| self.tree.add(tip.node, played));
        limits::check_move_count(self.tree.move_count())?;
        Ok(node
            .map_err(|cause| self.cut_short(at_move(length, cause)))
            .ok()
            .map(|node| Tip { node, length }))
    }

    pub fn warn(&mut self, warning: Message) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(warning);
        }
    }

    /// `head` is the end of the main line. Somebody else's record is for reading, so it is a study.
    pub fn finish(mut self, start: Position, head: NodeId) -> Opened {
        let (mut game, bad_moves) = Game::from_tree(start, std::mem::take(&mut self.tree), head);
        game.make_study();
        for &bad in bad_moves.iter().take(MOST_WARNINGS) {
            self.cut_short(bad.into());
        }
        Opened { game, warnings: self.warnings, omissions: Vec::new() }
    }

    /// Reads a record that has one line only.
    pub fn of_line(
        start: Position,
        moves: impl Iterator<Item = Result<Move, Message>>,
    ) -> Result<Opened, Message> {
        let (mut draft, mut tip) = (Self::default(), Tip::START);
        for played in moves {
            let Some(next) = draft.extend(Some(tip), played)? else { break };
            tip = next;
        }
        Ok(draft.finish(start, tip.node))
    }

    fn cut_short(&mut self, cause: Message) {
        self.warn(message!("{cause}. The line stops before it.").with_message("cause", cause));
    }
}

/// Gives the game the result that its record states, unless the board has decided it. Returns
/// whether the game then has that winner.
pub fn settle(game: &mut Game, stated: Concession) -> bool {
    game.concede(stated);
    game.outcome().map(Outcome::winner) == Some(Outcome::Conceded(stated).winner())
}

/// Most formats count rows from the top. Both numbers count from 0.
pub fn from_top_left(size: Size, column: i32, row: i32) -> Option<Point> {
    size.point(column, (i32::from(size.lines()) - 1).checked_sub(row)?)
}

pub fn row_from_top(size: Size, point: Point) -> u8 {
    size.lines() - 1 - point.row()
}

pub fn not_a_point(text: &str) -> Message {
    message!("“{text}” is not a point on the board", text = message::excerpt(text))
}

/// A size given as a width and a height.
pub fn square(width: &str, height: &str) -> Result<Size, Message> {
    let (width, height) = (width.trim(), height.trim());
    if width != height {
        let [width, height] = [width, height].map(message::excerpt);
        return Err(message!(
            "The board is {width}×{height}, and Wuzi plays only on square boards",
            width = width,
            height = height
        ));
    }
    width.parse()
}

/// A name, date or the like, unless it is left blank.
pub fn given(text: &str) -> Option<String> {
    (!matches!(text.trim(), "" | "?")).then(|| text.to_owned())
}
