//! Playing with a mouse or a finger.

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
use gtk::gdk;
use wuzi_core::rules::Point;

use super::BoardView;

/// On a touch screen, cells narrower than this are too easy to miss at the first tap.
const FINGER_WIDTH: f64 = 44.0;

impl BoardView {
    pub(super) fn listen_to_pointer(&self) {
        let motion = gtk::EventControllerMotion::new();
        motion.connect_motion(clone!(
            #[weak(rename_to = board)]
            self,
            move |motion, x, y| board.track_pointer((!is_touch(motion)).then_some((x, y)))
        ));
        motion.connect_leave(clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.track_pointer(None)
        ));
        self.add_controller(motion);

        let click = gtk::GestureClick::new();
        click.connect_pressed(clone!(
            #[weak(rename_to = board)]
            self,
            move |click, _, x, y| if is_touch(click) { board.tap(x, y) } else { board.click(x, y) }
        ));
        self.add_controller(click);
    }

    /// The ghost stone and a click both ask this, so they cannot disagree.
    pub(super) fn hovered_point(&self) -> Option<Point> {
        let ((x, y), scale) = (self.imp().pointer.get()?, f64::from(self.scale_factor()));
        self.geometry().point_at(x * scale, y * scale)
    }

    fn track_pointer(&self, now_at: Option<(f64, f64)>) {
        let imp = self.imp();
        let hovered = self.hovered_point();
        // GTK repeats the last motion after a change of layout, though the pointer has not moved.
        let has_moved = imp.pointer.replace(now_at) != now_at && now_at.is_some();
        let takes_over = has_moved && imp.cursor_shown.replace(false);
        if takes_over || self.hovered_point() != hovered {
            self.redraw();
        }
    }

    fn click(&self, x: f64, y: f64) {
        self.imp().pointer.set(Some((x, y)));
        self.imp().cursor_shown.set(false);
        self.set_typed("");
        let point = self.hovered_point();
        self.move_cursor(point.unwrap_or(self.cursor_point()), true);
        // A click on a stone is a slip or a double click, and needs no explaining.
        if let Some(point) =
            point.filter(|&point| self.session().game().position().board().is_free(point))
        {
            self.choose(Ok(point));
        }
    }

    /// On small cells the first tap aims and the second plays.
    fn tap(&self, x: f64, y: f64) {
        let (geometry, scale) = (self.geometry(), f64::from(self.scale_factor()));
        let Some(point) = geometry.nearest_point(x * scale, y * scale) else { return };
        let plays = geometry.pitch / scale >= FINGER_WIDTH || self.shown_cursor() == Some(point);
        self.imp().cursor_shown.set(!plays);
        self.move_cursor(point, true);
        if plays {
            self.choose(Ok(point));
        }
    }
}

fn is_touch(controller: &impl IsA<gtk::EventController>) -> bool {
    controller
        .current_event_device()
        .is_some_and(|device| device.source() == gdk::InputSource::Touchscreen)
}
