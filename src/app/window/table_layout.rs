//! Lays out the players, the board and the status bar as one column, as wide as the square board.

use gtk::{Orientation, prelude::*, subclass::prelude::*};

/// The bars stay this wide above and below a board that a low window has made smaller.
const NARROWEST_BARS: i32 = 420;

/// Below this height the bars go beside the board, if there is room.
const LOW_WINDOW: i32 = 520;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct TableLayout;

    #[glib::object_subclass]
    impl ObjectSubclass for TableLayout {
        const NAME: &str = "WuziTableLayout";
        type Type = super::TableLayout;
        type ParentType = gtk::LayoutManager;
    }

    impl ObjectImpl for TableLayout {}

    impl LayoutManagerImpl for TableLayout {
        fn request_mode(&self, _: &gtk::Widget) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn measure(
            &self,
            table: &gtk::Widget,
            orientation: Orientation,
            _: i32,
        ) -> (i32, i32, i32, i32) {
            let least =
                children(table).into_iter().flatten().map(|child| child.measure(orientation, -1).0);
            let least = if orientation == Orientation::Vertical {
                least.sum()
            } else {
                least.max().unwrap_or(0)
            };
            (least, least, -1, -1)
        }

        fn allocate(&self, table: &gtk::Widget, width: i32, height: i32, _: i32) {
            let Some([above, board, below]) = children(table) else { return };
            let height_of = |bar: &gtk::Widget, width| bar.measure(Orientation::Vertical, width).0;
            let least = |child: &gtk::Widget| child.measure(Orientation::Horizontal, -1).0;

            let place = |child: &gtk::Widget, x, y, across, down| {
                child.size_allocate(&gtk::Allocation::new(x, y, across, down), -1)
            };

            let beside = (width - height).min(NARROWEST_BARS);
            if height < LOW_WINDOW
                && beside >= least(&above).max(least(&below)).max(NARROWEST_BARS * 2 / 3)
            {
                let left = (width - height - beside) / 2;
                let below_height = height_of(&below, beside);
                place(&board, left, 0, height, height);
                place(&above, left + height, 0, beside, height_of(&above, beside));
                place(&below, left + height, height - below_height, beside, below_height);
                return;
            }

            let roomiest = height - height_of(&above, width) - height_of(&below, width);
            let bars =
                roomiest.max(NARROWEST_BARS).min(width).max(least(&above)).max(least(&below));
            let (above_height, below_height) = (height_of(&above, bars), height_of(&below, bars));
            let side = (height - above_height - below_height).min(width).max(least(&board));

            let mut top = ((height - above_height - side - below_height) / 2).max(0);
            for (child, across, down) in
                [(above, bars, above_height), (board, side, side), (below, bars, below_height)]
            {
                place(&child, (width - across) / 2, top, across, down);
                top += down;
            }
        }
    }
}

glib::wrapper! {
    pub struct TableLayout(ObjectSubclass<imp::TableLayout>) @extends gtk::LayoutManager;
}

impl Default for TableLayout {
    fn default() -> Self {
        glib::Object::new()
    }
}

fn children(table: &gtk::Widget) -> Option<[gtk::Widget; 3]> {
    let above = table.first_child()?;
    let board = above.next_sibling()?;
    Some([above, board, table.last_child()?])
}
