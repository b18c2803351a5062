//! List rows, most of which show and change one settings key.

use std::cell::Cell;

use adw::prelude::*;
use glib::clone;
use gtk::pango::EllipsizeMode;
use wuzi_core::message::shorten;

use crate::app::{
    platform::screen_reader::{name_widgets, set_name},
    settings::Settings,
};

/// A longer name, such as a player's, is shortened rather than let it widen the window.
const LONGEST_WHOLE_NAME: usize = 20;
/// A name from a file may be of any length, and wrapping a very long one freezes the window.
const LONGEST_TEXT: usize = 300;

/// One value of a key.
#[derive(Clone)]
pub struct Alternative {
    pub id: String,
    pub name: String,
    /// Shown under the row's title while this is chosen.
    pub description: String,
}

impl Alternative {
    pub fn new(id: &str, name: String) -> Self {
        Self { id: id.to_owned(), name, description: String::new() }
    }
}

pub fn choice(
    settings: &gio::Settings,
    key: &str,
    title: &str,
    choices: Vec<Alternative>,
) -> adw::ComboRow {
    let row = combo(title, choices.iter().map(|choice| choice.name.clone()).collect());
    let ids: Vec<_> = choices.iter().map(|choice| choice.id.clone()).collect();
    settings
        .bind(key, &row, "selected")
        .mapping(clone!(
            #[strong]
            ids,
            move |id, _| Some(
                (ids.iter().position(|known| Some(known.as_str()) == id.str()).unwrap_or(0) as u32)
                    .into()
            )
        ))
        .set_mapping(move |index, _| Some(ids.get(index.get::<u32>().ok()? as usize)?.to_variant()))
        .build();
    if choices.iter().all(|choice| choice.description.is_empty()) {
        return row;
    }
    row.bind_property("selected", &row, "subtitle")
        .transform_to(move |_, index: u32| {
            Some(glib::markup_escape_text(&choices.get(index as usize)?.description))
        })
        .sync_create()
        .build();
    row
}

pub fn combo(title: &str, names: Vec<String>) -> adw::ComboRow {
    let has_long_name = names.iter().any(|name| name.chars().count() > LONGEST_WHOLE_NAME);
    let row =
        adw::ComboRow::builder().title(title).model(&gtk::StringList::from_iter(names)).build();
    row.set_list_factory(row.factory().as_ref());
    // The row's own factory would shorten the chosen name before it wrapped the subtitle.
    row.set_factory(Some(&labels(if has_long_name {
        EllipsizeMode::End
    } else {
        EllipsizeMode::None
    })));
    // Enter opens the list of a row that was reached by keyboard.
    row.set_receives_default(true);
    row.set_focus_on_click(false);
    // GTK does not tell a screen reader what is chosen.
    let name_with_value = |row: &adw::ComboRow| {
        let value = row.selected_item().and_downcast::<gtk::StringObject>().map(|it| it.string());
        set_name(row, &format!("{}: {}", row.title(), value.unwrap_or_default()));
    };
    name_with_value(&row);
    row.connect_selected_item_notify(name_with_value);
    row.connect_title_notify(name_with_value);
    row
}

/// A field for one line of text.
pub fn entry(title: &str, text: &str) -> adw::EntryRow {
    let row = adw::EntryRow::builder().title(title).activates_default(true).build();
    row.set_text(&shorten(&text.replace('\0', ""), LONGEST_TEXT));
    row.delegate().inspect(|field| set_name(field, title));
    row
}

/// Shows the strings of a `StringList`.
pub fn labels(ellipsize: EllipsizeMode) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(move |_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let label = gtk::Label::builder().xalign(0.0).ellipsize(ellipsize);
        let label = label.max_width_chars(LONGEST_WHOLE_NAME as i32).build();
        item.property_expression("item").chain_property::<gtk::StringObject>("string").bind(
            &label,
            "label",
            gtk::Widget::NONE,
        );
        item.set_child(Some(&label));
    });
    factory
}

/// The range comes from the schema.
pub fn number(settings: &gio::Settings, key: &str, title: &str, step: f64) -> adw::ActionRow {
    let range = settings.settings_schema().and_then(|schema| {
        schema.key(key).range().child_value(1).as_variant()?.get::<(u32, u32)>()
    });
    let (least, most) = range.expect("the schema gives every number a range");
    let spin = gtk::SpinButton::with_range(least.into(), most.into(), step);
    spin.set_width_chars(3);
    settings.bind(key, &spin, "value").build();
    row_with(&spin, title)
}

pub fn percent(settings: &gio::Settings, key: &str, title: &str) -> adw::ActionRow {
    let scale = gtk::Scale::with_range(gtk::Orientation::Horizontal, 0.0, 100.0, 5.0);
    scale.set_width_request(170);
    settings.bind(key, &scale.adjustment(), "value").build();
    row_with(&scale, title)
}

pub fn switch(settings: &gio::Settings, key: &str, title: &str) -> adw::ActionRow {
    let switch = gtk::Switch::new();
    settings.bind(key, &switch, "active").build();
    row_with(&switch, title)
}

pub fn row_with(control: &impl IsA<gtk::Widget>, title: &str) -> adw::ActionRow {
    control.set_valign(gtk::Align::Center);

    let row =
        adw::ActionRow::builder().title(title).activatable_widget(control).focusable(false).build();
    row.add_suffix(control);
    row
}

/// A row that shows its texts as they are, so they may hold a name.
pub fn plain(title: &str, subtitle: &str) -> adw::ActionRow {
    // Whether `use-markup` covers the subtitle depends on the version of libadwaita.
    let [title, subtitle] =
        [title, subtitle].map(|text| glib::markup_escape_text(&shorten(text, LONGEST_TEXT)));
    adw::ActionRow::builder().title(title).subtitle(subtitle).build()
}

/// A row that leads elsewhere. Its arrow is a button, since a screen reader cannot press a row.
pub fn link(title: &str, subtitle: &str, follow: impl Fn() + 'static) -> adw::ActionRow {
    let (row, arrow) = (plain(title, subtitle), gtk::Button::from_icon_name("go-next-symbolic"));
    arrow.set_css_classes(&["flat", "row-arrow"]);
    arrow.set_can_target(false);
    arrow.set_focusable(false);
    arrow.connect_clicked(move |_| follow());
    set_name(&arrow, title);
    row.add_suffix(&arrow);
    row.set_activatable(true);
    row.connect_activated(move |_| arrow.emit_clicked());
    row
}

/// For a row that [`link`] made.
pub fn add_before_arrow(row: &adw::ActionRow, widget: &impl IsA<gtk::Widget>) {
    row.add_suffix(widget);
    widget.parent().inspect(|suffixes| widget.insert_after(suffixes, gtk::Widget::NONE));
}

/// A tile that sets an action's state to `id`.
pub fn tile(
    picture: &impl IsA<gtk::Widget>,
    name: &str,
    action: &str,
    id: &str,
) -> gtk::ToggleButton {
    let button = toggle_tile(picture, name);
    button.set_action_target_value(Some(&id.to_variant()));
    button.set_action_name(Some(action));
    button
}

/// A picture above a name.
pub fn toggle_tile(picture: &impl IsA<gtk::Widget>, name: &str) -> gtk::ToggleButton {
    let content = gtk::Box::new(gtk::Orientation::Vertical, 4);
    content.append(picture);
    let label = gtk::Label::builder()
        .label(name)
        .wrap(true)
        .wrap_mode(gtk::pango::WrapMode::WordChar)
        .justify(gtk::Justification::Center);
    content.append(&label.vexpand(true).max_width_chars(10).build());
    let button = gtk::ToggleButton::builder()
        .child(&content)
        .css_classes(["flat", "tile"])
        .vexpand(false)
        // So that Enter still means what it did after a click here.
        .focus_on_click(false)
        .build();
    set_name(&button, name);
    button
}

/// For the end of a row.
pub fn icon_button(icon: &str, name: &str) -> gtk::Button {
    let button = gtk::Button::builder()
        .icon_name(icon)
        .tooltip_text(name)
        .valign(gtk::Align::Center)
        .build();
    button.add_css_class("flat");
    name_widgets(button.upcast_ref());
    button
}

pub fn boxed_list() -> gtk::ListBox {
    gtk::ListBox::builder()
        .selection_mode(gtk::SelectionMode::None)
        .css_classes(["boxed-list"])
        .build()
}

pub fn empty(list: &gtk::ListBox) {
    while let Some(row) = list.row_at_index(0) {
        list.remove(&row);
    }
}

/// Calls `update` now, and after each change of a key for as long as the widget lives.
pub fn follow<W: IsA<gtk::Widget>>(
    settings: &Settings,
    widget: &W,
    update: impl Fn(&Settings, &W) + Clone + 'static,
) {
    let (weak, own, on_change) = (widget.downgrade(), settings.clone(), update.clone());
    let handler = Cell::new(Some(settings.connect_changed(None, move |_, _| {
        weak.upgrade().inspect(|widget| on_change(&own, widget));
    })));
    update(settings, widget);
    let settings = settings.clone();
    widget.connect_destroy(move |_| {
        handler.take().into_iter().for_each(|it| settings.disconnect(it))
    });
}

/// Shows a widget only while a key has one of these values.
pub fn show_when(
    settings: &Settings,
    key: &'static str,
    ids: &'static [&str],
    widget: &impl IsA<gtk::Widget>,
) {
    follow(settings, widget, move |settings, widget| {
        widget.set_visible(ids.contains(&settings.string(key).as_str()))
    });
}
