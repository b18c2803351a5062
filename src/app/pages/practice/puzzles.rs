//! The page of puzzles.

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    message,
    message::Message,
    practice::{
        Drill, DrillEffect, Filter, Progress,
        puzzles::{PuzzleRun, Theme},
    },
    rules::Rule,
};

use super::view::{self, Subject};
use crate::app::{
    controller::{
        drill::{DrillController, DrillRequest, DrillRunner},
        json_store::JsonStore,
    },
    dialogs,
    pages::page::Page,
    panels::practice::Notes,
    platform::language::translate,
    settings::Settings,
};

/// The id that no theme or rule has.
const ANY: &str = "";

impl Subject for PuzzleRun {
    fn titles(&self) -> [Message; 2] {
        let progress = self.progress();
        let standing = message!(
            "Rating {rating} · Solved {count}",
            rating = progress.rating,
            count = progress.solved_count(),
        );
        [progress.filter().theme.map_or(message!("Puzzles"), Theme::name), standing]
    }

    fn notes(&self) -> Notes {
        let next_label = gettext("Next Puzzle");
        Notes { lines: self.facts(), is_main: false, gain: self.gain(), next_label }
    }
}

pub fn page(settings: &Settings, progress: JsonStore<Progress>) -> Page {
    let page = Page::new("");
    let controller = DrillRunner::start(progress, PuzzleRun::new);
    let (pane, filter) = (view::new(&page, settings, &controller), filter_button(&controller));
    page.header().pack_start(&filter);
    dialogs::return_focus(&filter, pane.board());
    // By the time that this is handled, the page is on the screen.
    controller.send(DrillRequest::new(|_| vec![DrillEffect::Began]));
    page
}

fn filter_button(controller: &DrillController<PuzzleRun>) -> gtk::MenuButton {
    let Filter { theme, rule } = controller.state().drill().progress().filter();
    let actions = gio::SimpleActionGroup::new();
    actions.add_action(&filter_action(controller, "theme", theme.map(Theme::id), |filter, id| {
        Filter { theme: Theme::with_id(id), ..filter }
    }));
    actions.add_action(&filter_action(controller, "rule", rule.map(Rule::id), |filter, id| {
        Filter { rule: id.parse().ok(), ..filter }
    }));

    let menu = gio::Menu::new();
    let themes = Theme::ALL.map(|theme| (theme.id(), theme.name()));
    menu.append_section(None, &choices("theme", message!("All Themes"), &themes));
    let rules = Rule::ALL.map(|rule| (rule.id(), rule.name()));
    menu.append_section(None, &choices("rule", message!("All Rules"), &rules));
    let button = gtk::MenuButton::builder().label(gettext("Choose")).menu_model(&menu).build();
    button.set_tooltip_text(Some(&gettext("Choose a Theme or Rule")));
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
