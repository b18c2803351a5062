//! Puts the panel beside the square board or below it, whichever leaves the board larger. Its size
//! does not follow its text, so the board never moves under the pointer.

use gtk::{Allocation, Orientation, prelude::*, subclass::prelude::*};

const WIDTH_BESIDE: i32 = 310;
const HEIGHT_BESIDE: i32 = 440;
const WIDTH_BELOW: i32 = 420;
const LEAST_HEIGHT_BELOW: i32 = 210;
const MOST_HEIGHT_BELOW: i32 = 300;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Layout;

    #[glib::object_subclass]
    impl ObjectSubclass for Layout {
        const NAME: &str = "WuziTrainerLayout";
        type Type = super::Layout;
        type ParentType = gtk::LayoutManager;
    }

    impl ObjectImpl for Layout {}

    impl LayoutManagerImpl for Layout {
        fn request_mode(&self, _: &gtk::Widget) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn measure(&self, table: &gtk::Widget, way: Orientation, _: i32) -> (i32, i32, i32, i32) {
            let sizes = children(table).into_iter().flatten().map(|child| least(&child, way));
            let size =
                if way == Orientation::Vertical { sizes.sum() } else { sizes.fold(0, i32::max) };
            (size, size, -1, -1)
        }

        fn allocate(&self, table: &gtk::Widget, width: i32, height: i32, _: i32) {
            let Some([board, panel]) = children(table) else { return };
            let [least_side, least_width] =
                [&board, &panel].map(|child| least(child, Orientation::Horizontal));
            let least_height = least(&panel, Orientation::Vertical);

            let panel_width = WIDTH_BESIDE.max(least_width);
            let beside = height.min(width - panel_width);
            let below = width.min(height - LEAST_HEIGHT_BELOW.max(least_height)).max(least_side);
            let places = if beside >= below {
                let (left, tall) = ((width - beside - panel_width) / 2, HEIGHT_BESIDE.min(height));
                [
                    Allocation::new(left, (height - beside) / 2, beside, beside),
                    Allocation::new(left + beside, (height - tall) / 2, panel_width, tall),
                ]
            } else {
                let wide = below.max(WIDTH_BELOW).min(width).max(least_width);
                let tall = (height - below).min(MOST_HEIGHT_BELOW).max(least_height);
                let top = (height - below - tall) / 2;
                [
                    Allocation::new((width - below) / 2, top, below, below),
                    Allocation::new((width - wide) / 2, top + below, wide, tall),
                ]
            };
            for (child, place) in [board, panel].iter().zip(places) {
                child.size_allocate(&place, -1);
            }
        }
    }
}

glib::wrapper! {
    pub struct Layout(ObjectSubclass<imp::Layout>) @extends gtk::LayoutManager;
}

impl Default for Layout {
    fn default() -> Self {
        glib::Object::new()
    }
}

fn children(table: &gtk::Widget) -> Option<[gtk::Widget; 2]> {
    Some([table.first_child()?, table.last_child()?])
}

fn least(child: &gtk::Widget, way: Orientation) -> i32 {
    child.measure(way, -1).0
}
