//! The dialog that asks for a player's name and picture.

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use gtk::accessible::Property;
use wuzi_core::{
    message,
    players::{LONGEST_NAME, Profile, Roster},
};

use crate::app::{
    dialogs::alert::{Alert, Look},
    platform::{language::translate, screen_reader::set_name},
    widgets::avatar,
};

const PER_ROW: usize = 4;

/// With no profile it asks for a new one. `on_save` gets the name and the avatar. The caller
/// presents it.
pub fn new(
    parent: &impl IsA<gtk::Window>,
    roster: &Roster,
    profile: Option<&Profile>,
    on_save: impl Fn(&str, &str) + 'static,
) -> Alert {
    let (heading, verb) = match profile {
        Some(_) => (gettext("Edit Player"), gettext("_Save")),
        None => (gettext("New Player"), gettext("_Add")),
    };
    let dialog = Alert::question(parent, &heading, "");
    let name = gtk::Entry::builder()
        .placeholder_text(gettext("Name"))
        .text(profile.map_or("", Profile::name))
        .max_length(LONGEST_NAME as i32)
        .activates_default(true)
        .build();
    name.update_property(&[Property::Label(&gettext("Name"))]);
    let problem = gtk::Label::builder().css_classes(["error"]).wrap(true).visible(false).build();
    let is_unused = |id: &&str| roster.profiles().all(|other| other.avatar != *id);
    let suggested = avatar::IDS.into_iter().find(is_unused).unwrap_or(avatar::IDS[0]);
    let (grid, chosen) = pictures(profile.map_or(suggested, |profile| &profile.avatar));
    let form = gtk::Box::new(gtk::Orientation::Vertical, 12);
    form.append(&name);
    form.append(&problem);
    form.append(&grid);
    dialog.add_form(&form);
    let save = clone!(
        #[weak]
        name,
        move || {
            on_save(
                &name.text(),
                chosen.state().as_ref().and_then(|id| id.str()).unwrap_or_default(),
            )
        }
    );
    let save = dialog.add_answer(&verb, Look::Suggested, save);
    save.set_sensitive(profile.is_some());

    let (roster, id) = (roster.clone(), profile.map(|profile| profile.id().to_owned()));
    name.connect_changed(clone!(
        #[weak]
        save,
        move |name| {
            let fault = match roster.check_name(&name.text(), id.as_deref()) {
                Ok(name) if name.to_lowercase() == gettext("Guest").to_lowercase() => {
                    Some(message!("Another player has this name"))
                }
                checked => checked.err(),
            };
            save.set_sensitive(fault.is_none());
            problem.set_visible(fault.is_some() && !name.text().is_empty());
            problem.set_text(&fault.as_ref().map(translate).unwrap_or_default());
        }
    ));
    GtkWindowExt::set_focus(&dialog, Some(&name));
    dialog
}

/// The action's state is the id of the picture that is chosen.
fn pictures(first: &str) -> (gtk::Grid, gio::SimpleAction) {
    let state = first.to_variant();
    let chosen = gio::SimpleAction::new_stateful("choose", Some(state.type_()), &state);
    let actions = gio::SimpleActionGroup::new();
    actions.add_action(&chosen);
    let grid = gtk::Grid::builder().row_spacing(6).column_spacing(6).halign(gtk::Align::Center);
    let grid = grid.css_classes(["avatars"]).build();
    grid.insert_action_group("avatar", Some(&actions));
    for (index, (id, name)) in avatar::IDS.into_iter().zip(avatar::names()).enumerate() {
        let button = gtk::ToggleButton::builder()
            .child(&avatar::new(id, 28))
            .css_classes(["flat"])
            .tooltip_text(&name)
            .action_name("avatar.choose")
            .action_target(&id.to_variant())
            .build();
        set_name(&button, &name);
        grid.attach(&button, (index % PER_ROW) as i32, (index / PER_ROW) as i32, 1, 1);
    }
    (grid, chosen)
}
