//! Small parts that several pages, panels and dialogs use.

pub mod avatar;
pub mod captioned_button;
pub mod filter_bar;
pub mod folding_buffer;
pub mod game_row;
pub mod names;
pub mod page_window;
pub mod player_card;
pub mod result_bar;
pub mod rows;
pub mod stone;
pub mod text_scrollbar;
pub mod toast;

use gtk::prelude::*;

pub fn set_class(widget: &impl IsA<gtk::Widget>, class: &str, on: bool) {
    if on { widget.add_css_class(class) } else { widget.remove_css_class(class) }
}

pub fn children<W: IsA<gtk::Widget>>(widget: &W) -> impl Iterator<Item = gtk::Widget> + use<W> {
    std::iter::successors(widget.first_child(), WidgetExt::next_sibling)
}

pub fn remove_children(list: &gtk::Box) {
    while let Some(child) = list.first_child() {
        list.remove(&child);
    }
}
