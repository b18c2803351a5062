//! The board as a widget. It draws a [`BoardModel`], and keeps only what is being pointed at.

mod cells;
mod keyboard;
mod layout;
mod model;
pub mod paint;
mod pane;
pub mod picture;
mod pointer;
pub mod print;

use std::{
    cell::{Cell, OnceCell, Ref, RefCell},
    time::Instant,
};

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
pub use model::{Act, BoardModel, BoardOwner};
use paint::{Geometry, Look, Painted, Painter, Scene};
pub use pane::BoardPane;
use wuzi_core::{
    coach::Markup,
    rules::{Point, Size},
};

use super::{platform::language::translate, settings::Settings};

const SMALLEST_SIDE: i32 = 170;
const LANDING_MS: u32 = 160;
const LIGHTING_MS: u32 = 650;
const CELEBRATION_MS: u32 = 2200;

/// What the board needs from its window.
struct Ties {
    owner: Box<dyn BoardOwner>,
    settings: Settings,
    landing: adw::TimedAnimation,
    lighting: adw::TimedAnimation,
    celebration: adw::TimedAnimation,
}

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct BoardView {
        pub(super) ties: OnceCell<Ties>,
        pub(super) canvas: gtk::DrawingArea,
        pub(super) painter: RefCell<Option<Painter>>,
        pub(super) markup: RefCell<Markup>,
        pub(super) popular: RefCell<Vec<(Point, usize)>>,
        pub(super) on_aim: OnceCell<Box<dyn Fn(Option<Point>)>>,
        /// One invisible button for each point, row by row from a1.
        pub(super) cells: RefCell<Vec<gtk::Button>>,
        /// Where the pointer is, in the widget's own units.
        pub(super) pointer: Cell<Option<(f64, f64)>>,
        /// When the board last appeared, and where on the window the pointer was then.
        pub(super) appeared: Cell<Option<(Instant, (f64, f64))>>,
        pub(super) cursor: Cell<Option<Point>>,
        /// Whether the cursor, rather than the pointer, is what the player aims with.
        pub(super) cursor_shown: Cell<bool>,
        /// The name of a point as far as it has been typed.
        pub(super) typed: gtk::Label,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardView {
        const NAME: &str = "WuziBoardView";
        type Type = super::BoardView;
        type ParentType = gtk::Widget;

        fn class_init(class: &mut Self::Class) {
            class.set_css_name("board");
            class.set_accessible_role(gtk::AccessibleRole::Grid);
        }
    }

    impl ObjectImpl for BoardView {
        fn dispose(&self) {
            while let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for BoardView {
        fn measure(&self, _: gtk::Orientation, _: i32) -> (i32, i32, i32, i32) {
            (SMALLEST_SIDE, SMALLEST_SIDE, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            place(&self.canvas, 0, 0, width, height);
            if self.typed.is_visible() {
                place(&self.typed, 0, 0, width, height);
            }
            self.obj().place_cells();
        }

        fn focus(&self, direction: gtk::DirectionType) -> bool {
            self.obj().show_cursor();
            self.parent_focus(direction)
        }

        fn map(&self) {
            self.parent_map();
            self.obj().note_appearance();
        }

        fn grab_focus(&self) -> bool {
            self.obj().focus_cursor()
        }
    }
}

glib::wrapper! {
    pub struct BoardView(ObjectSubclass<imp::BoardView>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

pub fn report_failure(painted: Painted) {
    if let Err(error) = painted {
        glib::g_warning!("wuzi", "Could not draw: {error}");
    }
}

fn place(child: &impl IsA<gtk::Widget>, x: i32, y: i32, width: i32, height: i32) {
    // GTK warns about a child that is allocated without having been measured.
    child.measure(gtk::Orientation::Horizontal, -1);
    child.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
}

impl Default for BoardView {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl BoardView {
    fn attach(&self, owner: Box<dyn BoardOwner>, settings: Settings) {
        let imp = self.imp();
        imp.canvas.set_parent(self);
        imp.canvas.set_draw_func(clone!(
            #[weak(rename_to = board)]
            self,
            move |_, cr, _, _| report_failure(board.draw(cr))
        ));
        imp.ties.get_or_init(|| Ties {
            owner,
            settings,
            landing: self.animation(LANDING_MS, adw::Easing::EaseOutQuad),
            lighting: self.animation(LIGHTING_MS, adw::Easing::EaseInOutSine),
            celebration: self.animation(CELEBRATION_MS, adw::Easing::Linear),
        });
        self.listen_to_pointer();
        self.listen_to_keyboard();
    }

    /// Shows the model as it is now.
    pub fn refresh(&self) {
        self.imp().markup.replace(self.model().markup());
        self.update_cells();
        self.queue_allocate();
        self.redraw();
    }

    /// The explorer's moves, each with its games, the most played first.
    pub fn mark_popular(&self, moves: Vec<(Point, usize)>) {
        if self.imp().popular.replace(moves) != *self.imp().popular.borrow() {
            self.redraw();
        }
    }

    /// Takes the focus, with the cursor out of sight in the centre.
    pub fn begin_game(&self) {
        self.ties().celebration.skip();
        self.note_appearance();
        self.set_typed("");
        self.imp().cursor_shown.set(false);
        self.move_cursor(self.board_size().centre(), self.get_visible());
    }

    /// Tells which point the pointer or the cursor has come to.
    pub fn connect_aim(&self, on_aim: impl Fn(Option<Point>) + 'static) {
        self.imp().on_aim.get_or_init(|| Box::new(on_aim));
    }

    pub fn animate_landing(&self) {
        self.ties().landing.play();
    }

    pub fn animate_win(&self) {
        self.ties().lighting.play();
    }

    pub fn celebrate(&self) {
        self.ties().celebration.play();
    }

    fn ties(&self) -> &Ties {
        self.imp().ties.get().expect("the window attaches its board before showing it")
    }

    fn model(&self) -> Ref<'_, dyn BoardModel> {
        self.ties().owner.model()
    }

    fn board_size(&self) -> Size {
        self.model().position().size()
    }

    fn act(&self, act: Act) {
        self.ties().owner.act(act);
    }

    fn aimed_point(&self) -> Option<Point> {
        self.shown_cursor().or_else(|| self.hovered_point())
    }

    fn aim_changed(&self) {
        self.redraw();
        self.imp().on_aim.get().inspect(|on_aim| on_aim(self.aimed_point()));
    }

    pub fn redraw(&self) {
        self.imp().canvas.queue_draw();
    }

    /// These animations skip to their end when the desktop has animations switched off.
    fn animation(&self, milliseconds: u32, easing: adw::Easing) -> adw::TimedAnimation {
        let canvas = &self.imp().canvas;
        let target = adw::CallbackAnimationTarget::new(clone!(
            #[weak]
            canvas,
            move |_| canvas.queue_draw()
        ));
        let animation = adw::TimedAnimation::new(canvas, 0.0, 1.0, milliseconds, target);
        animation.set_easing(easing);
        animation.skip();
        animation
    }

    fn geometry(&self) -> Geometry {
        let scale = self.scale_factor();
        let coordinates =
            self.ties().settings.show_coordinates() || self.imp().markup.borrow().names_points;
        // Their margin is always there, or the grid would jump when a panel brings them in.
        let (width, height) = (self.width() * scale, self.height() * scale);
        Geometry {
            coordinates,
            view: self.model().view(),
            scale: scale.into(),
            ..Geometry::new(width, height, self.board_size(), true)
        }
    }

    fn draw(&self, cr: &cairo::Context) -> Painted {
        let font = self.pango_context().font_description().and_then(|font| font.family());
        let look = Look {
            geometry: self.geometry(),
            theme: self.ties().settings.theme(),
            font_family: font.unwrap_or_default().into(),
        };
        let mut kept = self.imp().painter.borrow_mut();
        let painter = match kept.take().filter(|painter| *painter.look() == look) {
            Some(painter) => painter,
            None => Painter::new(look)?,
        };
        let pixel = 1.0 / f64::from(self.scale_factor());
        cr.scale(pixel, pixel);
        kept.insert(painter).paint(cr, &self.scene(&*self.model(), &self.imp().markup.borrow()))
    }

    fn scene<'a>(&self, model: &'a dyn BoardModel, markup: &'a Markup) -> Scene<'a> {
        let ties = self.ties();
        let aimed_at = self.aimed_point().filter(|&point| model.accepts(point));
        Scene {
            markup: Some(markup),
            popular: self.imp().popular.borrow().clone(),
            translate,
            // Two runs of numbers on one board would be read as one.
            move_numbers: ties.settings.show_move_numbers() && markup.ghosts.len() < 2,
            ghost: aimed_at
                .zip(model.placing_side())
                // Among the coach's marks, a ghost at the resting cursor would be taken for advice.
                .filter(|_| self.shown_cursor().is_none() || !markup.names_points)
                .filter(|(point, _)| markup.ghosts.iter().all(|(ghost, _)| ghost != point)),
            cursor: self.shown_cursor(),
            landing: ties.landing.value(),
            lighting: ties.lighting.value(),
            celebration: ties.celebration.value(),
            ..model.scene()
        }
    }
}

#[cfg(test)]
mod tests;
