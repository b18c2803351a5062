//! List rows that show and change one settings key each.

use adw::prelude::*;
use glib::clone;
use gtk::pango::EllipsizeMode;

/// One value of a key.
pub struct Choice {
    pub id: &'static str,
    pub name: String,
    /// Shown under the row's title while this is chosen.
    pub description: String,
}

impl Choice {
    pub fn new(id: &'static str, name: String) -> Self {
        Self { id, name, description: String::new() }
    }
}

pub fn choice(
    settings: &gio::Settings,
    key: &str,
    title: &str,
    choices: Vec<Choice>,
) -> adw::ComboRow {
    let names: gtk::StringList = choices.iter().map(|choice| choice.name.clone()).collect();
    let row = adw::ComboRow::builder().title(title).model(&names).build();
    row.set_list_factory(row.factory().as_ref());
    // The row's own factory would shorten the chosen name before it wrapped the subtitle.
    row.set_factory(Some(&labels(EllipsizeMode::None)));
    // Enter opens the list of a row that was reached by keyboard.
    row.set_receives_default(true);
    row.set_focus_on_click(false);
    let ids: Vec<_> = choices.iter().map(|choice| choice.id).collect();
    settings
        .bind(key, &row, "selected")
        .mapping(clone!(
            #[strong]
            ids,
            move |id, _| Some(
                (ids.iter().position(|&known| Some(known) == id.str()).unwrap_or(0) as u32).into()
            )
        ))
        .set_mapping(move |index, _| Some(ids.get(index.get::<u32>().ok()? as usize)?.to_variant()))
        .build();
    row.bind_property("selected", &row, "subtitle")
        .transform_to(move |_, index: u32| {
            Some(glib::markup_escape_text(&choices.get(index as usize)?.description))
        })
        .sync_create()
        .build();
    row
}

/// Shows the strings of a `StringList`.
pub fn labels(ellipsize: EllipsizeMode) -> gtk::SignalListItemFactory {
    let factory = gtk::SignalListItemFactory::new();
    factory.connect_setup(move |_, item| {
        let Some(item) = item.downcast_ref::<gtk::ListItem>() else { return };
        let label = gtk::Label::builder().xalign(0.0).ellipsize(ellipsize).build();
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

fn row_with(control: &impl IsA<gtk::Widget>, title: &str) -> adw::ActionRow {
    control.set_valign(gtk::Align::Center);

    let row =
        adw::ActionRow::builder().title(title).activatable_widget(control).focusable(false).build();
    row.add_suffix(control);
    row
}

/// Shows a widget only while a key has one of these values.
pub fn show_when(
    settings: &gio::Settings,
    key: &str,
    ids: &'static [&str],
    widget: &impl IsA<gtk::Widget>,
) {
    settings
        .bind(key, widget.as_ref(), "visible")
        .get_only()
        .mapping(move |id, _| Some(ids.contains(&id.str()?).into()))
        .build();
}
