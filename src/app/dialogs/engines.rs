//! The list of other engines in Preferences.

use std::path::Path;

use std::{cell::RefCell, rc::Rc};

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    message,
    message::{Message, printable},
    opponents::identify,
};

use super::{
    file_chooser::{self, Purpose},
    show_error,
};
use crate::app::{
    settings::Settings,
    widgets::{rows, toast},
};

pub fn group(settings: &Settings) -> adw::PreferencesGroup {
    let add = rows::icon_button("list-add-symbolic", &gettext("Add an Engine"));
    let own = settings.clone();
    add.connect_clicked(move |button| {
        glib::spawn_future_local(choose(button.clone(), own.clone()));
    });
    let list = rows::boxed_list();
    let seconds = rows::number(settings, "engine-seconds", &gettext("Seconds per Move"), 1.0);
    list.append(&seconds);
    // Leaving the field for the seconds changes a key while the focus is on its way to a row, and
    // GTK 4.22 hangs if that row is then removed.
    let listed = Rc::new(RefCell::new(None));
    rows::follow(settings, &list, move |settings, list| {
        if listed.replace(Some(settings.engines())) != Some(settings.engines()) {
            fill(settings, list);
        }
    });
    let group = adw::PreferencesGroup::builder()
        .title(gettext("Other Engines"))
        .description(gettext("Add a Gomocup engine, and it appears among the levels"))
        .header_suffix(&add)
        .build();
    group.add(&list);
    group
}

/// The first row, for the time, stays.
fn fill(settings: &Settings, list: &gtk::ListBox) {
    while let Some(row) = list.row_at_index(1) {
        list.remove(&row);
    }
    list.set_visible(!settings.engines().is_empty());
    for (name, path) in settings.engines() {
        let row = rows::plain(&printable(&name), &printable(&path));
        row.set_subtitle_lines(2);
        let (remove, settings) =
            (rows::icon_button("user-trash-symbolic", &gettext("Remove")), settings.clone());
        remove.connect_clicked(move |_| {
            let mut engines = settings.engines();
            engines.retain(|(other, _)| *other != name);
            settings.set("engines", engines).ok();
        });
        row.add_suffix(&remove);
        list.append(&row);
    }
}

async fn choose(button: gtk::Button, settings: Settings) {
    let Some(window) = button.root().and_downcast::<adw::Window>() else { return };
    let chosen = file_chooser::ask(window.upcast_ref(), Purpose::AddEngine, None, None).await;
    let Some(path) = chosen.and_then(|file| file.path()) else { return };
    // Trying a file that is no engine can take seconds.
    button.set_sensitive(false);
    let tried = path.clone();
    let name = gio::spawn_blocking(move || identify(&tried)).await.expect("it does not panic");
    button.set_sensitive(true);
    match name.and_then(|name| register(&settings, &name, &path)) {
        Ok(()) => {
            let toasts = window.content().and_downcast::<gtk::Overlay>();
            toasts.inspect(|toasts| _ = toast::show(toasts, &gettext("Engine added")));
        }
        Err(cause) if window.is_visible() => {
            show_error(&window, &gettext("Could Not Add the Engine"), &cause)
        }
        Err(_) => {}
    }
}

fn register(settings: &Settings, name: &str, path: &Path) -> Result<(), Message> {
    let path = path.to_str().ok_or_else(|| message!("The file’s path is not valid text"))?;
    let mut engines = settings.engines();
    if engines.iter().all(|(_, known)| known != path) {
        let numbered = (2..).map(|number| format!("{name} {number}"));
        let mut names = [name.to_owned()].into_iter().chain(numbered);
        let name = names.find(|name| settings.engine_path(name).is_none());
        engines.push((name.expect("some number is free"), path.to_owned()));
    }
    settings
        .set("engines", engines)
        .map_err(|error| message!("The system reports: {cause}", cause = error))
}
