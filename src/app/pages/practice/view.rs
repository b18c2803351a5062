//! An exercise on the board, with its panel. Puzzles and lessons share it.

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    message::Message,
    practice::{Drill, DrillCommand, DrillEffect},
};

use super::Practice;
use crate::app::{
    board::BoardPane,
    controller::drill::{DrillController, DrillEvent, DrillRequest},
    dialogs::{shortcuts, show_error},
    pages::page::Page,
    panels::practice::{Notes, PracticePanel, Sequel},
    platform::{language::translate, sound::Cue},
};

const COMMANDS: [(&str, DrillCommand); 5] = [
    ("hint", DrillCommand::Hint),
    ("reveal", DrillCommand::Reveal),
    ("retry", DrillCommand::Retry),
    ("back", DrillCommand::Back),
    ("forward", DrillCommand::Forward),
];

const SHORTCUTS: [(&str, &str); 5] = [
    ("<Control>h", "drill.hint"),
    ("<Control>z", "drill.retry"),
    ("<Control>n", "drill.next"),
    ("Page_Up|<Alt>Left", "drill.back"),
    ("Page_Down|<Alt>Right", "drill.forward"),
];

/// How puzzles and lessons differ on the screen.
pub trait Subject: Drill + 'static {
    /// The page's title and subtitle.
    fn titles(&self) -> [Message; 2];

    fn notes(&self) -> Notes;

    /// Whether going on leaves the page.
    fn is_last(&self) -> bool;
}

/// The controller's listener. The board holds the controller, so this holds no widget strongly.
struct View {
    pane: glib::WeakRef<BoardPane>,
    panel: glib::WeakRef<PracticePanel>,
    title: glib::WeakRef<adw::WindowTitle>,
    actions: gio::SimpleActionGroup,
    had_way_on: Cell<bool>,
    /// What the panel said last, line by line.
    said: RefCell<Vec<String>>,
}

/// The page keeps the controller alive.
pub fn new<T: Subject>(practice: &Rc<Practice>, controller: &DrillController<T>) -> Page {
    let (page, pane, panel) = (practice.blank_page(""), BoardPane::default(), PracticePanel::new());
    pane.set_sidebar(&panel);
    pane.attach(&page, controller.clone(), &practice.settings);
    page.set_content(&pane);
    page.set_first_focus(&pane);
    let actions = actions(practice, controller, &pane);
    pane.insert_action_group("drill", Some(&actions));
    pane.add_controller(arrows(&actions));
    let shortcuts = shortcuts(&SHORTCUTS);
    shortcuts.set_scope(gtk::ShortcutScope::Managed);
    pane.add_controller(shortcuts);

    let view = View {
        pane: pane.downgrade(),
        panel: panel.downgrade(),
        title: page.title().downgrade(),
        actions,
        had_way_on: Cell::new(false),
        said: RefCell::default(),
    };
    view.refresh(controller.state().drill());
    let weak = Rc::downgrade(controller);
    controller.connect(move |events| {
        weak.upgrade().map(|controller| view.follow(controller.state().drill(), events));
    });
    // By the time that this is handled, the page is on the screen.
    controller.send(DrillRequest::new(|_| vec![DrillEffect::Began]));
    page
}

fn actions<T: Subject>(
    practice: &Rc<Practice>,
    controller: &DrillController<T>,
    pane: &BoardPane,
) -> gio::SimpleActionGroup {
    let group = gio::SimpleActionGroup::new();
    for (name, command) in COMMANDS {
        let (action, sender) = (gio::SimpleAction::new(name, None), controller.sender());
        action.connect_activate(move |_, _| sender.send(command.clone()));
        group.add_action(&action);
    }
    let [next, sequel] = ["next", "sequel"].map(|name| gio::SimpleAction::new(name, None));
    next.connect_activate(clone!(
        #[weak]
        controller,
        #[weak]
        pane,
        move |_, _| {
            let is_last = controller.state().drill().is_last();
            match is_last {
                true => _ = pane.activate_action("win.go-back", None),
                false => controller.send(DrillRequest::new(T::advance)),
            }
        }
    ));
    sequel.connect_activate(clone!(
        #[weak]
        controller,
        #[weak]
        pane,
        #[strong]
        practice,
        move |_, _| {
            let state = controller.state();
            match state.drill().notes().sequel {
                Some(Sequel::Analysis) => (practice.analyse)(state.drill().attempt().start()),
                Some(Sequel::Puzzles(theme)) => {
                    _ = pane.activate_action("win.puzzles-of", Some(&theme.id().to_variant()))
                }
                None => {}
            }
        }
    ));
    group.add_action(&next);
    group.add_action(&sequel);
    group
}

/// While there is a line to walk, Left and Right never move the focus, even at its ends.
fn arrows(actions: &gio::SimpleActionGroup) -> gtk::ShortcutController {
    let controller = gtk::ShortcutController::new();
    for (key, name) in [("Left", "back"), ("Right", "forward")] {
        let actions = actions.downgrade();
        let walk = gtk::CallbackAction::new(move |_, _| {
            let has_line = |it: &gio::SimpleActionGroup| {
                it.is_action_enabled("back") || it.is_action_enabled("forward")
            };
            let walking = actions.upgrade().filter(has_line);
            walking.map(|actions| actions.activate_action(name, None)).is_some().into()
        });
        controller
            .add_shortcut(gtk::Shortcut::new(gtk::ShortcutTrigger::parse_string(key), Some(walk)));
    }
    controller
}

impl View {
    fn refresh(&self, subject: &impl Subject) -> Option<(BoardPane, PracticePanel)> {
        let (pane, panel) = (self.pane.upgrade()?, self.panel.upgrade()?);
        pane.board().refresh();
        let allowed = COMMANDS.map(|(name, command)| (name, subject.allows(&command)));
        let endings = ["next", "sequel"].map(|name| (name, subject.is_over()));
        for (name, is_allowed) in allowed.into_iter().chain(endings) {
            let action = self.actions.lookup_action(name).and_downcast::<gio::SimpleAction>();
            action.inspect(|action| action.set_enabled(is_allowed));
        }
        panel.refresh(subject, &subject.notes());
        let ([heading, subtitle], title) =
            (subject.titles().each_ref().map(translate), self.title.upgrade()?);
        title.set_title(&heading);
        title.set_subtitle(&subtitle);
        Some((pane, panel))
    }

    fn follow(&self, subject: &impl Subject, events: &[DrillEvent]) -> Option<()> {
        if events.iter().all(|event| matches!(event, DrillEvent::Effect(DrillEffect::Tick))) {
            return self.panel.upgrade().map(|panel| panel.show_race(subject.notes().race));
        }
        let (pane, panel) = self.refresh(subject)?;
        let had_way_on = self.had_way_on.replace(panel.way_on().is_some());
        match panel.way_on() {
            Some(button) if !had_way_on || !pane.has_usable_focus() => _ = button.grab_focus(),
            None if had_way_on || !pane.has_usable_focus() => _ = pane.board().grab_focus(),
            _ => {}
        }
        events.iter().for_each(|event| show(event, &pane, &panel));
        self.announce(&pane, panel.in_words(), events);
        Some(())
    }

    /// Only the lines that are new, or a refutation would repeat its verdict with every stone.
    fn announce(&self, pane: &BoardPane, lines: Vec<String>, events: &[DrillEvent]) {
        let mut said = self.said.replace(lines.clone());
        for event in events {
            match event {
                DrillEvent::Effect(DrillEffect::Began) => said.clear(),
                DrillEvent::Effect(DrillEffect::Refused(reason)) => {
                    said.retain(|line| *line != translate(reason))
                }
                _ => {}
            }
        }
        let news: Vec<_> = lines.into_iter().filter(|line| !said.contains(line)).collect();
        if !news.is_empty() {
            pane.announce(&news.join("\n"));
        }
    }
}

fn show(event: &DrillEvent, pane: &BoardPane, panel: &PracticePanel) {
    let board = pane.board();
    match event {
        DrillEvent::Effect(DrillEffect::Began) => {
            board.begin_game();
            board.animate_landing();
        }
        DrillEvent::Effect(DrillEffect::Placed) => {
            board.animate_landing();
            board.animate_win();
            pane.play(Cue::Stone);
        }
        DrillEvent::Effect(DrillEffect::Solved | DrillEffect::TimeUp) => pane.play(Cue::Win),
        DrillEvent::Effect(DrillEffect::Failed) => pane.play(Cue::Loss),
        DrillEvent::Effect(DrillEffect::Refused(reason)) => panel.show_refusal(reason),
        DrillEvent::Effect(_) => {}
        DrillEvent::NotSaved(cause) => {
            let window = pane.root().and_downcast::<gtk::Window>();
            window.inspect(|it| show_error(it, &gettext("Could Not Save Your Progress"), cause));
        }
    }
}
