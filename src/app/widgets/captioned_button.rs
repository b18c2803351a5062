//! A button with both an icon and a word, so that nobody has to guess.

use adw::{prelude::*, subclass::prelude::*};
use gtk::Orientation;

use crate::app::platform::screen_reader::set_name;

mod imp {
    use std::marker::PhantomData;

    use super::*;

    #[derive(Default, glib::Properties)]
    #[properties(wrapper_type = super::CaptionedButton)]
    pub struct CaptionedButton {
        #[property(set = |this: &Self, name: &str| this.image.set_icon_name(Some(name)))]
        icon: PhantomData<String>,
        #[property(set = Self::set_caption)]
        caption: PhantomData<String>,
        pub(super) content: gtk::Box,
        pub(super) image: gtk::Image,
        pub(super) label: gtk::Label,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for CaptionedButton {
        const NAME: &str = "WuziCaptionedButton";
        type Type = super::CaptionedButton;
        type ParentType = gtk::Button;
    }

    #[glib::derived_properties]
    impl ObjectImpl for CaptionedButton {
        fn constructed(&self) {
            self.parent_constructed();
            self.label.set_ellipsize(gtk::pango::EllipsizeMode::End);
            self.content.set_halign(gtk::Align::Center);
            self.content.set_valign(gtk::Align::Center);
            self.content.append(&self.image);
            self.content.append(&self.label);
            let button = self.obj();
            button.set_child(Some(&self.content));
            button.set_focus_on_click(false);
            button.add_css_class("captioned");
            button.set_stacked(true);
        }
    }

    impl WidgetImpl for CaptionedButton {}
    impl ButtonImpl for CaptionedButton {}

    impl CaptionedButton {
        fn set_caption(&self, caption: &str) {
            if self.label.text() != caption {
                self.label.set_text(caption);
                // For when the caption is cut short.
                self.obj().set_tooltip_text(Some(caption));
                set_name(&*self.obj(), caption);
            }
        }
    }
}

glib::wrapper! {
    pub struct CaptionedButton(ObjectSubclass<imp::CaptionedButton>)
        @extends gtk::Button, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Actionable;
}

impl CaptionedButton {
    /// Whether the word is small and below the icon, as at first, or beside it.
    pub fn set_stacked(&self, is_stacked: bool) {
        let imp = self.imp();
        imp.content.set_orientation(if is_stacked {
            Orientation::Vertical
        } else {
            Orientation::Horizontal
        });
        imp.content.set_spacing(if is_stacked { 1 } else { 6 });
        super::set_class(self, "stacked", is_stacked);
    }
}
