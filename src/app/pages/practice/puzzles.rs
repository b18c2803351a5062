//! The pages on which puzzles are solved: one after another, the day's, and against the clock.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    message,
    message::Message,
    practice::{
        Difficulty, Drill, Filter, Phase, Progress,
        puzzles::{DailyRun, Day, PuzzleRun, Sprint, Theme, Topic},
    },
    rules::Rule,
};

use super::{
    Practice,
    view::{self, Subject},
};
use crate::app::{
    controller::drill::{DrillController, DrillRequest, DrillRunner},
    pages::page::Page,
    panels::practice::{Notes, Sequel},
    platform::{language::translate, screen_reader::name_widgets},
    widgets,
};

/// The id that no theme, rule or difficulty has.
const ANY: &str = "";

pub fn page(practice: &Rc<Practice>, topic: Topic) -> Page {
    let controller = DrillRunner::start(practice.store(), |it| PuzzleRun::new(it, topic));
    let page = view::new(practice, &controller);
    if topic != Topic::Mistakes {
        let filter = filter_button(&controller, topic);
        page.header().pack_end(&filter);
        widgets::menu::return_focus(&filter, &page);
    }
    page
}

pub fn daily(practice: &Rc<Practice>, day: Day) -> Page {
    view::new(practice, &DrillRunner::start(practice.store(), |it| DailyRun::new(it, day)))
}

pub fn sprint(practice: &Rc<Practice>) -> Page {
    view::new(practice, &DrillRunner::start(practice.store(), |it| Sprint::new(it, rand::random())))
}

pub fn standing(progress: &Progress) -> Message {
    message!(
        "Rating {rating} · Solved {count}",
        rating = progress.rating,
        count = progress.solved_count()
    )
}

impl Subject for PuzzleRun {
    fn titles(&self) -> [Message; 2] {
        let progress = self.progress();
        match self.topic() {
            Topic::Mistakes => [
                message!("From Your Games"),
                message!("Mistakes to put right: {count}", count = progress.mistake_count()),
            ],
            _ => [self.filter().theme.map_or(message!("Train"), Theme::name), standing(progress)],
        }
    }

    fn notes(&self) -> Notes {
        Notes {
            lines: self.facts(),
            gain: self.gain(),
            next_label: if self.is_last() { gettext("Finish") } else { gettext("Next Puzzle") },
            sequel: Some(Sequel::Analysis),
            ..Notes::default()
        }
    }

    fn is_last(&self) -> bool {
        !self.has_more()
    }
}

impl Subject for DailyRun {
    fn titles(&self) -> [Message; 2] {
        let date =
            glib::DateTime::from_unix_utc(self.day().midnight()).and_then(|it| it.format("%x"));
        [message!("Daily Puzzle"), Message::verbatim(date.unwrap_or_default())]
    }

    fn notes(&self) -> Notes {
        Notes {
            lines: self.facts(),
            is_main: self.is_over(),
            next_label: if self.is_last() { gettext("Finish") } else { gettext("Try Again") },
            sequel: Some(Sequel::Analysis),
            ..Notes::default()
        }
    }

    fn is_last(&self) -> bool {
        self.attempt().phase() == Phase::Solved
    }
}

impl Subject for Sprint {
    fn titles(&self) -> [Message; 2] {
        let best = match self.progress().best_run {
            0 => Message::verbatim(""),
            best => message!("Best run: {count}", count = best),
        };
        [message!("Three-Minute Run"), best]
    }

    fn notes(&self) -> Notes {
        Notes {
            lines: self.facts(),
            is_main: true,
            next_label: gettext("Run Again"),
            race: Some((self.seconds_left(), self.score())),
            ..Notes::default()
        }
    }

    fn is_last(&self) -> bool {
        false
    }
}

fn filter_button(controller: &DrillController<PuzzleRun>, topic: Topic) -> gtk::MenuButton {
    let Filter { theme, rule, difficulty } = controller.state().drill().progress().filter();
    let actions = gio::SimpleActionGroup::new();
    actions.add_action(&filter_action(controller, "theme", theme.map(Theme::id), |filter, id| {
        Filter { theme: Theme::with_id(id), ..filter }
    }));
    actions.add_action(&filter_action(controller, "rule", rule.map(Rule::id), |filter, id| {
        Filter { rule: id.parse().ok(), ..filter }
    }));

    let chosen = difficulty.map(Difficulty::id);
    actions.add_action(&filter_action(controller, "difficulty", chosen, |filter, id| Filter {
        difficulty: Difficulty::with_id(id),
        ..filter
    }));

    let (menu, others) = (gio::Menu::new(), gio::Menu::new());
    let difficulties = Difficulty::ALL.map(|difficulty| (difficulty.id(), difficulty.name()));
    menu.append_section(None, &choices("difficulty", message!("Follow My Rating"), &difficulties));
    if topic == Topic::Any {
        let themes = Theme::ALL.map(|theme| (theme.id(), theme.name()));
        others.append_submenu(
            Some(&gettext("Themes")),
            &choices("theme", message!("All Themes"), &themes),
        );
    }
    let rules = Rule::ALL.map(|rule| (rule.id(), rule.name()));
    others.append_submenu(
        Some(&gettext("Rule")),
        &choices("rule", message!("Rules I Have Met"), &rules),
    );
    menu.append_section(None, &others);
    let button = gtk::MenuButton::builder().icon_name("wuzi-filter-symbolic").build();
    widgets::menu::fill(&button, &menu);
    button.set_tooltip_text(Some(&gettext("Choose Puzzles")));
    name_widgets(button.upcast_ref());
    button.insert_action_group("filter", Some(&actions));
    button
}

fn choices(action: &str, any: Message, others: &[(&str, Message)]) -> gio::Menu {
    let menu = gio::Menu::new();
    for (id, name) in [(ANY, any)].iter().chain(others) {
        menu.append(Some(&translate(name)), Some(&format!("filter.{action}('{id}')")));
    }
    menu
}

fn filter_action(
    controller: &DrillController<PuzzleRun>,
    name: &str,
    chosen: Option<&str>,
    with_choice: fn(Filter, &str) -> Filter,
) -> gio::SimpleAction {
    let state = chosen.unwrap_or(ANY).to_variant();
    let action = gio::SimpleAction::new_stateful(name, Some(state.type_()), &state);
    let sender = controller.sender();
    action.connect_state_notify(move |action| {
        let id: String = action.state().and_then(|id| id.get()).unwrap_or_default();
        sender.send(DrillRequest::new(move |run: &mut PuzzleRun| {
            run.set_filter(with_choice(run.progress().filter(), &id))
        }));
    });
    action
}
