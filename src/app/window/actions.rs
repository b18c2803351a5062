//! Everything that a button, a menu item or a shortcut can ask of the window.

use adw::prelude::*;
use wuzi_core::session::{Command, Session};

use super::{Window, shortcuts};
use crate::app::{about, help, preferences};

#[derive(Clone, Copy)]
pub enum Action {
    NewGame,
    Mode,
    Undo,
    Redo,
    Resign,
    Hint,
    Pause,
    Step,
    Open,
    Save,
    SaveAs,
    Preferences,
    Shortcuts,
    Help,
    About,
    Quit,
}

impl Action {
    pub const ALL: [Self; 16] = [
        Self::NewGame,
        Self::Mode,
        Self::Undo,
        Self::Redo,
        Self::Resign,
        Self::Hint,
        Self::Pause,
        Self::Step,
        Self::Open,
        Self::Save,
        Self::SaveAs,
        Self::Preferences,
        Self::Shortcuts,
        Self::Help,
        Self::About,
        Self::Quit,
    ];

    pub fn name(self) -> &'static str {
        self.name_and_shortcuts().0
    }

    pub fn shortcuts(self) -> &'static [&'static str] {
        self.name_and_shortcuts().1
    }

    fn name_and_shortcuts(self) -> (&'static str, &'static [&'static str]) {
        match self {
            Self::NewGame => ("win.new-game", &["<Control>n"]),
            Self::Mode => ("win.mode", &["<Control>m"]),
            Self::Undo => ("win.undo", &["<Control>z"]),
            Self::Redo => ("win.redo", &["<Control><Shift>z", "<Control>y"]),
            Self::Resign => ("win.resign", &["<Control>r"]),
            Self::Hint => ("win.hint", &["<Control>h"]),
            Self::Pause => ("win.pause", &["<Control>p", "Pause"]),
            Self::Step => ("win.step", &["<Control>period"]),
            Self::Open => ("win.open", &["<Control>o"]),
            Self::Save => ("win.save", &["<Control>s"]),
            Self::SaveAs => ("win.save-as", &["<Control><Shift>s"]),
            Self::Preferences => ("win.preferences", &["<Control>comma"]),
            Self::Shortcuts => ("win.shortcuts", &["<Control>question"]),
            Self::Help => ("win.help", &["F1"]),
            Self::About => ("win.about", &[]),
            Self::Quit => ("win.quit", &["<Control>q", "<Control>w"]),
        }
    }

    fn short_name(self) -> &'static str {
        self.name().trim_start_matches("win.")
    }

    fn is_enabled(self, session: &Session) -> bool {
        match self {
            Self::Undo => session.can_undo(),
            Self::Redo => session.can_redo(),
            Self::Resign => session.resigning_side().is_some(),
            Self::Hint => session.can_hint(),
            Self::Pause => session.can_pause() || session.is_paused(),
            Self::Step => session.can_step(),
            _ => true,
        }
    }
}

impl Window {
    pub(super) fn add_actions(&self) {
        self.add_action_entries(Action::ALL.map(|action| {
            gio::ActionEntry::builder(action.short_name())
                .activate(move |window: &Self, _, _| window.perform(action))
                .build()
        }));
        self.add_action(&self.settings().create_action("pace"));
    }

    pub(super) fn enable_actions(&self) {
        for action in Action::ALL {
            let enabled = action.is_enabled(&self.session());
            if let Some(action) =
                self.lookup_action(action.short_name()).and_downcast::<gio::SimpleAction>()
            {
                action.set_enabled(enabled);
            }
        }
    }

    fn perform(&self, action: Action) {
        let is_paused = self.session().is_paused();
        match action {
            Action::NewGame => self.ask_for_new_game(),
            Action::Mode => self.ask_for_mode(),
            Action::Undo => self.apply(Command::Undo),
            Action::Redo => self.apply(Command::Redo),
            Action::Resign => self.ask_to_resign(),
            Action::Hint => self.apply(Command::Hint),
            Action::Pause => self.apply(if is_paused { Command::Resume } else { Command::Pause }),
            Action::Step => self.apply(Command::Step),
            Action::Open => self.choose_file_to_open(),
            Action::Save => self.save(),
            Action::SaveAs => self.save_as(|_| {}),
            Action::Preferences => preferences::present(self, self.settings()),
            Action::Shortcuts => shortcuts::present(self),
            Action::Help => help::present(self, self.settings()),
            Action::About => about::present(self),
            Action::Quit => self.close(),
        }
    }
}
