//! What a [`Session`](super::Session) is told, and what it asks for in return.

use std::time::{Duration, SystemTime};

use super::{
    Playable, Walk,
    coaching::{Ask, Job},
};
use crate::{
    engine::{Answer, Request, Task},
    game::{Action, Details, Game, MatchClock, NodeId, OpeningRule, Outcome, Seat},
    message::Message,
    online::GameReport,
    opponents::Failure,
    players::{Finish, Roster},
    practice::Problem,
    rules::{Move, Point, Side, Symmetry},
    ticket::Ticket,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    /// Whether a person may play a forbidden point, and lose by it.
    pub strict_fouls: bool,
    /// Whether forbidden points are unmarked while a game goes on.
    pub hide_fouls: bool,
    /// The least time between moves in a watched game.
    pub pace: Duration,
    /// What an external engine has for a move, if no clock is running.
    pub engine_time: Duration,
    pub show_threats: bool,
    /// Whether a move that loses by force is held back until it is repeated.
    pub warn: bool,
    pub mute_chat: bool,
}

/// What takes the place of the session's game. No [`Command`] can do that, so whoever keeps the
/// game on disk knows when to secure it.
#[derive(Clone, Debug)]
pub enum Arrival {
    New(Playable),
    /// A game from a file. It begins paused if it is watched or has clocks.
    Record(Playable),
    /// The autosaved game. It begins paused.
    Recovered(Playable),
    /// Stones to set up, beginning with those that are shown.
    SetUp,
    /// The game that the set-up took the place of, as it was then.
    Restored(Playable),
}

/// What picking a point does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Stone,
    /// Writes this text, or else the next letter.
    Label(Option<String>),
    /// Leaves the move out of the analysis.
    Exclude,
    /// Keeps the analysis to the moves that are picked so.
    Include,
}

/// One that makes no sense at this moment does nothing.
#[derive(Clone, Debug)]
pub enum Command {
    /// A person picks this point of the board. What that does depends on the activity.
    Place(Point),
    /// A person acts from their seat.
    Act(Seat, Action),
    OfferDraw,
    /// To an offer of a draw, or to a friend who asks to take a move back.
    Answer {
        accepted: bool,
    },
    Undo,
    Redo,
    Pause,
    Resume,
    /// Makes one move in a paused, watched game.
    Step,
    /// Has the computer play the best move that it has found so far.
    MoveNow,
    /// Asks the computer what the person should play.
    Hint,
    /// Only lets time pass, so that a clock can run out.
    Tick,
    /// Whether the study panel is open.
    Study(bool),
    Look(Walk),
    /// Replaces the comment on a position.
    Comment(NodeId, String),
    /// Adds a line from the shown position as a variation, and shows its first move.
    Insert(Vec<Move>),
    /// Also confirms a rule that was a guess.
    Describe(Box<Details>),
    /// Adds the moves and notes of another library to a study.
    Merge(Box<Game>),
    /// A file now holds the whole study as it is.
    ForgetEdits,
    Use(Tool),
    /// Turns or mirrors the board as it is seen. The moves keep their names.
    Turn(Symmetry),
    /// Makes the shown line the main line.
    Promote,
    /// Removes the shown move and all that follow it.
    Delete,
    /// The colour of the stones that are set up from now on.
    SetUpColour(Side),
    ClearStones,
    Coach(Ask),
    Friend(WithFriend),
    Prefer(Preferences),
    /// Gives the players the names that their profiles have now, and the coach their ratings.
    Rename(Box<Roster>),
    /// The computer's answer, or `None` if its search failed.
    Reply {
        ticket: Ticket,
        answer: Option<Result<Answer, Failure>>,
    },
}

/// What only a game with a friend on another computer has.
#[derive(Clone, Debug)]
pub enum WithFriend {
    Rematch,
    /// Wins a timed game that the friend has left.
    Claim,
    Say(String),
    Heard(Box<GameReport>, SystemTime),
    Connected,
    Disconnected,
    /// One side has objected to what the other sent.
    Dropped(Message),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Think(Thought),
    CancelThinking,
    /// The thought is to end at once, and still be answered.
    Hurry,
    /// Gives the coach's worker this job in place of any other, or stops it.
    Consult(Option<(Ticket, Job)>),
    /// The coach has something new to say.
    Coached,
    /// A review has found these, to return as puzzles for this profile, or else for the guest.
    Erred {
        profile: Option<String>,
        mistakes: Vec<Problem>,
    },
    /// The game has changed, and is to be autosaved.
    Changed,
    /// The change is worth keeping: a move, a comment or a result, and not just an undo or a pause.
    Edited,
    /// The game has ended for the first time, and goes into its players' records.
    Count(Finish),
    /// A move was made in the game.
    Moved,
    /// A fifth move was offered.
    Proposed,
    /// Undo has taken back a move, a choice or a result.
    TookBack,
    /// A move was tried in a variation.
    Explored,
    /// Another position is shown.
    Looked,
    /// The person to move has just become short of time.
    TimeRunsLow,
    Hinted,
    /// A draw has been offered or declined, or things stand otherwise with a friend.
    Offered,
    /// To be sent to the friend, once the game is stored.
    Tell(Box<GameReport>),
    /// The friend is to be told that their report was not accepted.
    Objected,
    /// With what the friend has said, if it was they.
    Chatted(Option<String>),
    /// Both friends want the next game.
    RematchAgreed,
    Ended(Outcome),
    /// The coach starts only once the guessed rule has been confirmed.
    RuleInDoubt {
        for_review: bool,
    },
    /// What an edit came to.
    Told(Message),
    /// Why a move was not made.
    Refused(Message),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Thought {
    pub ticket: Ticket,
    pub task: Task,
    pub request: Request,
    pub opening: OpeningRule,
    pub clock: Option<MatchClock>,
    /// The seat and the name of the engine to ask. The request's level is then its stand-in.
    pub engine: Option<(Seat, String)>,
    /// The reply is held back until this much time has passed, so that people can follow it.
    pub least_time: Duration,
}
