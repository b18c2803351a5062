//! The game, and the pile of pages over it. Only the top one is in view.
//!
//! A page fades in, but has its place at once, so there is no moment between two pages.

use std::cell::{OnceCell, RefCell};

use adw::{prelude::*, subclass::prelude::*};

use super::page::Page;

const FADE_MS: u32 = 150;

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct Navigator {
        /// For each page, where the focus was on the one that it covers.
        pub(super) covered_focus: RefCell<Vec<glib::WeakRef<gtk::Widget>>>,
        pub(super) on_turn: OnceCell<Box<dyn Fn()>>,
        pub(super) fade: OnceCell<adw::TimedAnimation>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Navigator {
        const NAME: &str = "WuziNavigator";
        type Type = super::Navigator;
        type ParentType = gtk::Box;
    }

    impl ObjectImpl for Navigator {}
    impl WidgetImpl for Navigator {}
    impl BoxImpl for Navigator {}
}

glib::wrapper! {
    /// Its first child is the game.
    pub struct Navigator(ObjectSubclass<imp::Navigator>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl Navigator {
    /// `None` while the game is in view.
    pub fn top(&self) -> Option<Page> {
        self.last_child().and_downcast()
    }

    /// Called whenever another page, or the game, has come into view.
    pub fn connect_turned(&self, on_turn: impl Fn() + 'static) {
        self.imp().on_turn.get_or_init(|| Box::new(on_turn));
    }

    /// Back then leads to what is in view now.
    pub fn push(&self, page: &Page) {
        // The menu that led here has done its work, and Enter should not open it again.
        let is_in_menu = |it: &gtk::Widget| it.ancestor(gtk::MenuButton::static_type()).is_some();
        let focus = self.take_focus().filter(|it| !is_in_menu(it)).map(|it| it.downgrade());
        self.imp().covered_focus.borrow_mut().push(focus.unwrap_or_default());
        self.last_child().inspect(|covered| covered.set_visible(false));
        page.set_visible(false);
        self.append(page);
        self.reveal(None);
    }

    /// Back then leads to the game.
    pub fn open(&self, page: &Page) {
        let game_focus = self.remove_all();
        self.push(page);
        if let Some(focus) = game_focus {
            self.imp().covered_focus.replace(vec![focus]);
        }
    }

    pub fn go_back(&self) {
        self.remove_top().inspect(|focus| self.reveal(focus.upgrade()));
    }

    /// For a game that has just come to the board, which takes the focus.
    pub fn go_to_game(&self) {
        self.remove_all().inspect(|_| self.reveal(None));
    }

    /// Returns the focus that the last page to go had covered.
    fn remove_all(&self) -> Option<glib::WeakRef<gtk::Widget>> {
        std::iter::from_fn(|| self.remove_top()).last()
    }

    fn remove_top(&self) -> Option<glib::WeakRef<gtk::Widget>> {
        let page = self.top()?;
        self.take_focus();
        self.remove(&page);
        self.imp().covered_focus.borrow_mut().pop()
    }

    /// GTK would move the focus off a page that goes only at the next frame, and to anywhere.
    fn take_focus(&self) -> Option<gtk::Widget> {
        let root = self.root()?;
        let focus = root.focus();
        root.set_focus(gtk::Widget::NONE);
        focus
    }

    fn reveal(&self, focus: Option<gtk::Widget>) {
        let Some(shown) = self.last_child() else { return };
        shown.set_visible(true);
        self.imp().on_turn.get().inspect(|on_turn| on_turn());
        if !focus.is_some_and(|focus| focus.is_mapped() && focus.grab_focus()) {
            shown.grab_focus();
        }
        let fade = || {
            let opacity = adw::PropertyAnimationTarget::new(self, "opacity");
            adw::TimedAnimation::new(self, 0.3, 1.0, FADE_MS, opacity)
        };
        self.imp().fade.get_or_init(fade).play();
    }
}
