//! The command line of `wuzi`.

use std::{ops::ControlFlow, str::FromStr};

use gettextrs::gettext;
use gio::prelude::*;
use glib::{ExitCode, OptionArg, OptionFlags, VariantDict};
use wuzi_core::{
    engine::Level,
    formats::Assumed,
    game::OpeningRule,
    message,
    message::{Message, excerpt, printable},
    online::{Conditions, Invitation},
    session::Terms,
};

use super::{config::VERSION, platform::language::translate, settings::Settings};

const MODES: [&str; 3] = ["two-players", "computer", "watch"];

pub enum Launch {
    Ask,
    Start(Box<Terms>),
    Open(gio::File, Assumed),
    /// The command line is kept until the invitation is printed on it.
    Invite(Conditions, gio::ApplicationCommandLine),
    /// With the text of an invitation, which may be damaged.
    Join(String),
}

pub fn declare_options(application: &adw::Application) {
    let add = |name, kind, help: String, value| {
        application.add_main_option(
            name,
            glib::Char::from(0),
            OptionFlags::NONE,
            kind,
            &help,
            value,
        );
    };
    let text = OptionArg::String;
    add("mode", text, gettext("Start a new game at once"), Some("two-players|computer|watch"));
    add(
        "rule",
        text,
        gettext("The rule; by default freestyle"),
        Some("freestyle|standard|renju|caro"),
    );
    add("size", text, gettext("The board size; by default 15"), Some("5…22"));
    let openings = OpeningRule::ALL.map(OpeningRule::id).join("|");
    add("opening", text, gettext("The opening rule; by default free"), Some(&openings));
    let levels = Level::ALL.map(Level::id).join("|");
    add("level", text, gettext("The computer’s level"), Some(&levels));
    add("invite", OptionArg::None, gettext("Wait for a friend, and print the invitation"), None);
    add("version", OptionArg::None, gettext("Print the version"), None);
    add("", OptionArg::FilenameArray, String::new(), Some(&gettext("[FILE|INVITATION]")));
    application.connect_handle_local_options(|_, options| check_locally(options));
}

/// Answers in the process that was started, before the options travel to a running Wuzi.
fn check_locally(options: &VariantDict) -> ControlFlow<ExitCode> {
    if options.contains("version") {
        println!("wuzi {VERSION}");
        return ControlFlow::Break(ExitCode::SUCCESS);
    }
    match Options::parse(options) {
        Ok(_) => ControlFlow::Continue(()),
        Err(error) => {
            eprintln!("wuzi: {}", printable(&translate(&error)));
            ControlFlow::Break(ExitCode::FAILURE)
        }
    }
}

impl Launch {
    pub fn of(
        command_line: &gio::ApplicationCommandLine,
        settings: &Settings,
    ) -> Result<Self, Message> {
        let Options { mode, level, opening, assumed, file, invites } =
            Options::parse(&command_line.options_dict())?;
        let (rule, size, opening) = (
            assumed.rule.unwrap_or(opening.unwrap_or_default().usual_rule()),
            assumed.size.unwrap_or_default(),
            opening.unwrap_or_default(),
        );
        let text = file.as_deref().and_then(|file| file.to_str());
        if let Some(invitation) = text.filter(|text| Invitation::is_in(text)) {
            return Ok(Self::Join(invitation.to_owned()));
        }
        Ok(match (file, mode) {
            _ if invites => Self::Invite(
                Conditions { rule, size, opening, ..settings.conditions() },
                command_line.clone(),
            ),
            (Some(file), _) => Self::Open(command_line.create_file_for_arg(file), assumed),
            (None, Some(mode)) => Self::Start(Box::new(Terms {
                rule,
                size,
                opening,
                ..settings.terms_for(&mode, level)
            })),
            (None, None) => Self::Ask,
        })
    }
}

/// On the standard output of the process that was started, which may not be this one.
pub fn print_line(command_line: &gio::ApplicationCommandLine, line: &str) {
    let line = glib::GString::from(line);
    // SAFETY: the format takes one C string, and both live through the call. The safe binding needs
    // GLib 2.80.
    unsafe {
        gio::ffi::g_application_command_line_print(
            command_line.as_ptr(),
            c"%s\n".as_ptr(),
            line.as_ptr(),
        );
    }
}

struct Options {
    mode: Option<String>,
    level: Option<Level>,
    opening: Option<OpeningRule>,
    assumed: Assumed,
    file: Option<std::path::PathBuf>,
    invites: bool,
}

impl Options {
    fn parse(options: &VariantDict) -> Result<Self, Message> {
        let mode = text(options, "mode").map(|mode| mode.to_ascii_lowercase());
        let level = value(options, "level")?;
        let assumed = Assumed {
            rule: value(options, "rule")?,
            size: value(options, "size")?,
            encoding: None,
        };
        let opening: Option<OpeningRule> = value(options, "opening")?;
        if let Some(opening) = opening {
            let rule = assumed.rule.unwrap_or(opening.usual_rule());
            opening.check(rule, assumed.size.unwrap_or_default())?;
        }
        let mut files: Vec<_> = options.lookup("").ok().flatten().unwrap_or_default();
        let describes_a_game = assumed.rule.is_some() || assumed.size.is_some();
        let invites = options.contains("invite");
        match (mode.as_deref(), files.len()) {
            (None, 0) if invites && level.is_none() => {
                Ok(Self { mode, level, opening, assumed, file: None, invites })
            }
            _ if invites => Err(message!("--invite goes only with --rule, --size and --opening")),
            (Some(mode), _) if !MODES.contains(&mode) => Err(message!(
                "There is no mode “{mode}”; the modes are {modes}",
                mode = excerpt(mode),
                modes = MODES.join(", "),
            )),
            (Some(_), 1..) | (_, 2..) => Err(message!("Give either one file or --mode")),
            (None, count)
                if level.is_some() || opening.is_some() || describes_a_game && count == 0 =>
            {
                Err(message!("These options need --mode"))
            }
            _ => Ok(Self { mode, level, opening, assumed, file: files.pop(), invites }),
        }
    }
}

fn text(options: &VariantDict, name: &str) -> Option<String> {
    options.lookup(name).ok().flatten()
}

fn value<T: FromStr<Err = Message>>(
    options: &VariantDict,
    name: &str,
) -> Result<Option<T>, Message> {
    text(options, name).map(|text| text.parse()).transpose()
}
