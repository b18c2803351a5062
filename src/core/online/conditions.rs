//! What two friends agree on before a game, and the game that follows from it.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{GameId, Key, Name, Pact};
use crate::{
    game::{Game, OpeningRule, Player, PlayerKind, Seats, TimeControl},
    message,
    message::Message,
    rules::{Position, Rule, Size},
};

const LONGEST_CLOCK: Duration = Duration::from_secs(24 * 60 * 60);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "ConditionKeys", try_from = "ConditionKeys")]
pub struct Conditions {
    pub rule: Rule,
    pub size: Size,
    pub opening: OpeningRule,
    pub time_control: Option<TimeControl>,
    /// Whether the invited player has the first seat.
    pub guest_opens: bool,
    /// Whether hints, threat marks and analysis may be used while the game goes on.
    pub allows_help: bool,
}

/// Two people have agreed to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meeting {
    pub id: GameId,
    pub friend: Key,
    pub name: Name,
    pub conditions: Conditions,
    /// Whether the invitation came from this computer.
    pub is_host: bool,
}

impl Meeting {
    pub fn game(&self, own: Player, date: Option<String>) -> Result<Game, Message> {
        let Conditions { rule, size, opening, time_control, guest_opens, allows_help } =
            self.conditions;
        let name = self.name.given().map(str::to_owned);
        let friend = Player { name, ..PlayerKind::Friend(self.friend.to_string()).into() };
        let mut game = Game::new(Position::new(rule, size));
        (game.seats, game.time_control, game.date) = (Seats::new(own, friend), time_control, date);
        if self.is_host == guest_opens {
            game.seats.exchange();
        }
        game.set_opening(opening, [])?;
        Pact::new(self.id, self.is_host, allows_help).mark(&mut game);
        Ok(game)
    }
}

/// A link has these by their order, so none may move.
#[derive(Serialize, Deserialize)]
struct ConditionKeys {
    rule: String,
    size: u8,
    opening: String,
    /// 0 with no clock.
    seconds: u32,
    /// `None` if the time is for each move.
    increment: Option<u32>,
    guest_opens: bool,
    allows_help: bool,
}

impl From<Conditions> for ConditionKeys {
    fn from(it: Conditions) -> Self {
        let seconds = |time: Duration| time.as_secs() as u32;
        let (seconds, increment) = match it.time_control {
            None => (0, None),
            Some(TimeControl::PerMove(limit)) => (seconds(limit), None),
            Some(TimeControl::PerGame { base, increment }) => {
                (seconds(base), Some(seconds(increment)))
            }
        };
        let (rule, size, opening) = (it.rule.to_string(), it.size.lines(), it.opening.to_string());
        let Conditions { guest_opens, allows_help, .. } = it;
        Self { rule, size, opening, seconds, increment, guest_opens, allows_help }
    }
}

impl TryFrom<ConditionKeys> for Conditions {
    type Error = Message;

    fn try_from(keys: ConditionKeys) -> Result<Self, Message> {
        let (rule, size) = (keys.rule.parse()?, u64::from(keys.size).try_into()?);
        let opening: OpeningRule = keys.opening.parse()?;
        opening.check(rule, size)?;
        let time = |seconds: u32| Duration::from_secs(seconds.into());
        let (base, increment) = (time(keys.seconds), keys.increment.map(time));
        if base.max(increment.unwrap_or_default()) > LONGEST_CLOCK {
            return Err(message!("A clock cannot give more than a day"));
        }
        let time_control = (!base.is_zero()).then_some(match increment {
            Some(increment) => TimeControl::PerGame { base, increment },
            None => TimeControl::PerMove(base),
        });
        let ConditionKeys { guest_opens, allows_help, .. } = keys;
        Ok(Self { rule, size, opening, time_control, guest_opens, allows_help })
    }
}
