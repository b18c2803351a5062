//! The menu that says what the analysis is to look for, and how.

use gettextrs::gettext;
use gtk::prelude::*;
use wuzi_core::{coach::analysis::Query, message::printable};

use crate::app::{platform::language::translate, settings::Settings, widgets::rows};

/// It follows the added engines for as long as `owner` lives.
pub fn menu(settings: &Settings, owner: &impl IsA<gtk::Widget>) -> gio::Menu {
    let [menu, queries, picks, preferences, lines, engines] = [(); 6].map(|()| gio::Menu::new());
    for query in Query::ALL {
        queries.append_item(&choice(&translate(&query.name()), "win.query", query.id()));
    }
    picks.append_item(&choice(&gettext("Leave Out Moves…"), "win.pick", "exclude"));
    picks.append_item(&choice(&gettext("Search Only Some Moves…"), "win.pick", "include"));
    picks.append(Some(&gettext("Search All Moves Again")), Some("win.forget-picks"));
    for count in [1_u32, 2, 3, 5, 7, 10] {
        lines.append_item(&choice(&count.to_string(), "win.analysis-lines", count));
    }
    preferences.append_submenu(Some(&gettext("Number of Lines")), &lines);
    preferences.append_submenu(Some(&gettext("Engine")), &engines);
    rows::follow(settings, owner, move |settings, _| {
        let names: Vec<_> = settings.engines().into_iter().map(|(name, _)| name).collect();
        let target = |index| engines.item_attribute_value(index, "target", None)?.get::<String>();
        // Rebuilding a menu that is open would pull it from under the pointer.
        if engines.n_items() > 0 && (1..engines.n_items()).filter_map(target).eq(names.clone()) {
            return;
        }
        engines.remove_all();
        engines.append_item(&choice(&gettext("Wuzi"), "win.analyser", ""));
        for name in names {
            engines.append_item(&choice(
                &printable(&name).replace('_', "__"),
                "win.analyser",
                name,
            ));
        }
    });
    [queries, picks, preferences].iter().for_each(|section| menu.append_section(None, section));
    menu
}

fn choice(label: &str, action: &str, target: impl ToVariant) -> gio::MenuItem {
    let item = gio::MenuItem::new(Some(label), None);
    item.set_action_and_target_value(Some(action), Some(&target.to_variant()));
    item
}
