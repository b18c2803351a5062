//! A board and a panel. They pass commands to a puzzle or a lesson, and do what it asks in return.

use std::{
    cell::{Cell, Ref, RefCell},
    panic,
    rc::{Rc, Weak},
    thread,
    time::Duration,
};

use adw::prelude::*;
use gettextrs::gettext;
use glib::{clone, thread_guard::ThreadGuard};
use wuzi_core::{
    message::Message,
    practice::{Drill, DrillCommand, DrillEffect, Question, Ruling},
    session::Walk,
    ticket::Ticket,
};

use super::{Frame, layout::Layout, stage::Staged};
use crate::app::{
    board::{Act, BoardView},
    controller::json_store::JsonStore,
    dialogs::{shortcuts, show_error},
    panels::practice::{Notes, PracticePanel},
    platform::{
        language::translate,
        screen_reader::Announcer,
        sound::{Cue, Sound},
    },
};

/// Before the opponent's reply, and between the moves of a line that is being shown.
const REPLY_PAUSE: Duration = Duration::from_millis(450);
const SHOWING_PAUSE: Duration = Duration::from_millis(900);

const COMMANDS: [(&str, DrillCommand); 5] = [
    ("hint", DrillCommand::Hint),
    ("reveal", DrillCommand::Reveal),
    ("retry", DrillCommand::Retry),
    ("back", DrillCommand::Back),
    ("forward", DrillCommand::Forward),
];

const SHORTCUTS: [(&str, &str); 5] = [
    ("<Control>h", "table.hint"),
    ("<Control>z", "table.retry"),
    ("<Control>n", "table.next"),
    ("Page_Up|<Alt>Left", "table.back"),
    ("Page_Down|<Alt>Right", "table.forward"),
];

/// How puzzles and lessons differ on the screen.
pub trait Subject: Drill + 'static {
    /// The window's title and subtitle.
    fn titles(&self) -> [Message; 2];

    fn notes(&self) -> Notes;
}

pub struct Table<T> {
    pub widget: gtk::Box,
    pub board: BoardView,
    subject: Rc<RefCell<Staged<T>>>,
    panel: PracticePanel,
    actions: gio::SimpleActionGroup,
    title: adw::WindowTitle,
    window: glib::WeakRef<adw::Window>,
    announcer: Announcer,
    sound: Sound,
    file: JsonStore,
    /// Whether the last save failed, which the player has then been told.
    is_at_risk: Cell<bool>,
}

impl<T: Subject> Table<T> {
    /// The window keeps it alive. `on_end` is for going on when there is no next exercise.
    pub fn new(
        frame: &Frame,
        subject: T,
        file: JsonStore,
        on_end: impl Fn(&Rc<Self>) + 'static,
    ) -> Rc<Self> {
        let table = Rc::new(Self {
            widget: gtk::Box::builder().layout_manager(&Layout::default()).build(),
            board: BoardView::default(),
            subject: Rc::new(RefCell::new(Staged(subject))),
            panel: PracticePanel::new(),
            actions: gio::SimpleActionGroup::new(),
            title: frame.title.clone(),
            window: frame.window.downgrade(),
            announcer: Announcer::default(),
            sound: Sound::new(frame.settings.clone()),
            file,
            is_at_risk: Cell::new(false),
        });
        table.widget.append(&table.board);
        table.widget.append(&table.panel);
        table.attach_board(frame);
        table.add_actions(on_end);
        let kept = RefCell::new(Some(table.clone()));
        frame.window.connect_unrealize(move |_| {
            // An action may hold the page that holds the table.
            kept.take()
                .inspect(|it| it.widget.insert_action_group("table", gio::ActionGroup::NONE));
        });
        table
    }

    pub fn subject(&self) -> Ref<'_, T> {
        Ref::map(self.subject.borrow(), |staged| &staged.0)
    }

    pub fn change(self: &Rc<Self>, change: impl FnOnce(&mut T) -> Vec<DrillEffect>) {
        let could_walk = self.subject().attempt().can_walk();
        // The borrow ends here: an effect can set off a signal that comes back to this function.
        let effects = change(&mut self.subject.borrow_mut().0);
        if effects.is_empty() {
            return;
        }
        self.refresh();
        match self.panel.way_on() {
            Some(button) if !could_walk || !self.has_focus() => _ = button.grab_focus(),
            None if could_walk || !self.has_focus() => _ = self.board.grab_focus(),
            _ => {}
        }
        effects.into_iter().for_each(|effect| self.carry_out(effect));
        self.announce();
    }

    pub fn announce(&self) {
        self.window.upgrade().inspect(|window| self.announcer.say(window, &self.panel.in_words()));
    }

    fn apply(self: &Rc<Self>, command: DrillCommand) {
        self.change(|subject| subject.apply(command));
    }

    /// Whether the focus is on something that is still there to use.
    fn has_focus(&self) -> bool {
        let focus = self.window.upgrade().and_then(|window| GtkWindowExt::focus(&window));
        focus.is_some_and(|focus| focus.is_visible() && focus.is_sensitive())
    }

    fn attach_board(self: &Rc<Self>, frame: &Frame) {
        let on_choice = clone!(
            #[weak(rename_to = table)]
            self,
            move |choice| match choice {
                Ok(Act::Play(point)) => table.apply(DrillCommand::Play(point)),
                Ok(Act::Walk(Walk::Back)) => table.apply(DrillCommand::Back),
                Ok(Act::Walk(Walk::Forward)) => table.apply(DrillCommand::Forward),
                Ok(Act::Walk(_)) => {}
                Err(reason) => table.change(|_| vec![DrillEffect::Refused(reason)]),
            }
        );
        self.board.attach(self.subject.clone(), frame.settings.clone(), on_choice);
        self.board.update_property(&[gtk::accessible::Property::Label(&gettext("Board"))]);
        let (keys, board) = (gtk::EventControllerKey::new(), self.board.clone());
        keys.connect_key_pressed(move |_, key, code, held| board.type_key(key, code, held));
        frame.window.add_controller(keys);
    }

    fn add_actions(self: &Rc<Self>, on_end: impl Fn(&Rc<Self>) + 'static) {
        for (name, command) in COMMANDS {
            self.add_action(name, move |table| table.apply(command.clone()));
        }
        self.add_action("next", move |table| {
            table.change(T::advance);
            if table.subject().attempt().is_over() {
                on_end(table);
            }
        });
        self.widget.insert_action_group("table", Some(&self.actions));
        let shortcuts = shortcuts(&SHORTCUTS);
        shortcuts.set_scope(gtk::ShortcutScope::Managed);
        self.widget.add_controller(shortcuts);
    }

    fn add_action(self: &Rc<Self>, name: &str, perform: impl Fn(&Rc<Self>) + 'static) {
        let (action, table) = (gio::SimpleAction::new(name, None), Rc::downgrade(self));
        action.connect_activate(move |_, _| _ = table.upgrade().inspect(&perform));
        self.actions.add_action(&action);
    }

    fn refresh(&self) {
        self.board.refresh();
        let subject = self.subject();
        let attempt = subject.attempt();
        let allowed = COMMANDS.map(|(name, command)| (name, attempt.allows(&command)));
        for (name, is_allowed) in allowed.into_iter().chain([("next", attempt.is_over())]) {
            let action = self.actions.lookup_action(name).and_downcast::<gio::SimpleAction>();
            action.inspect(|action| action.set_enabled(is_allowed));
        }
        self.panel.refresh(attempt, &subject.notes());
        let [title, subtitle] = subject.titles().each_ref().map(translate);
        self.title.set_title(&title);
        self.title.set_subtitle(&subtitle);
    }

    fn carry_out(self: &Rc<Self>, effect: DrillEffect) {
        match effect {
            DrillEffect::Ask(ticket, question) => self.ask(ticket, question),
            DrillEffect::Pause(ticket) => {
                let is_showing = self.subject().attempt().can_walk();
                let table = Rc::downgrade(self);
                let pause = if is_showing { SHOWING_PAUSE } else { REPLY_PAUSE };
                glib::timeout_add_local_once(pause, move || {
                    Self::deliver(&table, DrillCommand::PauseOver(ticket));
                });
            }
            DrillEffect::Began => {
                self.board.begin_game();
                self.board.animate_landing();
            }
            DrillEffect::Placed => {
                self.board.animate_landing();
                self.board.animate_win();
                self.sound.play(Cue::Stone);
            }
            DrillEffect::Changed => {}
            DrillEffect::Solved => self.sound.play(Cue::Win),
            DrillEffect::Failed => self.sound.play(Cue::Loss),
            DrillEffect::Refused(reason) => self.panel.show_refusal(&reason),
            DrillEffect::Save => self.save(),
        }
    }

    /// The search is short, so one that is no longer wanted is left to finish.
    fn ask(self: &Rc<Self>, ticket: Ticket, question: Question) {
        let table = ThreadGuard::new(Rc::downgrade(self));
        thread::spawn(move || {
            let ruling = panic::catch_unwind(|| question.answer()).unwrap_or(Ruling::UNPROVED);
            glib::idle_add_once(move || {
                Self::deliver(table.get_ref(), DrillCommand::Ruled(ticket, ruling))
            });
        });
    }

    fn deliver(table: &Weak<Self>, command: DrillCommand) {
        table.upgrade().inspect(|table| table.apply(command));
    }

    fn save(&self) {
        let saved = self.file.save(self.subject().progress());
        let was_at_risk = self.is_at_risk.replace(saved.is_err());
        if let (Err(cause), false, Some(window)) = (saved, was_at_risk, self.window.upgrade()) {
            show_error(&window, &gettext("Could Not Save Your Progress"), &cause);
        }
    }
}
