//! The actions of the main window, as GTK exports them on the session bus.

use std::collections::BTreeMap;

use gio::{Cancellable, DBusCallFlags, DBusConnection, prelude::*};
use glib::{
    Variant, VariantDict,
    variant::{FromVariant, Signature},
};

use crate::desktop::{Desktop, PATIENCE, connect};

const APPLICATION: &str = "io.github.wuzi_gomoku.Wuzi";
const WINDOW: &str = "/io/github/wuzi_gomoku/Wuzi/window/1";

/// What the menus and buttons pass to each action that takes a parameter.
const PARAMETERS: &[(&str, &[&str])] = &[
    ("pace", &["slow", "normal", "fast"]),
    ("set-up-colour", &["black", "white"]),
    ("lesson", &["fours", "none"]),
    ("puzzles-of", &["open-four", "none"]),
    ("tool", &["letters", "△", "stone"]),
    ("pick", &["exclude", "include"]),
    ("query", &["defences", "fours", "threats", "even", "best"]),
    ("analyser", &["Fake", ""]),
    ("analysis-lines", &["10", "1"]),
];

pub struct Action {
    pub name: String,
    pub is_enabled: bool,
    pub state: Option<Variant>,
    takes_parameter: bool,
}

impl Action {
    /// One for each way in which it can be fired.
    pub fn parameters(&self) -> Vec<Option<Variant>> {
        if !self.takes_parameter {
            return vec![None];
        }
        let known = PARAMETERS.iter().find(|(name, _)| *name == self.name);
        let (_, values) = known.unwrap_or_else(|| panic!("add “{}” to PARAMETERS", self.name));
        let typed = |text: &&str| text.parse::<u32>().map_or(text.to_variant(), Variant::from);
        values.iter().map(typed).map(Some).collect()
    }
}

/// Every call fails the test if the program has crashed or hangs.
pub struct Actions(DBusConnection);

impl Actions {
    pub fn on(desktop: &Desktop) -> Self {
        Self(connect(&desktop.bus_address))
    }

    pub fn all(&self) -> Vec<Action> {
        type Description = (bool, Signature, Vec<Variant>);
        let (described,): (BTreeMap<String, Description>,) =
            self.call("DescribeAll", ().to_variant());
        let actions = described.into_iter().map(|(name, (is_enabled, parameter, mut state))| {
            Action { name, is_enabled, state: state.pop(), takes_parameter: !parameter.is_empty() }
        });
        actions.collect()
    }

    pub fn named(&self, name: &str) -> Action {
        let found = self.all().into_iter().find(|action| action.name == name);
        found.unwrap_or_else(|| panic!("there is no action “{name}”"))
    }

    pub fn fire(&self, name: &str, parameter: Option<Variant>) {
        let arguments = (name, Vec::from_iter(parameter), VariantDict::new(None));
        self.call("Activate", arguments.to_variant())
    }

    pub fn set_state(&self, name: &str, state: Variant) {
        self.call("SetState", (name, state, VariantDict::new(None)).to_variant())
    }

    fn call<T: FromVariant>(&self, method: &str, arguments: Variant) -> T {
        let reply = self.0.call_sync(
            Some(APPLICATION),
            WINDOW,
            "org.gtk.Actions",
            method,
            Some(&arguments),
            None,
            DBusCallFlags::NO_AUTO_START,
            PATIENCE.as_millis() as i32,
            Cancellable::NONE,
        );
        reply.unwrap_or_else(|error| panic!("{method}{arguments}: {error}")).get().unwrap()
    }
}
