//! The header bar of the game.

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;

use crate::app::{
    board::BoardPane,
    controller::{Workspace, display_name},
    platform::{language::translate, screen_reader::name_widgets},
    widgets::{
        captioned_button::CaptionedButton,
        menu,
        names::{opening_and_terms, pairing},
    },
};

mod imp {
    use std::cell::Cell;

    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "header.ui")]
    pub struct GameHeader {
        #[template_child]
        bar: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub(super) title: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub(super) menu: TemplateChild<gtk::MenuButton>,
        #[template_child]
        pub(super) main_menu: TemplateChild<gio::MenuModel>,
        #[template_child]
        pub(super) new_game: TemplateChild<CaptionedButton>,
        #[template_child]
        pub(super) undo: TemplateChild<CaptionedButton>,
        #[template_child]
        pub(super) redo: TemplateChild<CaptionedButton>,
        #[template_child]
        pub(super) resign: TemplateChild<CaptionedButton>,
        #[template_child]
        pub(super) mode: TemplateChild<CaptionedButton>,
        pub(super) is_stacked: Cell<bool>,
        /// What the bar asked for when its words last stood beside their icons.
        pub(super) unstacked_width: Cell<i32>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for GameHeader {
        const NAME: &str = "WuziGameHeader";
        type Type = super::GameHeader;
        type ParentType = adw::Bin;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for GameHeader {
        fn constructed(&self) {
            self.parent_constructed();
            // A widget with a layout manager is not told its size.
            self.obj().set_layout_manager(gtk::LayoutManager::NONE.cloned());
            self.obj().stack_captions(false);
        }
    }

    impl WidgetImpl for GameHeader {
        fn measure(&self, orientation: gtk::Orientation, size: i32) -> (i32, i32, i32, i32) {
            self.bar.measure(orientation, size)
        }

        fn size_allocate(&self, width: i32, height: i32, baseline: i32) {
            if !self.is_stacked.get() {
                self.unstacked_width.set(self.bar.measure(gtk::Orientation::Horizontal, -1).1);
            }
            self.bar.allocate(width, height, baseline, None);
            let header = self.obj().clone();
            if header.is_cramped() != self.is_stacked.get() {
                glib::idle_add_local_once(move || header.stack_captions(header.is_cramped()));
            }
        }
    }

    impl BinImpl for GameHeader {}
}

glib::wrapper! {
    pub struct GameHeader(ObjectSubclass<imp::GameHeader>)
        @extends adw::Bin, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget;
}

impl GameHeader {
    pub fn attach(&self, pane: &BoardPane) {
        let (imp, pane) = (self.imp(), pane.downgrade());
        name_widgets(imp.menu.upcast_ref());
        // Its items are made when it is first opened, so that the window need not wait for them.
        let model = imp.main_menu.get();
        imp.menu.set_create_popup_func(move |button| {
            if let (None, Some(pane)) = (button.popover(), pane.upgrade()) {
                menu::fill(button, &model);
                menu::return_focus(button, &pane);
            }
        });
    }

    /// In a narrow window the title gives way to the buttons.
    pub fn fit(&self, is_narrow: bool) {
        self.imp().title.set_visible(!is_narrow);
    }

    fn is_cramped(&self) -> bool {
        !self.imp().title.get_visible() || self.width() < self.imp().unstacked_width.get()
    }

    /// A word goes below its icon before it is cut short.
    fn stack_captions(&self, is_stacked: bool) {
        let imp = self.imp();
        imp.is_stacked.set(is_stacked);
        for button in [&imp.new_game, &imp.undo, &imp.redo, &imp.resign, &imp.mode] {
            button.set_stacked(is_stacked);
            button.add_css_class("flat");
        }
    }

    /// A game goes by its players, unless it is in a file that somebody has named.
    pub fn refresh(&self, workspace: &Workspace) {
        let (game, document) = (workspace.session().game(), workspace.document());
        let is_nameless = game.is_study() && game.seats.players.iter().all(|it| it.name.is_none());
        let source = document.origin().source.as_ref().filter(|_| is_nameless).map(|it| &it.path);
        let path = document.file().map(|file| &file.path).or(source);
        self.imp().resign.set_visible(!game.is_study());
        self.imp().redo.set_visible(game.is_study());
        self.imp().title.set_title(&match path
            .filter(|path| document.archive().name_of(path).is_none())
        {
            Some(path) => display_name(path),
            None if !workspace.has_game() => gettext("Wuzi"),
            None => translate(&pairing(game)),
        });
        self.imp().title.set_subtitle(&opening_and_terms(game));
    }
}
