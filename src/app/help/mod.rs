//! How to Play: each rule and each foul, in words and in a diagram drawn by the board's own code.

mod topics;

use adw::prelude::*;
use gettextrs::gettext;
use topics::{Diagram, Topic};

use super::{
    board::paint::{Geometry, Look, Painter, Scene},
    preferences::page_window,
    settings::Settings,
};

const DIAGRAM_SIDE: i32 = 240;

pub fn present(parent: &impl IsA<gtk::Window>, settings: &Settings) {
    let groups: Vec<_> = topics::all().into_iter().map(|topic| group(topic, settings)).collect();
    page_window(parent, &gettext("How to Play"), &groups).present();
}

fn group(topic: Topic, settings: &Settings) -> adw::PreferencesGroup {
    let content = gtk::Box::builder()
        .orientation(gtk::Orientation::Vertical)
        .spacing(12)
        .css_classes(["topic"])
        .build();
    content.append(&gtk::Label::builder().label(&topic.text).wrap(true).xalign(0.0).build());
    if let Some(diagram) = topic.diagram {
        let picture = picture(diagram, settings);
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

fn picture(diagram: Diagram, settings: &Settings) -> gtk::DrawingArea {
    let picture = gtk::DrawingArea::builder()
        .content_width(DIAGRAM_SIDE)
        .content_height(DIAGRAM_SIDE)
        .halign(gtk::Align::Center)
        .accessible_role(gtk::AccessibleRole::Img)
        .build();
    let (position, settings) = (diagram.position(), settings.clone());
    picture.set_draw_func(move |picture, cr, _, _| {
        let side = DIAGRAM_SIDE * picture.scale_factor();
        let geometry = Geometry::new(side, side, position.size(), false);
        let look = Look { geometry, theme: settings.theme(), font_family: String::new() };
        let forbidden = position.forbidden().map(|(point, _)| point).collect();
        let pixel = 1.0 / f64::from(picture.scale_factor());
        cr.scale(pixel, pixel);
        let painted = Painter::new(look)
            .and_then(|painter| painter.paint(cr, &Scene { forbidden, ..Scene::still(&position) }));
        super::board::report_failure(painted);
    });
    picture
}
