//! The board with what goes round it, for games, puzzles and lessons alike: the players' cards, the
//! sidebar, the keys of the whole page, the sounds, and the news for a screen reader.

use std::cell::{Cell, OnceCell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use gtk::Orientation;

use super::{
    BoardOwner, BoardView, SMALLEST_SIDE,
    layout::{Area, Arrangement},
};
use crate::app::{
    platform::{
        screen_reader::Announcer,
        sound::{Cue, Sound},
    },
    settings::Settings,
};

mod imp {
    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::BoardPane)]
    pub struct BoardPane {
        /// Whether the sidebar lies below the board. It follows the layout between frames.
        #[property(get)]
        pub(super) stacked: Cell<bool>,
        /// Of each card. It too follows the layout between frames.
        #[property(get)]
        pub(super) card_width: Cell<i32>,
        pub(super) cards: RefCell<Vec<gtk::Widget>>,
        /// Holds the board, and whatever can cover it.
        pub(super) middle: gtk::Box,
        pub(super) sidebar: adw::Bin,
        pub(super) board: BoardView,
        pub(super) sound: OnceCell<Sound>,
        pub(super) announcer: Announcer,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardPane {
        const NAME: &str = "WuziBoardPane";
        type Type = super::BoardPane;
        type ParentType = gtk::Widget;
    }

    #[glib::derived_properties]
    impl ObjectImpl for BoardPane {
        fn constructed(&self) {
            self.parent_constructed();
            let pane = self.obj();
            pane.set_hexpand(true);
            pane.set_vexpand(true);
            pane.set_overflow(gtk::Overflow::Hidden);
            self.board.update_property(&[gtk::accessible::Property::Label(&gettext("Board"))]);
            self.middle.set_homogeneous(true);
            self.middle.append(&self.board);
            self.middle.set_parent(&*pane);
            self.sidebar.set_parent(&*pane);
        }

        fn dispose(&self) {
            while let Some(child) = self.obj().first_child() {
                child.unparent();
            }
        }
    }

    impl WidgetImpl for BoardPane {
        fn measure(&self, orientation: Orientation, _: i32) -> (i32, i32, i32, i32) {
            let least = match orientation {
                Orientation::Horizontal => SMALLEST_SIDE,
                _ => Arrangement::least_height(SMALLEST_SIDE, self.cards.borrow().len() as i32),
            };
            (least, least, -1, -1)
        }

        fn size_allocate(&self, width: i32, height: i32, _: i32) {
            let cards = self.cards.borrow();
            let arranged = Arrangement::new(width, height, cards.len() as i32);
            let card_width = arranged.cards.first().map_or(0, |&[_, _, width, _]| width);
            if self.card_width.replace(card_width) != card_width {
                let pane = self.obj().clone();
                glib::idle_add_local_once(move || pane.notify_card_width());
            }
            cards.iter().zip(arranged.cards).for_each(|(card, area)| place(card, area));
            place(&self.middle, arranged.board);
            place(&self.sidebar, arranged.sidebar);
            if self.stacked.replace(arranged.is_stacked) != arranged.is_stacked {
                let pane = self.obj().clone();
                glib::idle_add_local_once(move || pane.notify_stacked());
            }
        }

        fn grab_focus(&self) -> bool {
            match self.board.get_visible() {
                true => self.board.grab_focus(),
                false => self.middle.child_focus(gtk::DirectionType::TabForward),
            }
        }
    }
}

glib::wrapper! {
    pub struct BoardPane(ObjectSubclass<imp::BoardPane>)
        @extends gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

/// A child that needs more than its area overflows it, rather than push the board.
fn place(child: &impl IsA<gtk::Widget>, [x, y, width, height]: Area) {
    let width = width.max(child.measure(Orientation::Horizontal, -1).0);
    let height = height.max(child.measure(Orientation::Vertical, width).0);
    child.size_allocate(&gtk::Allocation::new(x, y, width, height), -1);
}

impl Default for BoardPane {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl BoardPane {
    /// A point's name can then be typed wherever on the page the focus is.
    pub fn attach(
        &self,
        page: &impl IsA<gtk::Widget>,
        owner: impl BoardOwner + 'static,
        settings: &Settings,
    ) {
        let board = self.board();
        board.attach(Box::new(owner), settings.clone());
        self.imp().sound.get_or_init(|| Sound::new(settings.clone()));
        let keys = gtk::EventControllerKey::new();
        keys.connect_key_pressed(clone!(
            #[weak]
            board,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_, key, code, modifiers| board.type_key(key, code, modifiers)
        ));
        page.add_controller(keys);
    }

    pub fn board(&self) -> &BoardView {
        &self.imp().board
    }

    pub fn add_card(&self, card: &impl IsA<gtk::Widget>) {
        card.insert_before(self, Some(&self.imp().middle));
        self.imp().cards.borrow_mut().push(card.clone().upcast());
    }

    /// It gets about 300 px of width, or in a narrow window about 190 px of height.
    pub fn set_sidebar(&self, sidebar: &impl IsA<gtk::Widget>) {
        self.imp().sidebar.set_child(Some(sidebar));
    }

    /// The board is hidden while the cover is visible.
    pub fn set_cover(&self, cover: &impl IsA<gtk::Widget>) {
        self.imp().middle.append(cover);
        cover.bind_property("visible", self.board(), "visible").invert_boolean().build();
    }

    /// Whether the window's focus is on something that is still there to use.
    pub fn has_usable_focus(&self) -> bool {
        let focus = self.root().and_then(|root| root.focus());
        focus.is_some_and(|focus| focus.is_visible() && focus.is_sensitive())
    }

    /// Under another page the pane is silent.
    pub fn play(&self, cue: Cue) {
        self.imp().sound.get().filter(|_| self.is_visible()).inspect(|sound| sound.play(cue));
    }

    pub fn announce(&self, news: &str) {
        if let Some(window) =
            self.root().and_downcast::<gtk::Window>().filter(|_| self.is_visible())
        {
            self.imp().announcer.say(&window, news);
        }
    }
}
