//! The board with what goes round it, for games, puzzles and lessons alike: bars above and below,
//! a panel, the keys of the whole window, the sounds, and the news for a screen reader.

use std::cell::OnceCell;

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;

use super::{BoardOwner, BoardView, layout::PaneLayout};
use crate::app::{
    platform::{
        screen_reader::Announcer,
        sound::{Cue, Sound},
    },
    settings::Settings,
};

mod imp {
    use super::*;

    #[derive(Default)]
    pub struct BoardPane {
        pub(super) above: adw::Bin,
        /// Holds the board, and whatever can cover it.
        pub(super) middle: gtk::Box,
        pub(super) below: adw::Bin,
        pub(super) board: BoardView,
        pub(super) sound: OnceCell<Sound>,
        pub(super) announcer: Announcer,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for BoardPane {
        const NAME: &str = "WuziBoardPane";
        type Type = super::BoardPane;
        type ParentType = gtk::Box;
    }

    impl ObjectImpl for BoardPane {
        fn constructed(&self) {
            self.parent_constructed();
            let pane = self.obj();
            pane.set_layout_manager(Some(PaneLayout::default()));
            pane.set_hexpand(true);
            pane.set_vexpand(true);
            self.board.update_property(&[gtk::accessible::Property::Label(&gettext("Board"))]);
            self.middle.set_homogeneous(true);
            self.middle.append(&self.board);
            pane.append(&self.above);
            pane.append(&self.middle);
            pane.append(&self.below);
        }
    }

    impl WidgetImpl for BoardPane {}
    impl BoxImpl for BoardPane {}
}

glib::wrapper! {
    /// A child that is appended is a panel. The first that is visible stands beside or below.
    pub struct BoardPane(ObjectSubclass<imp::BoardPane>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl Default for BoardPane {
    fn default() -> Self {
        glib::Object::new()
    }
}

impl BoardPane {
    pub fn attach(
        &self,
        window: &gtk::Window,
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
        window.add_controller(keys);
        window.connect_focus_widget_notify(clone!(
            #[weak(rename_to = pane)]
            self,
            move |_| pane.imp().announcer.clear()
        ));
    }

    pub fn board(&self) -> &BoardView {
        &self.imp().board
    }

    pub fn set_bars(&self, above: &impl IsA<gtk::Widget>, below: &impl IsA<gtk::Widget>) {
        self.imp().above.set_child(Some(above));
        self.imp().below.set_child(Some(below));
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

    pub fn play(&self, cue: Cue) {
        self.imp().sound.get().inspect(|sound| sound.play(cue));
    }

    pub fn announce(&self, news: &str) {
        if let Some(window) = self.root().and_downcast::<gtk::Window>() {
            self.imp().announcer.say(&window, news);
        }
    }
}
