//! The GSettings keys, with the game's own types.

use std::{num::NonZeroU8, ops::Deref, str::FromStr, time::Duration};

use gio::prelude::*;
use wuzi_core::{
    engine::Level,
    game::{Odds, OpeningRule, Player, PlayerKind, Seat, Seats, TimeControl},
    message,
    message::{Message, excerpt, printable},
    online::{Conditions, Name},
    players::Roster,
    rules::Size,
    session::{Preferences, Terms, coaching::Analyser},
};

use super::board::paint::{Theme, theme};

/// A value of the `level` key, beside the ids of the levels.
pub const AUTO: &str = "auto";
/// Before the name of another engine, in the keys that hold a level.
pub const ENGINE_PREFIX: &str = "engine:";
/// The value of the `mode` key for a game with somebody at another computer.
pub const FRIEND: &str = "friend";

#[derive(Clone)]
pub struct Settings {
    schema: gio::SettingsSchema,
    inner: gio::Settings,
}

impl Deref for Settings {
    type Target = gio::Settings;

    fn deref(&self) -> &gio::Settings {
        &self.inner
    }
}

impl Settings {
    pub fn new(schema: gio::SettingsSchema) -> Self {
        Self { inner: gio::Settings::new_full(&schema, gio::SettingsBackend::NONE, None), schema }
    }

    /// A copy whose changes take effect only on `apply`.
    pub fn draft(&self) -> Self {
        let draft = Self::new(self.schema.clone());
        draft.delay();
        draft
    }

    pub fn theme(&self) -> &'static Theme {
        match adw::StyleManager::default().is_high_contrast() {
            true => &theme::HIGH_CONTRAST,
            false => theme::with_id(&self.string("theme")),
        }
    }

    pub fn show_coordinates(&self) -> bool {
        self.boolean("show-coordinates")
    }

    pub fn show_move_numbers(&self) -> bool {
        self.boolean("show-move-numbers")
    }

    pub fn preferences(&self) -> Preferences {
        let pace = match self.string("pace").as_str() {
            "slow" => 2500,
            "fast" => 200,
            _ => 900,
        };
        Preferences {
            strict_fouls: self.boolean("strict-fouls"),
            hide_fouls: self.boolean("hide-fouls"),
            show_threats: self.boolean("show-threats"),
            warn: self.boolean("warn-before-losing"),
            mute_chat: self.boolean("mute-chat"),
            pace: Duration::from_millis(pace),
            engine_time: Duration::from_secs(self.uint("engine-seconds").into()),
        }
    }

    pub fn analyser(&self) -> Analyser {
        let engine = self.engine_path(&self.string("analyser")).map(Into::into);
        Analyser { lines: self.uint("analysis-lines") as usize, engine }
    }

    /// The last choices of the start dialog.
    pub fn terms(&self) -> Terms {
        self.terms_for(&self.string("mode"), None)
    }

    /// The same for another mode, and perhaps with one level for every computer player.
    pub fn terms_for(&self, mode: &str, level: Option<Level>) -> Terms {
        let computer =
            |key| level.map_or_else(|| self.computer(key), |it| Player::of_level(it.id()));
        let mut players = match mode {
            "two-players" => [self.person("player"), self.person("second-player")],
            FRIEND => [self.person("player"), Player::default()],
            "watch" => [computer("black-level"), computer("white-level")],
            _ if self.string("colour") == "white" => [computer("level"), self.person("player")],
            _ => [self.person("player"), computer("level")],
        };
        if let Some(seat) = self.helped_seat(mode) {
            players[seat as usize].odds = self.odds();
        }
        let [first, second] = players;
        Terms {
            seats: Seats::new(first, second),
            rule: self.parsed("rule"),
            size: Size::try_from(u64::from(self.uint("size"))).unwrap_or_default(),
            opening: self.parsed("opening"),
            time_control: self.time_control().filter(|_| mode != "watch"),
            first_stones: None,
        }
    }

    /// The last choices of the start dialog, for a game with a friend.
    pub fn conditions(&self) -> Conditions {
        let Terms { rule, size, opening, time_control, .. } = self.terms_for(FRIEND, None);
        let (guest_opens, allows_help) =
            (self.string("colour") == "white", self.boolean("online-help"));
        Conditions { rule, size, opening, time_control, guest_opens, allows_help }
    }

    /// What a friend is to call the player.
    pub fn online_name(&self, roster: &Roster) -> Name {
        let profile = roster.profile(&self.string("player"));
        profile.map_or(self.string("guest-name").into(), |it| it.name().to_owned()).into()
    }

    /// The name and the path of each other engine.
    pub fn engines(&self) -> Vec<(String, String)> {
        self.get("engines")
    }

    pub fn engine_path(&self, name: &str) -> Option<String> {
        self.engines().into_iter().find_map(|(known, path)| (known == name).then_some(path))
    }

    pub fn engine_to_run(&self, name: &str) -> Result<String, Message> {
        self.engine_path(name).ok_or_else(|| {
            message!(
                "Add the engine “{name}” in Preferences, and then resume",
                name = printable(&excerpt(name))
            )
        })
    }

    pub fn person(&self, key: &str) -> Player {
        let profile = Some(self.string(key).into()).filter(|id: &String| !id.is_empty());
        PlayerKind::Person(profile).into()
    }

    /// A value that names nothing stands for the first in the start dialog's list.
    pub fn computer(&self, key: &str) -> Player {
        let id = self.string(key);
        match (id.strip_prefix(ENGINE_PREFIX), id.parse::<Level>()) {
            (Some(name), _) if self.engine_path(name).is_some() => Player::of_engine(name),
            (_, Ok(level)) => Player::of_level(level.id()),
            _ => PlayerKind::Level { id: Level::default().id().into(), is_auto: key == "level" }
                .into(),
        }
    }

    pub fn parsed<T: FromStr + Default>(&self, key: &str) -> T {
        self.string(key).parse().unwrap_or_default()
    }

    /// The seat that has a head start.
    pub fn helped_seat(&self, mode: &str) -> Option<Seat> {
        let key = match mode {
            "two-players" => "head-start",
            "computer" if self.boolean("own-head-start") => "colour",
            _ => return None,
        };
        match self.string(key).as_str() {
            "black" => Some(Seat::First),
            "white" => Some(Seat::Second),
            _ => None,
        }
    }

    /// Only those that the other terms leave room for.
    fn odds(&self) -> Odds {
        let is_free = self.parsed::<OpeningRule>("opening") == OpeningRule::Free;
        let factor = self.time_control().and(NonZeroU8::new(self.uint("time-factor") as u8));
        Odds {
            stones: if is_free { self.uint("handicap-stones") as u8 } else { 0 },
            time_factor: factor.unwrap_or(NonZeroU8::MIN),
            is_coached: self.boolean("own-coach"),
        }
    }

    fn time_control(&self) -> Option<TimeControl> {
        let seconds = |key| Duration::from_secs(self.uint(key).into());
        match self.string("clock").as_str() {
            "per-move" => Some(TimeControl::PerMove(seconds("move-seconds"))),
            "per-game" => Some(TimeControl::PerGame {
                base: seconds("game-minutes") * 60,
                increment: seconds("increment-seconds"),
            }),
            _ => None,
        }
    }
}
