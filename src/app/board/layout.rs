//! Lays out the bars and the board as one column, as wide as the square board, and a panel wherever
//! that leaves the board larger: beside the column, or below it.

use gtk::{Orientation, prelude::*, subclass::prelude::*};

/// The bars stay this wide above and below a board that a low window has made smaller.
const NARROWEST_BARS: i32 = 420;

/// Below this height the bars go beside the board, if there is room.
const LOW_WINDOW: i32 = 520;

const PANEL_WIDTH: i32 = 340;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct PaneLayout;

    #[glib::object_subclass]
    impl ObjectSubclass for PaneLayout {
        const NAME: &str = "WuziPaneLayout";
        type Type = super::PaneLayout;
        type ParentType = gtk::LayoutManager;
    }

    impl ObjectImpl for PaneLayout {}

    impl LayoutManagerImpl for PaneLayout {
        fn request_mode(&self, _: &gtk::Widget) -> gtk::SizeRequestMode {
            gtk::SizeRequestMode::ConstantSize
        }

        fn measure(
            &self,
            pane: &gtk::Widget,
            orientation: Orientation,
            _: i32,
        ) -> (i32, i32, i32, i32) {
            let least = children(pane).map(|child| child.measure(orientation, -1).0);
            let least = if orientation == Orientation::Vertical {
                least.sum()
            } else {
                least.max().unwrap_or(0)
            };
            (least, least, -1, -1)
        }

        fn allocate(&self, pane: &gtk::Widget, width: i32, height: i32, _: i32) {
            let children: Vec<_> = children(pane).collect();
            let [above, board, below, rest @ ..] = &children[..] else { return };
            let column = Column { above, board, below };
            match rest.iter().find(|panel| panel.is_visible()) {
                Some(panel) => column.place_with_panel(panel, width, height),
                None if height < LOW_WINDOW && column.place_bars_beside(width, height) => {}
                None => column.place(0, 0, width, height),
            }
        }
    }
}

glib::wrapper! {
    pub struct PaneLayout(ObjectSubclass<imp::PaneLayout>) @extends gtk::LayoutManager;
}

impl Default for PaneLayout {
    fn default() -> Self {
        glib::Object::new()
    }
}

struct Column<'a> {
    above: &'a gtk::Widget,
    board: &'a gtk::Widget,
    below: &'a gtk::Widget,
}

impl Column<'_> {
    fn narrowest_bars(&self) -> i32 {
        least_width(self.above).max(least_width(self.below))
    }

    /// The width of the bars, the side of the board and the height of all three, in this space.
    fn fit(&self, width: i32, height: i32) -> (i32, i32, i32) {
        let bars_height = |width| height_of(self.above, width) + height_of(self.below, width);
        let bars =
            (height - bars_height(width)).max(NARROWEST_BARS).min(width).max(self.narrowest_bars());
        let side = (height - bars_height(bars)).min(width).max(least_width(self.board));
        (bars, side, side + bars_height(bars))
    }

    /// In the middle of this space.
    fn place(&self, left: i32, top: i32, width: i32, height: i32) {
        let (bars, side, whole) = self.fit(width, height);
        let mut top = top + ((height - whole) / 2).max(0);
        for (child, across, down) in [
            (self.above, bars, height_of(self.above, bars)),
            (self.board, side, side),
            (self.below, bars, height_of(self.below, bars)),
        ] {
            place(child, left + (width - across) / 2, top, across, down);
            top += down;
        }
    }

    /// Says whether there was room.
    fn place_bars_beside(&self, width: i32, height: i32) -> bool {
        let beside = (width - height).min(NARROWEST_BARS);
        let has_room = beside >= self.narrowest_bars().max(NARROWEST_BARS * 2 / 3);
        if has_room {
            let (left, below) = ((width - height - beside) / 2, height_of(self.below, beside));
            place(self.board, left, 0, height, height);
            place(self.above, left + height, 0, beside, height_of(self.above, beside));
            place(self.below, left + height, height - below, beside, below);
        }
        has_room
    }

    fn place_with_panel(&self, panel: &gtk::Widget, width: i32, height: i32) {
        let panel_width = PANEL_WIDTH.max(least_width(panel));
        let (bars, side, whole) = self.fit(width, height - height_of(panel, width));
        let rest = width - panel_width;
        match (rest >= self.narrowest_bars()).then(|| self.fit(rest, height)) {
            Some((bars, larger, whole)) if larger >= side => {
                let (across, down) = (bars.max(larger), whole.max(height_of(panel, panel_width)));
                let left = (rest - across) / 2;
                self.place(left, 0, across, height);
                place(panel, left + across, ((height - down) / 2).max(0), panel_width, down);
            }
            _ => {
                let across = bars.max(side).max(least_width(panel));
                let down = (height - whole).max(height_of(panel, across));
                self.place(0, 0, width, height - down);
                place(panel, (width - across) / 2, height - down, across, down);
            }
        }
    }
}

fn children(pane: &gtk::Widget) -> impl Iterator<Item = gtk::Widget> {
    std::iter::successors(pane.first_child(), WidgetExt::next_sibling)
}

fn least_width(child: &gtk::Widget) -> i32 {
    child.measure(Orientation::Horizontal, -1).0
}

fn height_of(child: &gtk::Widget, width: i32) -> i32 {
    child.measure(Orientation::Vertical, width.max(least_width(child))).0
}

fn place(child: &gtk::Widget, x: i32, y: i32, width: i32, height: i32) {
    if child.get_visible() {
        child.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
    }
}
