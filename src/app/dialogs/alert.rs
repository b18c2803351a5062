//! A small window with a heading, some words and a row of answers. It stands in for
//! `adw::MessageDialog`, which in libadwaita 1.9 cannot measure a long text and warns about it.

use std::cell::Cell;

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use gtk::accessible::Property;

use super::shortcuts;
use crate::app::platform::screen_reader::tell_first_focus;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Look {
    Plain,
    /// Enter gives this answer.
    Suggested,
    Destructive,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "alert.ui")]
    pub struct Alert {
        #[template_child]
        pub(super) words: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) body: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) answers: TemplateChild<gtk::Box>,
        pub(super) is_question: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for Alert {
        const NAME: &str = "WuziAlert";
        type Type = super::Alert;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for Alert {}
    impl WidgetImpl for Alert {}
    impl WindowImpl for Alert {}
    impl AdwWindowImpl for Alert {}
}

glib::wrapper! {
    pub struct Alert(ObjectSubclass<imp::Alert>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

impl Alert {
    /// With Close as its only answer.
    pub fn notice(parent: &impl IsA<gtk::Window>, heading: &str, body: &str) -> Self {
        Self::new(parent, heading, body, &gettext("_Close"))
    }

    /// With Cancel, to which answers are added.
    pub fn question(parent: &impl IsA<gtk::Window>, heading: &str, body: &str) -> Self {
        let alert = Self::new(parent, heading, body, &gettext("_Cancel"));
        alert.imp().is_question.set(true);
        alert
    }

    fn new(parent: &impl IsA<gtk::Window>, heading: &str, body: &str, way_out: &str) -> Self {
        let heading = heading.replace('\0', "");
        let alert: Self = glib::Object::builder()
            .property("transient-for", parent.as_ref())
            .property("title", &heading)
            // GTK 4.8 tells of a new window before it has read the role of its class.
            .property("accessible-role", gtk::AccessibleRole::Dialog)
            .build();
        alert.set_body(body);
        tell_first_focus(&alert);
        alert.add_controller(shortcuts(&[("Escape", "window.close")]));
        alert.make_default(&alert.add_answer(way_out, Look::Plain, || {}));
        alert
    }

    pub fn set_body(&self, body: &str) {
        let body = body.replace('\0', "");
        self.imp().body.set_text(&body);
        self.imp().body.set_visible(!body.is_empty());
        self.update_property(&[Property::Description(&body)]);
    }

    pub fn is_question(&self) -> bool {
        self.imp().is_question.get()
    }

    /// `act` is called once the alert has closed.
    pub fn add_answer(&self, label: &str, look: Look, act: impl Fn() + 'static) -> gtk::Button {
        let (button, answers) = (gtk::Button::with_mnemonic(label), &self.imp().answers);
        button.connect_clicked(clone!(
            #[weak(rename_to = alert)]
            self,
            move |_| if alert.is_visible() {
                alert.close();
                act();
            }
        ));
        answers.append(&button);
        match look {
            Look::Plain => {}
            Look::Destructive => button.add_css_class("destructive-action"),
            Look::Suggested => {
                button.add_css_class("suggested-action");
                self.make_default(&button);
            }
        }
        let row_width = answers.measure(gtk::Orientation::Horizontal, -1).0;
        if row_width > self.width_request() {
            answers.set_orientation(gtk::Orientation::Vertical);
        }
        button
    }

    /// Below the words.
    pub fn add_form(&self, form: &impl IsA<gtk::Widget>) {
        self.imp().words.append(form);
    }

    /// Whichever way it is closed.
    pub fn when_closed(&self, then: impl FnOnce() + 'static) {
        let then = Cell::new(Some(then));
        self.connect_close_request(move |_| {
            // By then it is gone, so that another window can take its place.
            then.take().map(glib::idle_add_local_once);
            glib::Propagation::Proceed
        });
    }

    fn make_default(&self, button: &gtk::Button) {
        self.set_default_widget(Some(button));
        GtkWindowExt::set_focus(self, Some(button));
    }
}
