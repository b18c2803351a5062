//! What a finished game adds to its players' records and ratings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use skillratings::Outcomes;

use super::{Finish, Rating, Roster};
use crate::{
    engine::Level,
    game::{Game, Player, PlayerKind},
    message,
    message::Message,
    rules::Side,
};

/// Far more than a second program can enter while a crashed one waits to be started again.
const REMEMBERED_RESULTS: usize = 100;
const LONGEST_HISTORY: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Results {
    pub rating: Rating,
    pub rated_games: u32,
    /// The rating before the latest rated games, and after each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    history: Vec<i32>,
    /// A second rating that unrated games move too. The Auto level goes by it, so that it also
    /// suits a child who always plays with help.
    pub(super) form: Rating,
    levels: BTreeMap<String, Record>,
    engines: BTreeMap<String, Record>,
    /// By profile id; the guest's is empty.
    people: BTreeMap<String, Record>,
    /// By the key of their computer.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    friends: BTreeMap<String, FriendsRecord>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct FriendsRecord {
    /// The one that they gave last.
    name: Option<String>,
    #[serde(flatten)]
    record: Record,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub wins: u32,
    pub losses: u32,
    pub draws: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent<'a> {
    Level(Level),
    Engine(&'a str),
    /// A profile's id, or `None` for the guest.
    Person(Option<&'a str>),
    Friend {
        key: &'a str,
        name: Option<&'a str>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingChange {
    pub side: Side,
    pub before: Rating,
    pub after: Rating,
}

impl Results {
    /// Against the levels from the weakest up, then engines, then people here and elsewhere.
    pub fn records(&self) -> impl Iterator<Item = (Opponent<'_>, Record)> {
        let levels = Level::ALL.into_iter();
        let levels = levels
            .filter_map(|level| Some((Opponent::Level(level), *self.levels.get(level.id())?)));
        let engines = self.engines.iter().map(|(name, &record)| (Opponent::Engine(name), record));
        let people = self.people.iter().map(|(id, &record)| {
            (Opponent::Person(Some(id.as_str()).filter(|id| !id.is_empty())), record)
        });
        let friends = self.friends.iter();
        let friends = friends
            .map(|(key, it)| (Opponent::Friend { key, name: it.name.as_deref() }, it.record));
        levels.chain(engines).chain(people).chain(friends)
    }

    pub fn history(&self) -> &[i32] {
        &self.history
    }

    pub fn has_beaten(&self, level: Level) -> bool {
        self.levels.get(level.id()).is_some_and(|record| record.wins > 0)
    }

    fn rate(&mut self, rating: Rating) {
        if self.history.is_empty() {
            self.history.push(self.rating.points());
        }
        self.history.push(rating.points());
        self.history.drain(..self.history.len().saturating_sub(LONGEST_HISTORY));
        (self.rating, self.rated_games) = (rating, self.rated_games.saturating_add(1));
    }

    fn count(&mut self, opponent: Opponent, outcome: Outcomes) {
        let record = match opponent {
            Opponent::Level(level) => self.levels.entry(level.id().into()).or_default(),
            Opponent::Engine(name) => self.engines.entry(name.into()).or_default(),
            Opponent::Person(id) => self.people.entry(id.unwrap_or_default().into()).or_default(),
            Opponent::Friend { key, name } => {
                let friend = self.friends.entry(key.into()).or_default();
                friend.name = name.map(str::to_owned);
                &mut friend.record
            }
        };
        let count = match outcome {
            Outcomes::WIN => &mut record.wins,
            Outcomes::LOSS => &mut record.losses,
            Outcomes::DRAW => &mut record.draws,
        };
        *count = count.saturating_add(1);
    }
}

impl Roster {
    /// Enters a finished game in the records of the people who played it. The ratings move only if
    /// the game is rated and the opponent is a level, or both people have profiles.
    pub fn enter(&mut self, game: &Finish) -> Vec<RatingChange> {
        if self.entered.contains(&game.id) {
            return Vec::new();
        }
        let (before, mut changes) = (self.clone(), Vec::new());
        for side in Side::BOTH {
            let [own, other] = [side, side.other()].map(|side| before.identify(game.player(side)));
            let (Some(own @ Opponent::Person(id)), Some(other)) = (own, other) else { continue };
            if own == other {
                continue;
            }
            let outcome = match game.winner {
                Some(winner) if winner == side => Outcomes::WIN,
                Some(_) => Outcomes::LOSS,
                None => Outcomes::DRAW,
            };
            let results = match id.and_then(|id| self.stored(id)) {
                Some(profile) => &mut profile.results,
                None => &mut self.guest,
            };
            results.count(other, outcome);
            let Some([rating, form]) = before.strength(own, other).filter(|_| game.shows_strength)
            else {
                continue;
            };
            results.form = results.form.after(form, outcome);
            if game.is_rated() {
                let (before, after) = (results.rating, results.rating.after(rating, outcome));
                results.rate(after);
                changes.push(RatingChange { side, before, after });
            }
        }
        if *self != before {
            self.entered.truncate(REMEMBERED_RESULTS - 1);
            self.entered.push_front(game.id.clone());
        }
        changes
    }

    /// Why a game moves no rating, whatever is done in it.
    pub fn why_unrated(&self, game: &Game) -> Option<Message> {
        let [one, other] = game.seats.players.each_ref().map(|player| self.identify(player));
        let is_measured = |own: Option<Opponent>, opponent: Option<Opponent>| {
            own.zip(opponent)
                .filter(|(own, opponent)| own != opponent)
                .and_then(|(own, opponent)| self.strength(own, opponent))
                .is_some()
        };
        if game.seats.players.iter().any(|player| player.engine().is_some()) {
            Some(message!("Unrated: another engine has no rating"))
        } else if game.seats.friends_seat().is_some() {
            Some(message!("Unrated: it was played online"))
        } else if !is_measured(one, other) && !is_measured(other, one) {
            Some(message!("Unrated: choose two players by name to get ratings"))
        } else {
            game.why_no_measure()
        }
    }

    /// Whether a game is nobody's to enter, as one between two guests or two computers is.
    pub fn is_unmoved_by(&self, game: &Finish) -> bool {
        let mut entered = self.clone();
        entered.enter(game);
        entered == *self
    }

    /// `None` for somebody who is not of this computer, such as a name in a record.
    fn identify<'a>(&self, player: &'a Player) -> Option<Opponent<'a>> {
        match &player.kind {
            PlayerKind::Engine(name) => Some(Opponent::Engine(name)),
            PlayerKind::Friend(key) => Some(Opponent::Friend { key, name: player.name.as_deref() }),
            PlayerKind::Level { id, .. } => id.parse().ok().map(Opponent::Level),
            PlayerKind::Person(Some(id)) => self.name_of(id).map(|_| Opponent::Person(Some(id))),
            PlayerKind::Person(None) => player.name.is_none().then_some(Opponent::Person(None)),
        }
    }

    /// The opponent's rating and form, if a game against them says anything about `own`.
    fn strength(&self, own: Opponent, opponent: Opponent) -> Option<[Rating; 2]> {
        match (own, opponent) {
            (_, Opponent::Level(level)) => Some([level.into(); 2]),
            (Opponent::Person(Some(_)), Opponent::Person(Some(id))) => {
                self.profile(id).map(|profile| [profile.results.rating, profile.results.form])
            }
            _ => None,
        }
    }
}
