//! What GTK 4.8 does not tell a screen reader by itself.

use gtk::{AccessibleProperty, AccessibleRelation, accessible::Property, prelude::*};

/// Names each icon button within a widget after its tooltip, in place of “GtkImage”.
pub fn name_icon_buttons(widget: &gtk::Widget) {
    // A menu button holds the tooltip, and the button inside it takes the focus.
    let tooltip = widget.tooltip_text().or_else(|| widget.parent()?.tooltip_text());
    let has_no_label = widget.downcast_ref::<gtk::Button>().is_some_and(|it| it.label().is_none());
    if let Some(name) = tooltip.filter(|_| has_no_label) {
        set_name(widget, &name);
    }
    std::iter::successors(widget.first_child(), WidgetExt::next_sibling)
        .for_each(|child| name_icon_buttons(&child));
}

/// For a button with a child of its own making, which GTK would name after that child's type.
pub fn set_name(button: &impl IsA<gtk::Accessible>, name: &str) {
    button.reset_relation(AccessibleRelation::LabelledBy);
    button.update_property(&[Property::Label(name)]);
}

/// GTK 4.8 cannot announce, but a screen reader speaks a change in the description of the widget
/// that has the focus.
#[derive(Default)]
pub struct Announcer {
    described: glib::WeakRef<gtk::Widget>,
}

impl Announcer {
    pub fn say(&self, window: &impl IsA<gtk::Window>, text: &str) {
        // Clearing first also lets the same words be heard twice.
        self.clear();
        if let Some(focus) = GtkWindowExt::focus(window) {
            focus.update_property(&[Property::Description(text)]);
            self.described.set(Some(&focus));
        }
    }

    /// Old news must not be read out again when the focus comes back.
    pub fn clear(&self) {
        if let Some(described) = self.described.upgrade() {
            described.reset_property(AccessibleProperty::Description);
            self.described.set(None);
        }
    }
}
