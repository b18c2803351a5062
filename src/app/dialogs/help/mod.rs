//! How to Play: each rule and each foul, in words and in a diagram drawn by the board's own code.

mod topics;

use adw::prelude::*;
use gettextrs::gettext;
use topics::Topic;

use crate::app::{board::picture, settings::Settings, widgets::page_window};

const DIAGRAM_SIDE: i32 = 240;

pub fn new(parent: &impl IsA<gtk::Window>, settings: &Settings) -> adw::Window {
    let groups: Vec<_> = topics::all().into_iter().map(|topic| group(topic, settings)).collect();
    page_window::new(parent, &gettext("How to Play"), &groups)
}

fn group(topic: Topic, settings: &Settings) -> adw::PreferencesGroup {
    let content = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(12)
        .css_classes(["topic"])
        .build();
    content.append(&gtk::Label::builder().label(&topic.text).wrap(true).xalign(0.0).build());
    if let Some(diagram) = topic.diagram {
        let picture = picture::widget(diagram.position(), DIAGRAM_SIDE, settings);
        picture.update_property(&[gtk::accessible::Property::Label(&topic.title)]);
        content.append(&picture);
    }
    // A row can take the focus, so Tab and a screen reader go from topic to topic.
    let row = adw::PreferencesRow::builder().child(&content).activatable(false).build();
    row.update_property(&[gtk::accessible::Property::Label(&topic.text)]);
    let group = adw::PreferencesGroup::builder().title(topic.title).build();
    group.add(&row);
    group
}
