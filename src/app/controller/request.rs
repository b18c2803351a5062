//! What the controller is asked, and what it tells its listeners.

use std::path::PathBuf;

use wuzi_core::{
    engine::SearchProgress,
    formats::Encoding,
    game::{Details, Player, Seats},
    message::Message,
    online::{GameId, Meeting},
    rules::Side,
    session::{Command, Effect, Terms},
    ticket::Ticket,
    tournament::Fixture,
};

use super::{
    online::{Errand, News},
    source::Loaded,
    tournaments::Order,
};

#[derive(Clone, Debug)]
pub enum Request {
    Session(Command),
    /// Keeps the present game, and then makes way. If it cannot be kept, [`Event::WouldLose`]
    /// follows instead.
    Leave(Next),
    /// The same, once the player has said that a friend may be left waiting.
    Abandon(Next),
    /// The same, once the player has said that the game may be dropped.
    Discard(Next),
    /// Takes up the game that the last run left. It stays paused.
    Continue,
    /// Writes the game to its own file, unless that has changed outside.
    Save,
    /// Writes the game to this file, whatever is there, and then makes way if there is a `next`.
    SaveAs {
        path: PathBuf,
        next: Option<Next>,
    },
    Export {
        path: PathBuf,
        bytes: Vec<u8>,
        /// Whether they have every move and comment of the game on the board.
        is_whole: bool,
    },
    /// Changes the game's details, and reads its file again if that would give another game.
    Describe(Box<Details>, Option<&'static Encoding>),
    /// Writes a comment that has been left waiting for more typing.
    Store,
    /// No time runs out behind a dialog, so the clock stands still while any holds it.
    HoldClock,
    ReleaseClock,
    /// Tells the player why what they asked for makes no command.
    Refuse(Message),
    /// Tells the player of something elsewhere that needs no answer.
    Notify(Message),
    /// Tells the player of a failure elsewhere, under this heading.
    Report(Message, Message),
    /// From the computer's worker.
    Searched(Ticket, SearchProgress),
    /// From an external engine, with its name.
    Heard(String, Vec<Message>),
    Organise(Order),
    Errand(Errand),
    Network(News),
}

/// What the present game makes way for.
#[derive(Clone, Debug)]
pub enum Next {
    NewGame(Terms),
    Opened(Loaded),
    /// A game of a tournament, from where it was left if it has begun.
    Fixture(Fixture),
    /// A game with a friend, and who plays it here.
    Meeting(Meeting, Player),
    /// The next game with the friend of this one.
    Rematch,
    /// The latest game with this id, which goes online.
    Reunion(GameId),
    /// A game from the shown stones.
    FromHere {
        seats: Seats,
        to_move: Side,
    },
    SetUp,
    /// The game that was there before setting up.
    CancelSetUp,
    Quit,
}

#[derive(Clone, Debug)]
pub enum Event {
    /// Something other than the clocks may look different.
    Updated,
    Session(Effect),
    /// Another game is on the board.
    Began {
        warnings: Vec<Message>,
    },
    /// It is safe to end the program.
    Closed,
    /// The game could not be kept, and stays until the player has saved or discarded it.
    WouldLose {
        cause: Message,
        next: Next,
    },
    /// A friend could claim the game, which stays until the player has said to leave it.
    WouldAbandon(Next),
    /// Save would have overwritten what somebody else wrote to this file.
    ChangedOutside(PathBuf),
    /// News that needs no answer.
    Notice(Message),
    Failed {
        heading: Message,
        cause: Message,
    },
    Searched(SearchProgress),
    Heard(String, Vec<Message>),
    /// The tournament with this id may look different.
    Tournament(String),
    /// The lobby or the state of a connection may look different.
    Online,
}

impl Event {
    pub fn effect(&self) -> Option<&Effect> {
        if let Self::Session(effect) = self { Some(effect) } else { None }
    }
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Session(command)
    }
}

impl From<Next> for Request {
    fn from(next: Next) -> Self {
        Self::Leave(next)
    }
}

impl From<Errand> for Request {
    fn from(errand: Errand) -> Self {
        Self::Errand(errand)
    }
}

impl From<Order> for Request {
    fn from(order: Order) -> Self {
        Self::Organise(order)
    }
}
