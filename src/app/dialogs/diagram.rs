//! The form that crops, numbers and captions a diagram, with a preview.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::rules::Point;

use crate::app::{
    board::{paint::diagram::Diagram, print, report_failure},
    platform::screen_reader::set_name,
    widgets::{page_window, rows, set_class},
};

type Printer = fn(&Diagram) -> anyhow::Result<Vec<u8>>;

const FORMATS: [(&str, Printer); 3] =
    [("png", print::png), ("svg", print::svg), ("pdf", print::pdf)];
const PREVIEW_HEIGHT: i32 = 230;
const PREVIEW_PITCH: f64 = 40.0;

struct Form {
    whole: Diagram,
    caption: adw::EntryRow,
    corners: adw::EntryRow,
    is_numbered: gtk::Switch,
    first_move: gtk::SpinButton,
    counts_from_one: gtk::Switch,
}

/// `on_export` gets the file's content and its extension.
pub fn new(
    parent: &impl IsA<gtk::Window>,
    whole: Diagram,
    on_export: impl Fn(anyhow::Result<Vec<u8>>, &str) + 'static,
) -> adw::Window {
    let ([from, to], moves) = (whole.snug_crop(), whole.position.moves().len());
    let form = Rc::new(Form {
        caption: rows::entry(&gettext("Caption"), ""),
        corners: rows::entry(&gettext("Corners to Crop At, or None"), &format!("{from} {to}")),
        is_numbered: gtk::Switch::builder().active(moves > 0).build(),
        first_move: gtk::SpinButton::with_range(1.0, moves.max(1) as f64, 1.0),
        counts_from_one: gtk::Switch::new(),
        whole,
    });
    let (preview, format) = (
        preview(&form),
        rows::combo(&gettext("Format"), FORMATS.map(|it| it.0.to_uppercase()).into()),
    );
    let groups = [(); 2].map(|()| adw::PreferencesGroup::new());
    groups[0].add(&preview);
    groups[1].add(&form.caption);
    groups[1].add(&form.corners);
    groups[1].add(&rows::row_with(&form.is_numbered, &gettext("Move Numbers")));
    // A field that turns insensitive with the focus in it never learns that it has lost it.
    form.is_numbered.connect_active_notify(|switch| _ = switch.grab_focus());
    for row in [
        rows::row_with(&form.first_move, &gettext("From Move")),
        rows::row_with(&form.counts_from_one, &gettext("Count from 1")),
    ] {
        form.is_numbered.bind_property("active", &row, "sensitive").sync_create().build();
        groups[1].add(&row);
    }
    groups[1].add(&format);

    let redraw = clone!(
        #[weak]
        form,
        #[weak]
        preview,
        move || {
            set_class(
                &form.corners,
                "error",
                form.crop().is_none() && !form.corners.text().trim().is_empty(),
            );
            preview.queue_draw();
        }
    );
    for row in [&form.caption, &form.corners] {
        row.connect_changed(clone!(
            #[strong]
            redraw,
            move |_| redraw()
        ));
    }
    for switch in [&form.is_numbered, &form.counts_from_one] {
        switch.connect_active_notify(clone!(
            #[strong]
            redraw,
            move |_| redraw()
        ));
    }
    form.first_move.connect_value_changed(move |_| redraw());
    let caption = form.caption.clone();
    let window =
        page_window::form(parent, (&gettext("Diagram"), &gettext("_Export")), &groups, move || {
            let (extension, print) = FORMATS[format.selected() as usize];
            on_export(print(&form.diagram()), extension);
        });
    window.set_default_height(700);
    caption.grab_focus();
    window
}

fn preview(form: &Rc<Form>) -> gtk::DrawingArea {
    let preview =
        gtk::DrawingArea::builder().content_height(PREVIEW_HEIGHT).css_classes(["diagram-preview"]);
    let preview =
        preview.overflow(gtk::Overflow::Hidden).accessible_role(gtk::AccessibleRole::Img).build();
    set_name(&preview, &gettext("Diagram"));
    preview.set_draw_func(clone!(
        #[weak]
        form,
        move |_, cr, width, height| {
            let (diagram, [width, height]) = (form.diagram(), [width, height].map(f64::from));
            let extent = diagram.extent(PREVIEW_PITCH);
            let scale = (width / extent.0).min(height / extent.1);
            cr.translate((width - extent.0 * scale) / 2.0, (height - extent.1 * scale) / 2.0);
            cr.scale(scale, scale);
            report_failure(diagram.paint(cr, PREVIEW_PITCH));
        }
    ));
    preview
}

impl Form {
    fn diagram(&self) -> Diagram {
        let first = self.first_move.value_as_int() as usize;
        let number = if self.counts_from_one.is_active() { 1 } else { first };
        Diagram {
            crop: self.crop(),
            numbers: self.is_numbered.is_active().then_some((first - 1, number)),
            caption: self.caption.text().into(),
            ..self.whole.clone()
        }
    }

    fn crop(&self) -> Option<[Point; 2]> {
        let (text, size) = (self.corners.text(), self.whole.position.size());
        let names = text.split(|it: char| !it.is_alphanumeric()).filter(|name| !name.is_empty());
        let points: Option<Vec<_>> =
            names.map(|name| name.parse().ok().filter(|&at| size.contains(at))).collect();
        points?.try_into().ok()
    }
}
