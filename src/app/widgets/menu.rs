//! What a menu button needs beyond its model.

use gtk::prelude::*;

use super::children;

/// Its pages do not slide. In GTK 4.22, the title of a submenu that is sliding out still takes
/// clicks and keys, and hands them to a button that it has forgotten.
pub fn fill(button: &gtk::MenuButton, model: &impl IsA<gio::MenuModel>) {
    button.set_menu_model(Some(model));
    if let Some(pages) = button.popover().and_then(|popover| first_stack(popover.upcast())) {
        pages.set_transition_type(gtk::StackTransitionType::None);
    }
}

fn first_stack(widget: gtk::Widget) -> Option<gtk::Stack> {
    widget.downcast().map_or_else(|other| children(&other).find_map(first_stack), Some)
}

/// For each menu in `part`. Otherwise, once it has closed, the arrow keys would go on to walk the
/// buttons.
pub fn return_focus(part: &impl IsA<gtk::Widget>, board: &impl IsA<gtk::Widget>) {
    let Some(button) = part.as_ref().downcast_ref::<gtk::MenuButton>() else {
        return children(part).for_each(|child| return_focus(&child, board));
    };
    let (Some(popover), board) = (button.popover(), board.downgrade()) else { return };
    popover.connect_closed(move |_| {
        let board = board.clone();
        glib::idle_add_local_once(move || _ = board.upgrade().map(take_focus));
    });
}

/// Not from a field that the menu has opened.
fn take_focus(board: impl IsA<gtk::Widget>) {
    if !board.root().and_then(|root| root.focus()).is_some_and(|it| it.is::<gtk::Text>()) {
        board.grab_focus();
    }
}
