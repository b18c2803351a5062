//! The GSettings keys, with the game's own types.

use std::{ops::Deref, str::FromStr, time::Duration};

use gio::prelude::*;
use wuzi_core::{
    engine::Level,
    game::TimeControl,
    rules::{Side, Size},
    session::{Mode, Preferences, Terms},
};

use super::board::paint::{Theme, theme};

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
        match self.string("theme").as_str() {
            _ if adw::StyleManager::default().is_high_contrast() => &theme::HIGH_CONTRAST,
            "paper" => &theme::PAPER,
            "slate" => &theme::SLATE,
            "high-contrast" => &theme::HIGH_CONTRAST,
            _ => &theme::WOOD,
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
            show_threats: self.boolean("show-threats"),
            warn: self.boolean("warn-before-losing"),
            pace: Duration::from_millis(pace),
        }
    }

    /// The last choices of the start dialog.
    pub fn terms(&self) -> Terms {
        self.terms_for(&self.string("mode"), None)
    }

    /// The same for another mode, and perhaps with one level for every computer player.
    pub fn terms_for(&self, mode: &str, level: Option<Level>) -> Terms {
        let level = |key| level.unwrap_or_else(|| self.parsed(key));
        let person = if self.string("colour") == "white" { Side::White } else { Side::Black };
        let mode = match mode {
            "two-players" => Mode::TwoPlayers,
            "watch" => Mode::Watch { black: level("black-level"), white: level("white-level") },
            _ => Mode::Computer { level: level("level"), person },
        };
        Terms {
            mode,
            rule: self.parsed("rule"),
            size: Size::try_from(u64::from(self.uint("size"))).unwrap_or_default(),
            time_control: self.time_control().filter(|_| !mode.is_watch()),
        }
    }

    pub fn parsed<T: FromStr + Default>(&self, key: &str) -> T {
        self.string(key).parse().unwrap_or_default()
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
