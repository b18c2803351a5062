//! What lies over the game and fills the window: a header bar with Back, and a content.

use adw::{prelude::*, subclass::prelude::*};

use super::navigator::Navigator;
use crate::app::platform::screen_reader::name_widgets;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "page.ui")]
    pub struct Page {
        #[template_child]
        pub(super) header: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub(super) title: TemplateChild<adw::WindowTitle>,
        #[template_child]
        pub(super) toasts: TemplateChild<gtk::Overlay>,
        pub(super) first_focus: glib::WeakRef<gtk::Widget>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Page {
        const NAME: &str = "WuziPage";
        type Type = super::Page;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Page {}

    impl WidgetImpl for Page {
        fn grab_focus(&self) -> bool {
            let forward = gtk::DirectionType::TabForward;
            self.first_focus.upgrade().is_some_and(|widget| widget.grab_focus())
                || self.toasts.child_focus(forward)
                || self.header.child_focus(forward)
        }
    }

    impl BoxImpl for Page {}
}

glib::wrapper! {
    /// It is mapped each time that it comes into view, and freed when Back leaves it.
    pub struct Page(ObjectSubclass<imp::Page>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl Page {
    pub fn new(title: &str) -> Self {
        let page: Self = glib::Object::new();
        page.title().set_title(title);
        page
    }

    pub fn header(&self) -> &adw::HeaderBar {
        &self.imp().header
    }

    /// The window takes its title from this.
    pub fn title(&self) -> &adw::WindowTitle {
        &self.imp().title
    }

    pub fn set_content(&self, content: &impl IsA<gtk::Widget>) {
        self.imp().toasts.set_child(Some(content));
        name_widgets(self.upcast_ref());
    }

    /// What has the focus when the page is shown, in place of the first widget that can.
    pub fn set_first_focus(&self, widget: &impl IsA<gtk::Widget>) {
        self.imp().first_focus.set(Some(widget.upcast_ref()));
    }

    pub fn toasts(&self) -> &gtk::Overlay {
        &self.imp().toasts
    }

    /// `None` unless this page is the one in view, so that a hasty second click does nothing.
    pub fn navigator(&self) -> Option<Navigator> {
        self.parent().and_downcast().filter(|_| self.get_visible())
    }
}
