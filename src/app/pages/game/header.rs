//! The header bar of the game.

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;

use crate::app::{
    board::BoardPane,
    controller::{Workspace, display_name},
    dialogs,
    platform::{language::translate, screen_reader::name_widgets},
    widgets::{
        captioned_button::CaptionedButton,
        names::{opening_and_terms, pairing},
    },
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "header.ui")]
    pub struct GameHeader {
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

    impl ObjectImpl for GameHeader {}
    impl WidgetImpl for GameHeader {}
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
        imp.menu.set_create_popup_func(move |menu| {
            if let (None, Some(pane)) = (menu.popover(), pane.upgrade()) {
                menu.set_menu_model(Some(&model));
                dialogs::return_focus(menu, &pane);
            }
        });
    }

    /// In a narrow window the title gives way to the buttons.
    pub fn fit(&self, is_narrow: bool) {
        let imp = self.imp();
        imp.title.set_visible(!is_narrow);
        for button in [&imp.new_game, &imp.undo, &imp.redo, &imp.resign, &imp.mode] {
            button.set_stacked(is_narrow);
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
