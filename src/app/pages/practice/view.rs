//! An exercise on the board, with its panel. Puzzles and lessons share it.

use std::{cell::Cell, rc::Rc};

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    message::Message,
    practice::{Drill, DrillCommand, DrillEffect},
};

use crate::app::{
    board::BoardPane,
    controller::drill::{DrillController, DrillEvent, DrillRequest},
    dialogs::{shortcuts, show_error},
    pages::page::Page,
    panels::practice::{Notes, PracticePanel},
    platform::{language::translate, sound::Cue},
    settings::Settings,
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

    /// The action that takes the place of going on, when nothing follows this exercise.
    fn way_out(&self) -> Option<&'static str> {
        None
    }
}

/// The controller's listener. The board holds the controller, so this holds no widget strongly.
struct View {
    pane: glib::WeakRef<BoardPane>,
    panel: glib::WeakRef<PracticePanel>,
    title: glib::WeakRef<adw::WindowTitle>,
    actions: gio::SimpleActionGroup,
    could_walk: Cell<bool>,
}

/// Fills the page. The pane keeps the controller alive.
pub fn new<T: Subject>(
    page: &Page,
    settings: &Settings,
    controller: &DrillController<T>,
) -> BoardPane {
    let (pane, panel) = (BoardPane::default(), PracticePanel::new());
    pane.set_sidebar(&panel);
    pane.attach(page, controller.clone(), settings);
    page.set_content(&pane);
    page.set_first_focus(&pane);
    let actions = actions(controller, &pane);
    pane.insert_action_group("drill", Some(&actions));
    let shortcuts = shortcuts(&SHORTCUTS);
    shortcuts.set_scope(gtk::ShortcutScope::Managed);
    pane.add_controller(shortcuts);

    let (title, could_walk) = (page.title().downgrade(), Cell::new(false));
    let view =
        View { pane: pane.downgrade(), panel: panel.downgrade(), title, actions, could_walk };
    view.refresh(controller.state().drill());
    let weak = Rc::downgrade(controller);
    controller.connect(move |events| {
        weak.upgrade().map(|controller| view.follow(controller.state().drill(), events));
    });
    pane
}

fn actions<T: Subject>(
    controller: &DrillController<T>,
    pane: &BoardPane,
) -> gio::SimpleActionGroup {
    let group = gio::SimpleActionGroup::new();
    for (name, command) in COMMANDS {
        let (action, sender) = (gio::SimpleAction::new(name, None), controller.sender());
        action.connect_activate(move |_, _| sender.send(command.clone()));
        group.add_action(&action);
    }
    let next = gio::SimpleAction::new("next", None);
    next.connect_activate(clone!(
        #[weak]
        controller,
        #[weak]
        pane,
        move |_, _| {
            let way_out = controller.state().drill().way_out();
            match way_out {
                Some(action) => _ = pane.activate_action(action, None),
                None => controller.send(DrillRequest::new(T::advance)),
            }
        }
    ));
    group.add_action(&next);
    group
}

impl View {
    fn refresh(&self, subject: &impl Subject) -> Option<(BoardPane, PracticePanel)> {
        let (pane, panel, attempt) =
            (self.pane.upgrade()?, self.panel.upgrade()?, subject.attempt());
        pane.board().refresh();
        let allowed = COMMANDS.map(|(name, command)| (name, attempt.allows(&command)));
        for (name, is_allowed) in allowed.into_iter().chain([("next", attempt.is_over())]) {
            let action = self.actions.lookup_action(name).and_downcast::<gio::SimpleAction>();
            action.inspect(|action| action.set_enabled(is_allowed));
        }
        panel.refresh(attempt, &subject.notes());
        let ([heading, subtitle], title) =
            (subject.titles().each_ref().map(translate), self.title.upgrade()?);
        title.set_title(&heading);
        title.set_subtitle(&subtitle);
        Some((pane, panel))
    }

    fn follow(&self, subject: &impl Subject, events: &[DrillEvent]) -> Option<()> {
        events.first()?;
        let (pane, panel) = self.refresh(subject)?;
        let could_walk = self.could_walk.replace(subject.attempt().can_walk());
        match panel.way_on() {
            Some(button) if !could_walk || !pane.has_usable_focus() => _ = button.grab_focus(),
            None if could_walk || !pane.has_usable_focus() => _ = pane.board().grab_focus(),
            _ => {}
        }
        events.iter().for_each(|event| show(event, &pane, &panel));
        pane.announce(&panel.in_words());
        Some(())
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
        DrillEvent::Effect(DrillEffect::Solved) => pane.play(Cue::Win),
        DrillEvent::Effect(DrillEffect::Failed) => pane.play(Cue::Loss),
        DrillEvent::Effect(DrillEffect::Refused(reason)) => panel.show_refusal(reason),
        DrillEvent::Effect(_) => {}
        DrillEvent::NotSaved(cause) => {
            let window = pane.root().and_downcast::<gtk::Window>();
            window.inspect(|it| show_error(it, &gettext("Could Not Save Your Progress"), cause));
        }
    }
}
