//! The whole of a game as one side has it, and bringing the other side's copy up to it.
//!
//! Only the seat that *leads* changes the game: the one that has to act, or the host while stones
//! are dealt. The other can only wish. So two copies never part, and of two honest reports one is
//! always ahead of the other or level with it.

use std::{cmp::Ordering, time::Duration};

use serde::{Deserialize, Serialize};

use super::{GameId, Matter, Pact, chat::Saying, pact::Wishes};
use crate::{
    game::{Action, Concession, Game, Outcome, Seat},
    message,
    message::Message,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameReport {
    pub id: GameId,
    /// How many games of the series came before this one.
    pub(super) number: u32,
    pub(super) take_backs: Vec<Seat>,
    /// Each with the milliseconds that it took by its actor's own clock.
    pub(super) actions: Vec<(Action, u32)>,
    pub(super) end: Option<End>,
    /// What the sender has used of a turn that is under way.
    pub(super) turn_ms: u32,
    pub(super) wishes: Wishes,
    pub(super) chat: Vec<Saying>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum End {
    /// It follows from the moves.
    Board,
    Draw,
    Resigned(Seat),
    OutOfTime(Seat),
    /// Claimed by the other seat: the one change that is made out of turn.
    Absent(Seat),
}

/// One side's copy of the game.
pub(super) struct Replica<'a> {
    pub game: &'a mut Game,
    pub pact: &'a mut Pact,
    pub own: Seat,
}

impl GameReport {
    pub(super) fn of(game: &Game, pact: &Pact, turn_time: Duration, chat: Vec<Saying>) -> Self {
        let actions = game.course().actions().map(|(_, it, spent)| (it, spent.as_millis() as u32));
        Self {
            id: pact.id,
            number: game.seats.series.games(),
            take_backs: pact.take_backs.clone(),
            actions: actions.collect(),
            end: End::of(game),
            turn_ms: turn_time.as_millis() as u32,
            wishes: pact.wishes.clone(),
            chat,
        }
    }

    /// It differs between any two positions of one game.
    pub(super) fn place(&self) -> (usize, usize) {
        (self.take_backs.len(), self.actions.len())
    }
}

impl End {
    pub fn of(game: &Game) -> Option<Self> {
        let seat = |side| game.seats.seat(side);
        Some(match game.outcome()? {
            Outcome::Conceded(Concession::DrawAgreed) => Self::Draw,
            Outcome::Conceded(Concession::Resigned(side)) => Self::Resigned(seat(side)),
            Outcome::Conceded(Concession::OutOfTime(side)) => Self::OutOfTime(seat(side)),
            Outcome::Conceded(Concession::Forfeited(side)) => Self::Absent(seat(side)),
            _ => Self::Board,
        })
    }
}

pub(super) fn place(game: &Game, pact: &Pact) -> (usize, usize) {
    (pact.take_backs.len(), game.course().actions().count())
}

/// `None` once the game is over.
pub(super) fn leader(game: &Game, pact: &Pact, own: Seat) -> Option<Seat> {
    let host = if pact.is_host { own } else { own.other() };
    game.to_move().map(|_| game.seat_to_act().unwrap_or(host))
}

/// How many actions go if this seat's last is taken back.
pub(super) fn reach_of_take_back(game: &Game, seat: Seat) -> Option<usize> {
    let actors: Vec<_> = game.course().actions().map(|(by, ..)| by).collect();
    Some(actors.iter().rev().position(|&by| by == Some(game.seats.side(seat)))? + 1)
}

pub(super) fn copies_differ() -> Message {
    message!("The two computers have different copies of this game. Each should open its latest.")
}

impl Replica<'_> {
    pub fn take_back(&mut self, seat: Seat) {
        (0..reach_of_take_back(self.game, seat).unwrap_or(0)).for_each(|_| self.game.undo());
        self.pact.take_backs.push(seat);
        self.pact.wishes.lapse();
    }

    pub fn forfeit(&mut self, absent: Seat) {
        self.game.concede(Concession::Forfeited(self.game.seats.side(absent)));
        self.game.explain_forfeit(message!("The game was claimed after a long absence"));
    }

    /// For a game that is not over here. After an error it is half changed, and to be dropped.
    pub fn follow(&mut self, report: &GameReport, may_be_claimed: bool) -> Result<(), Message> {
        let is_claim = report.end == Some(End::Absent(self.own));
        if is_claim && !may_be_claimed {
            return Err(message!("The other computer claimed a game that you had not left"));
        }
        let own = &self.pact.take_backs;
        if own.iter().zip(&report.take_backs).any(|(own, other)| own != other) {
            return Err(copies_differ());
        }
        for &seat in report.take_backs.get(own.len()..).unwrap_or_default() {
            self.check_consent(self.pact.wishes.agrees.contains(&Matter::TakeBack(seat)))?;
            self.take_back(seat);
        }
        if report.take_backs.len() == self.pact.take_backs.len() {
            self.follow_actions(&report.actions)?;
        }
        match (report.end, report.place().cmp(&place(self.game, self.pact))) {
            (None, _) => Ok(()),
            _ if is_claim => {
                // What was done here since never reached the friend.
                while report.place().0 == self.pact.take_backs.len()
                    && report.place() < place(self.game, self.pact)
                    && reach_of_take_back(self.game, self.own) == Some(1)
                {
                    self.game.undo();
                }
                self.forfeit(self.own);
                Ok(())
            }
            (Some(end), Ordering::Equal) => self.follow_end(end),
            _ => Err(copies_differ()),
        }
    }

    fn follow_actions(&mut self, actions: &[(Action, u32)]) -> Result<(), Message> {
        let known = self.game.course().actions().count();
        if self.game.course().actions().zip(actions).any(|(own, other)| own.1 != other.0) {
            return Err(copies_differ());
        }
        for &(action, spent_ms) in actions.iter().skip(known) {
            self.check_consent(true)?;
            self.game.turn_time = Duration::ZERO;
            self.game.spend(Duration::from_millis(spent_ms.into()));
            self.game.act(self.game.seat_to_act(), action).map_err(|cause| {
                message!("The other computer broke the rules: {cause}").with_message("cause", cause)
            })?;
            self.pact.wishes.lapse();
        }
        Ok(())
    }

    fn follow_end(&mut self, end: End) -> Result<(), Message> {
        if End::of(self.game) == Some(end) {
            return Ok(());
        }
        let wishes = &self.pact.wishes;
        self.check_consent(match end {
            End::Draw => wishes.agrees.contains(&Matter::Draw),
            End::Resigned(seat) => seat != self.own || wishes.resigns,
            End::OutOfTime(seat) => seat != self.own && self.game.time_control.is_some(),
            End::Board | End::Absent(_) => false,
        })?;
        match end {
            End::Resigned(seat) => self.game.act(Some(seat), Action::Resign)?,
            End::OutOfTime(_) => self.game.spend(Duration::MAX),
            _ => self.game.concede(Concession::DrawAgreed),
        }
        Ok(())
    }

    /// Whether the friend could make a change to which this side has or has not consented.
    fn check_consent(&self, has_consented: bool) -> Result<(), Message> {
        let friend_leads = leader(self.game, self.pact, self.own) == Some(self.own.other());
        (has_consented && friend_leads).then_some(()).ok_or_else(copies_differ)
    }
}
