//! Playing with a mouse or a finger.

use std::time::Instant;

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
use gtk::gdk;
use wuzi_core::{rules::Point, session::Walk};

use super::{Act, BoardView};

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

        let wheel = gtk::EventControllerScroll::new(
            gtk::EventControllerScrollFlags::VERTICAL | gtk::EventControllerScrollFlags::DISCRETE,
        );
        wheel.connect_scroll(clone!(
            #[weak(rename_to = board)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, _, down| {
                let may_walk = board.model().wheel_walks();
                if may_walk && down != 0.0 {
                    board.act(Act::Walk(if down > 0.0 { Walk::Forward } else { Walk::Back }));
                }
                glib::Propagation::Stop
            }
        ));
        self.add_controller(wheel);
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
            self.aim_changed();
        }
    }

    pub(super) fn note_appearance(&self) {
        self.imp().appeared.set(self.pointer_on_window().map(|at| (Instant::now(), at)));
    }

    /// Whether this is the second half of a double click on the button that brought up the board.
    fn is_leftover_click(&self) -> bool {
        let (Some((appeared, then)), Some(now)) =
            (self.imp().appeared.take(), self.pointer_on_window())
        else {
            return false;
        };
        let settings = self.settings();
        appeared.elapsed().as_millis() < settings.gtk_double_click_time() as u128
            && (now.0 - then.0).hypot(now.1 - then.1) <= settings.gtk_double_click_distance().into()
    }

    fn pointer_on_window(&self) -> Option<(f64, f64)> {
        let (x, y, _) = self
            .native()?
            .surface()?
            .device_position(&self.display().default_seat()?.pointer()?)?;
        Some((x, y))
    }

    fn click(&self, x: f64, y: f64) {
        if self.is_leftover_click() {
            return;
        }
        self.imp().pointer.set(Some((x, y)));
        self.imp().cursor_shown.set(false);
        self.set_typed("");
        let point = self.hovered_point();
        self.move_cursor(point.unwrap_or(self.cursor_point()), true);
        // A click on a stone is a slip or a double click, and needs no explaining.
        if let Some(point) = point.filter(|&point| {
            self.model().takes_stones() || self.model().position().board().is_free(point)
        }) {
            self.act(Act::Play(point));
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
            self.act(Act::Play(point));
        } else {
            self.aim_changed();
        }
    }
}

fn is_touch(controller: &impl IsA<gtk::EventController>) -> bool {
    controller
        .current_event_device()
        .is_some_and(|device| device.source() == gdk::InputSource::Touchscreen)
}
