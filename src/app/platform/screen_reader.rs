//! What GTK does not tell a screen reader by itself.

use std::cell::Cell;

use adw::prelude::*;
use gtk::{AccessibleProperty, AccessibleRelation, AccessibleRole, accessible::Property};

/// Names what GTK would name after its type, such as “GtkImage” or “GtkListBox”, within a widget:
/// an icon button after its tooltip, and a list after its group.
pub fn name_widgets(widget: &gtk::Widget) {
    // A menu button holds the tooltip, and the button inside it takes the focus.
    let tooltip = widget.tooltip_text().or_else(|| widget.parent()?.tooltip_text());
    let has_no_label = widget.downcast_ref::<gtk::Button>().is_some_and(|it| it.label().is_none());
    if let Some(name) = tooltip.filter(|_| has_no_label) {
        set_name(widget, &name);
    } else if widget.is::<gtk::ListBox>() {
        let group = widget.ancestor(adw::PreferencesGroup::static_type());
        let title = group.and_downcast::<adw::PreferencesGroup>().map(|group| group.title());
        // An empty name would count as none.
        set_name(widget, title.as_deref().filter(|title| !title.is_empty()).unwrap_or(" "));
    }
    children(widget).for_each(|child| name_widgets(&child));
}

/// GTK 4.22 gives the items of a menu no names. Each gets its own as the focus reaches it.
pub fn name_menu_items(window: &impl IsA<gtk::Window>) {
    use AccessibleRole::{MenuItem, MenuItemCheckbox, MenuItemRadio};
    window.as_ref().connect_focus_widget_notify(|window| {
        if let Some(item) = GtkWindowExt::focus(window)
            && matches!(item.accessible_role(), MenuItem | MenuItemCheckbox | MenuItemRadio)
            && let Some(label) = children(&item).find_map(|it| it.downcast::<gtk::Label>().ok())
        {
            set_name(&item, &label.text());
        }
    });
}

fn children(widget: &gtk::Widget) -> impl Iterator<Item = gtk::Widget> + use<> {
    std::iter::successors(widget.first_child(), WidgetExt::next_sibling)
}

/// For a button with a child of its own making, which GTK would name after that child's type.
pub fn set_name(button: &impl IsA<gtk::Accessible>, name: &str) {
    button.reset_relation(AccessibleRelation::LabelledBy);
    button.update_property(&[Property::Label(name)]);
}

/// GTK 4.8 does not tell of a focus that was given before its window appeared, and so a screen
/// reader would pass over the whole window.
pub fn tell_first_focus(window: &impl IsA<gtk::Window>) {
    let is_first = Cell::new(true);
    window.as_ref().connect_is_active_notify(move |window| {
        if window.is_active() && is_first.take() {
            let focus = GtkWindowExt::focus(window);
            GtkWindowExt::set_focus(window, gtk::Widget::NONE);
            GtkWindowExt::set_focus(window, focus.as_ref());
        }
    });
}

/// GTK 4.8 cannot announce, but a screen reader speaks a change in the description of the widget
/// that has the focus.
#[derive(Default)]
pub struct Announcer {
    described: Cell<Option<(glib::WeakRef<gtk::Widget>, glib::SignalHandlerId)>>,
}

impl Announcer {
    pub fn say(&self, window: &impl IsA<gtk::Window>, text: &str) {
        let forget = |widget: &gtk::Widget| widget.reset_property(AccessibleProperty::Description);
        // Forgetting first also lets the same words be heard twice.
        if let Some((described, on_leave)) = self.described.take()
            && let Some(described) = described.upgrade()
        {
            described.disconnect(on_leave);
            forget(&described);
        }
        if let Some(focus) = GtkWindowExt::focus(window) {
            focus.update_property(&[Property::Description(text)]);
            // Old news must not be read out again when the focus comes back.
            let on_leave = focus.connect_has_focus_notify(move |focus| {
                if !focus.is_focus() {
                    forget(focus);
                }
            });
            self.described.set(Some((focus.downgrade(), on_leave)));
        }
    }
}
