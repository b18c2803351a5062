//! A game: its tree of moves, its players, its clocks and its result.

mod action;
mod clock;
mod details;
mod editing;
mod excerpt;
mod notes;
mod odds;
mod opening;
mod outcome;
mod player;
mod proofs;
mod review;
mod seats;
mod tree;
mod turns;
mod unknown_keys;

use std::{collections::BTreeSet, time::Duration};

pub use action::{Action, Choice, Step};
pub use clock::{MatchClock, TimeControl};
pub use details::Details;
pub use editing::Change;
pub use excerpt::Excerpt;
pub use notes::{Labels, Mark, Notes};
pub use odds::Odds;
pub use opening::{
    Course, Deed, NamedOpening, OpeningRule, STONES_BEFORE_OFFERS, Stage, offer_letter,
};
pub use outcome::{Concession, Ending, Outcome};
pub use player::{Player, PlayerKind};
pub use proofs::{Proofs, Proved};
pub use review::{Judgement, Ruling, Verdict};
pub use seats::{Seat, Seats, Series};
use tree::Patch;
pub use tree::{NodeId, Tree};
pub use unknown_keys::{Keys, Part, UnknownKeys};

use crate::{
    message,
    message::Message,
    rules::{Foul, Illegal, Point, Position, Side},
};

/// On a smaller board anybody can hold the top level to a draw.
const LEAST_RATED_LINES: u8 = 11;

/// The main line runs from the root along first children to the *head*, where play stands. Moves
/// beyond the head were taken back and can be redone.
#[derive(Clone, Debug)]
pub struct Game {
    pub seats: Seats,
    /// When the game began. Wuzi writes ISO 8601, but any text is kept.
    pub date: Option<String>,
    /// The tournament or occasion.
    pub event: Option<String>,
    pub round: Option<String>,
    /// Whether its record left the rule open, and nobody has named it since.
    pub rule_is_guessed: bool,
    /// The position at which a study was left. Only a study has one.
    pub bookmark: Option<NodeId>,
    pub proofs: Proofs,
    /// That of the RenLib library which it came from.
    pub code_page: Option<&'static encoding_rs::Encoding>,
    pub time_control: Option<TimeControl>,
    /// The clock time that the side to move has used on this turn.
    pub turn_time: Duration,
    /// Whether it has been played from its start with no undo, hint or other help.
    pub is_rated: bool,
    /// Whether it has ended once, and so is in its players' records whatever follows.
    pub is_counted: bool,
    pub unknown_keys: UnknownKeys,
    course: Course,
    start: Position,
    tree: Tree,
    /// The nodes that edits have touched.
    edited: BTreeSet<NodeId>,
    head: NodeId,
    position: Position,
    concession: Option<Concession>,
    review: Vec<Judgement>,
    forfeit_reason: Option<Message>,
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

/// Removes each illegal move, with all that follow it.
fn referee(start: &Position, tree: &mut Tree) -> Vec<BadMove> {
    let (mut position, mut bad_moves) = (start.clone(), Vec::new());
    for (node, number) in tree.walk() {
        while position.moves().len() >= number {
            position.undo();
        }
        let follows_bad_move = position.moves().len() + 1 < number;
        if !follows_bad_move && let Err(cause) = position.play(tree.played(node)) {
            bad_moves.push(BadMove { node, number, cause });
        }
    }
    bad_moves.iter().for_each(|bad| tree.remove(bad.node));
    bad_moves
}

impl Game {
    /// A game from a position in which no move has been made.
    pub fn new(start: Position) -> Self {
        Self {
            seats: Seats::default(),
            date: None,
            event: None,
            round: None,
            rule_is_guessed: false,
            bookmark: None,
            proofs: Proofs::default(),
            code_page: None,
            edited: BTreeSet::new(),
            time_control: None,
            turn_time: Duration::ZERO,
            is_rated: false,
            is_counted: false,
            unknown_keys: UnknownKeys::default(),
            course: Course::default(),
            position: start.clone(),
            start,
            tree: Tree::default(),
            head: NodeId::ROOT,
            concession: None,
            review: Vec::new(),
            forfeit_reason: None,
        }
    }

    /// Referees every move of the tree, and removes each illegal one with all that follow it.
    /// Play stands at `head`, which lies along first children, or as near to it as is legal.
    pub fn from_tree(start: Position, mut tree: Tree, head: NodeId) -> (Self, Vec<BadMove>) {
        let main_line = tree.path_to(head);
        let bad_moves = referee(&start, &mut tree);
        tree.size_branches(NodeId::ROOT);
        let mut game = Self { tree, ..Self::new(start) };
        for node in main_line {
            if game.move_to_redo() == Some(node) {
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

    /// Whether there is nothing in it to keep. A friend may be waiting for the first move.
    pub fn is_blank(&self) -> bool {
        self.tree.move_count() <= self.course.rule().dealt_stones()
            && self.seats.friends_seat().is_none()
            && self.start.board().is_empty()
            && self.tree.all_notes().next().is_none()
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
        let passed_out = self.is_passed_out().then_some(Outcome::PassedOut);
        let on_the_board = Outcome::on_the_board(self.position.status());
        self.concession.map(Outcome::Conceded).or(on_the_board).or(passed_out)
    }

    pub fn to_move(&self) -> Option<Side> {
        self.position.to_move().filter(|_| self.concession.is_none() && !self.is_passed_out())
    }

    /// The points forbidden to the side to move; none once the game is over.
    pub fn forbidden(&self) -> impl Iterator<Item = (Point, Foul)> {
        self.position.forbidden().filter(|_| self.to_move().is_some())
    }

    /// Whether moves have been made and the game is not over.
    pub fn is_under_way(&self) -> bool {
        self.to_move().is_some() && self.has_own_moves() && !self.is_study()
    }

    /// Whether there is more on the board than a new game starts with.
    pub fn has_begun(&self) -> bool {
        self.has_own_moves() || !self.start.board().is_empty()
    }

    fn has_own_moves(&self) -> bool {
        self.position.moves().len() > self.course.rule().dealt_stones()
    }

    /// Calls a draw if nobody can make five any more.
    pub fn end_if_dead(&mut self) {
        if self.position.is_dead() {
            self.concede(Concession::Dead);
        }
    }

    /// Whoever has to act loses, for this reason.
    pub fn forfeit(&mut self, reason: Message) {
        if let Some(side) = self.side_to_act() {
            self.concede(Concession::Forfeited(side));
            self.explain_forfeit(reason);
        }
    }

    pub fn explain_forfeit(&mut self, reason: Message) {
        self.forfeit_reason = Some(reason);
    }

    pub fn forfeit_reason(&self) -> Option<&Message> {
        let is_forfeit = matches!(self.concession, Some(Concession::Forfeited(_)));
        self.forfeit_reason.as_ref().filter(|_| is_forfeit)
    }

    /// Whether its result says anything about the players' strength.
    pub fn shows_strength(&self) -> bool {
        self.why_no_measure().is_none()
    }

    /// What keeps its result from saying anything about their strength.
    pub fn why_no_measure(&self) -> Option<Message> {
        if self.has_odds() {
            Some(message!("Unrated: one player was given a head start"))
        } else if !self.start.is_usual_start() {
            Some(message!("Unrated: it began from set-up stones"))
        } else {
            (self.start.size().lines() < LEAST_RATED_LINES).then(|| {
                message!(
                    "Unrated: the board is smaller than {size}×{size}",
                    size = LEAST_RATED_LINES
                )
            })
        }
    }

    pub fn has_odds(&self) -> bool {
        self.seats.players.iter().any(|player| !player.odds.is_none())
    }

    /// The score of the run of rematches, with this game in it once it is over.
    pub fn series(&self) -> Series {
        let winner = |outcome: Outcome| outcome.winner().map(|side| self.seats.seat(side));
        self.outcome().map_or(self.seats.series, |outcome| self.seats.series.with(winner(outcome)))
    }

    /// Ends a game that is not yet over. A record's own result also goes before its last two passes.
    pub fn concede(&mut self, concession: Concession) {
        let overrules_passes = self.outcome() == Some(Outcome::PassedOut)
            && Outcome::Conceded(concession).winner().is_some();
        if self.to_move().is_some() || overrules_passes {
            self.concession = Some(concession);
        }
    }

    /// What a review found: one for each move from the first, as far as the main line is still the one that was reviewed.
    pub fn judgements(&self) -> &[Judgement] {
        let pairs = self.review.iter().zip(self.position.moves());
        &self.review[..pairs.take_while(|&(judged, &played)| judged.played == played).count()]
    }

    pub fn is_reviewed(&self) -> bool {
        self.judgements().len() == self.position.moves().len()
    }

    pub fn set_review(&mut self, judgements: Vec<Judgement>) {
        self.review = judgements;
    }
}

/// The head's id is left out: it depends on the order in which the tree grew, and the position
/// says the same. So is all that tells how the game was read or is looked at.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        let Self {
            seats,
            date,
            event,
            round,
            rule_is_guessed: _,
            bookmark: _,
            proofs,
            code_page: _,
            edited: _,
            time_control,
            turn_time,
            is_rated,
            is_counted,
            unknown_keys: _,
            course,
            start,
            tree,
            head: _,
            position,
            concession,
            review: _,
            forfeit_reason: _,
        } = self;
        // A file keeps only its words.
        let reason = |game: &Self| game.forfeit_reason().map(Message::to_string);
        (seats, date, event, time_control, turn_time)
            == (&other.seats, &other.date, &other.event, &other.time_control, &other.turn_time)
            && (is_rated, is_counted, course) == (&other.is_rated, &other.is_counted, &other.course)
            && (round, proofs) == (&other.round, &other.proofs)
            && reason(self) == reason(other)
            && (start, tree, position, concession)
                == (&other.start, &other.tree, &other.position, &other.concession)
            && self.judgements() == other.judgements()
    }
}

#[cfg(test)]
mod tests;
