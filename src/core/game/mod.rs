//! A game: its tree of moves, its players, its clocks and its result.

mod clock;
mod editing;
mod outcome;
mod review;
mod seats;
mod tree;

use std::time::Duration;

pub use clock::TimeControl;
pub use outcome::{Concession, Ending, Outcome};
pub use review::{Judgement, Verdict};
pub use seats::{Player, Seats};
pub use tree::{Labels, NodeId, Tree};

use crate::{
    message,
    message::Message,
    rules::{Foul, Illegal, Move, Point, Position, Side},
};

/// The main line runs from the root along first children to the *head*, where play stands. Moves
/// beyond the head were taken back and can be redone.
#[derive(Clone, Debug)]
pub struct Game {
    pub seats: Seats,
    /// When the game began. Wuzi writes ISO 8601, but any text is kept.
    pub date: Option<String>,
    /// The tournament or occasion.
    pub event: Option<String>,
    pub time_control: Option<TimeControl>,
    /// The clock time that the side to move has used on this turn.
    pub turn_time: Duration,
    start: Position,
    tree: Tree,
    head: NodeId,
    position: Position,
    concession: Option<Concession>,
    review: Vec<Judgement>,
}

/// A move in a record that the referee does not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadMove {
    pub node: NodeId,
    pub number: usize,
    pub cause: Illegal,
}

impl From<BadMove> for Message {
    fn from(bad: BadMove) -> Self {
        at_move(bad.number, bad.cause.into())
    }
}

/// Names the move that an error is about.
pub fn at_move(number: usize, cause: Message) -> Message {
    message!("Move {number}: {cause}", number = number).with_message("cause", cause)
}

impl Game {
    /// A game from a position in which no move has been made.
    pub fn new(start: Position) -> Self {
        Self {
            seats: Seats::default(),
            date: None,
            event: None,
            time_control: None,
            turn_time: Duration::ZERO,
            position: start.clone(),
            start,
            tree: Tree::default(),
            head: NodeId::ROOT,
            concession: None,
            review: Vec::new(),
        }
    }

    /// Referees every move of the tree, and removes each illegal one with all that follow it.
    /// Play stands at `head`, which lies along first children, or as near to it as is legal.
    pub fn from_tree(start: Position, mut tree: Tree, head: NodeId) -> (Self, Vec<BadMove>) {
        let mut position = start.clone();
        let mut bad_moves = Vec::new();
        for (node, number) in tree.walk() {
            while position.moves().len() >= number {
                position.undo();
            }
            let follows_bad_move = position.moves().len() + 1 < number;
            if !follows_bad_move && let Err(cause) = position.play(tree.played(node)) {
                bad_moves.push(BadMove { node, number, cause });
            }
        }
        let main_line = tree.path_to(head);
        bad_moves.iter().for_each(|bad| tree.remove(bad.node));
        let mut game = Self { tree, ..Self::new(start) };
        for node in main_line {
            if game.redo_target() == Some(node) {
                game.redo();
            }
        }
        (game, bad_moves)
    }

    /// The date, without the time of day that Wuzi adds to it.
    pub fn day(&self) -> Option<&str> {
        let date = self.date.as_deref()?;
        let day = date.split_once('T').map(|(day, _)| day);
        day.filter(|day| {
            day.len() == "2000-01-01".len() && day.starts_with(|first: char| first.is_ascii_digit())
        })
        .or(Some(date))
    }

    pub fn head(&self) -> NodeId {
        self.head
    }

    /// Whether there is nothing in it to keep.
    pub fn is_blank(&self) -> bool {
        self.tree.move_count() == 0 && self.start.board().is_empty() && !self.tree.has_comments()
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// The nodes of the moves that lead to the present position.
    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        self.tree.line_from(NodeId::ROOT).skip(1).take(self.position.moves().len())
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.concession.map(Outcome::Conceded).or(Outcome::on_the_board(self.position.status()))
    }

    pub fn to_move(&self) -> Option<Side> {
        self.position.to_move().filter(|_| self.concession.is_none())
    }

    /// The points forbidden to the side to move; none once the game is over.
    pub fn forbidden(&self) -> impl Iterator<Item = (Point, Foul)> {
        self.position.forbidden().filter(|_| self.concession.is_none())
    }

    /// Whether moves have been made and the game is not over.
    pub fn is_under_way(&self) -> bool {
        self.to_move().is_some() && self.head != NodeId::ROOT
    }

    /// Plays a move, which becomes the main line.
    pub fn play(&mut self, played: Move) -> Result<(), Illegal> {
        self.to_move().ok_or(Illegal::AfterTheEnd(played))?;
        self.position.play(played)?;
        self.head = self.tree.add(self.head, played);
        self.tree.promote(self.head);
        self.tree.set_time_spent(self.head, std::mem::take(&mut self.turn_time));
        Ok(())
    }

    /// Ends a game that is not yet over.
    pub fn concede(&mut self, concession: Concession) {
        if self.to_move().is_some() {
            self.concession = Some(concession);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.concession.is_some() || self.head != NodeId::ROOT
    }

    /// Takes back the concession if there is one, or else the last move. The turn starts afresh.
    pub fn undo(&mut self) {
        self.turn_time = Duration::ZERO;
        if self.concession.take().is_none()
            && let Some(parent) = self.tree.parent(self.head)
        {
            self.head = parent;
            self.position.undo();
        }
    }

    pub fn can_redo(&self) -> bool {
        self.redo_target().is_some()
    }

    pub fn redo(&mut self) {
        if let Some(next) = self.redo_target() {
            self.position.play(self.tree.played(next)).expect("the tree holds only legal moves");
            self.head = next;
            self.turn_time = Duration::ZERO;
        }
    }

    /// What a side has on its clock, if the game has clocks.
    pub fn time_left(&self, side: Side) -> Option<Duration> {
        let own_moves =
            self.main_line().skip(usize::from(self.position.mover(0) != side)).step_by(2);
        let left = self.time_control?.time_after(own_moves.map(|node| self.tree.time_spent(node)));
        let on_turn = self.position.to_move() == Some(side);
        Some(if on_turn { left.saturating_sub(self.turn_time) } else { left })
    }

    pub fn is_short_of_time(&self, side: Side) -> bool {
        self.time_control
            .zip(self.time_left(side))
            .is_some_and(|(control, left)| left <= control.low_time())
    }

    /// Charges time to the side to move, which loses if that is all that it had.
    pub fn spend(&mut self, elapsed: Duration) {
        let Some(side) = self.to_move() else { return };
        let Some(left) = self.time_left(side) else { return };
        self.turn_time += elapsed.min(left);
        if elapsed >= left {
            self.concede(Concession::OutOfTime(side));
        }
    }

    fn redo_target(&self) -> Option<NodeId> {
        self.to_move().and(self.tree.children(self.head).next())
    }
}

/// The head's id is left out: it depends on the order in which the tree grew, and the position
/// says the same.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            seats,
            date,
            event,
            time_control,
            turn_time,
            start,
            tree,
            head: _,
            position,
            concession,
            review: _,
        } = self;
        (seats, date, event, time_control, turn_time)
            == (&other.seats, &other.date, &other.event, &other.time_control, &other.turn_time)
            && (start, tree, position, concession)
                == (&other.start, &other.tree, &other.position, &other.concession)
            && self.judgements() == other.judgements()
    }
}

#[cfg(test)]
mod tests;
