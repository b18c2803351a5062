//! What a [`Session`](super::Session) is told, and what it asks for in return.

use std::time::Duration;

use super::{
    Playable, Terms, Walk,
    coaching::{Ask, Job},
};
use crate::{
    engine::{Answer, Request, Task},
    game::{Choice, Game, Outcome, Seat, Seats},
    message::Message,
    opponents::Failure,
    players::Roster,
    rules::{Point, Side},
    ticket::Ticket,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    /// Whether a person may play a forbidden point, and lose by it.
    pub strict_fouls: bool,
    /// The least time between moves in a watched game.
    pub pace: Duration,
    /// What another engine has for a move, if no clock is running.
    pub engine_time: Duration,
    pub show_threats: bool,
    /// Whether a move that loses by force is held back until it is repeated.
    pub warn: bool,
}

#[derive(Clone, Debug)]
pub enum Command {
    Start {
        terms: Terms,
        date: Option<String>,
    },
    /// Takes up a game from a file. It begins paused if it is watched or has clocks.
    Open(Box<Playable>),
    /// Takes up the autosaved game, paused.
    Recover {
        game: Box<Playable>,
        unarchived: bool,
    },
    Play(Point),
    /// Makes the choice that the opening rule asks of a person.
    Choose(Choice),
    OfferDraw,
    AnswerDraw {
        accepted: bool,
    },
    Undo,
    Redo,
    Resign,
    Pause,
    Resume,
    /// Makes one move in a paused, watched game.
    Step,
    /// Asks the computer what the person should play.
    Hint,
    /// Only lets time pass, so that a clock can run out.
    Tick,
    /// Whether the study panel is open.
    Study(bool),
    Look(Walk),
    /// Replaces the comment on the shown position.
    Comment(String),
    /// Makes the shown line the main line.
    Promote,
    /// Removes the shown move and all that follow it.
    Delete,
    /// From now on `Play` puts stones of this colour, or takes stones away.
    SetUp(Side),
    ClearStones,
    /// Drops the stones that were set up, and brings the last game back.
    CancelSetUp,
    /// Begins a game from the shown stones.
    PlayFromHere {
        seats: Seats,
        to_move: Side,
        date: Option<String>,
    },
    Coach(Ask),
    Prefer(Preferences),
    /// Gives the players the names that their profiles have now.
    Rename(Box<Roster>),
    /// The computer's answer, or `None` if its search failed.
    Reply {
        ticket: Ticket,
        answer: Option<Result<Answer, Failure>>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Think(Thought),
    CancelThinking,
    /// Gives the coach's worker this job in place of any other, or stops it.
    Consult(Option<(Ticket, Job)>),
    /// The coach has something new to say.
    Coached,
    /// The game has changed, and is to be autosaved.
    Changed,
    /// Keep this among the games played, in place of any kept under the same serial.
    Archive {
        game: Box<Game>,
        serial: u64,
    },
    /// The game has ended for the first time, and goes into its players' records.
    Count(Box<Game>),
    Moved {
        in_view: bool,
    },
    /// Another position is shown.
    Looked,
    /// The person to move has just become short of time.
    TimeRunsLow,
    Hinted,
    /// A draw has been offered or declined.
    Offered,
    Ended(Outcome),
    /// Why a move was not made.
    Refused(Message),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Thought {
    pub ticket: Ticket,
    pub task: Task,
    pub request: Request,
    /// The seat and the name of the engine to ask. The request's level is then its stand-in.
    pub engine: Option<(Seat, String)>,
    /// The reply is held back until this much time has passed, so that people can follow it.
    pub least_time: Duration,
}
