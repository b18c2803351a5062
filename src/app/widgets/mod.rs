//! Small parts that several pages, panels and dialogs use.

pub mod avatar;
pub mod captioned_button;
pub mod filter_bar;
pub mod folding_buffer;
pub mod game_row;
pub mod menu;
pub mod names;
pub mod page_window;
pub mod player_card;
pub mod result_bar;
pub mod rows;
pub mod stone;
pub mod text_scrollbar;
pub mod toast;

use std::cell::Cell;

use gtk::prelude::*;

pub fn set_class(widget: &impl IsA<gtk::Widget>, class: &str, on: bool) {
    if on { widget.add_css_class(class) } else { widget.remove_css_class(class) }
}

pub fn children<W: IsA<gtk::Widget>>(widget: &W) -> impl Iterator<Item = gtk::Widget> + use<W> {
    std::iter::successors(widget.first_child(), WidgetExt::next_sibling)
}

pub fn refill(list: &gtk::Box, rows: impl Iterator<Item = impl IsA<gtk::Widget>>) {
    while let Some(child) = list.first_child() {
        list.remove(&child);
    }
    rows.for_each(|row| list.append(&row));
    // GTK 4.8 believes that a box which was empty has no wrapping text, until it has measured it
    // in view.
    let was_visible = list.get_visible();
    list.set_visible(true);
    list.measure(gtk::Orientation::Horizontal, -1);
    list.set_visible(was_visible);
    list.queue_resize();
}

/// Acts once the widget's latest changes have been laid out.
pub fn after_layout<W: IsA<gtk::Widget>>(widget: &W, act: impl Fn(&W) + 'static) {
    // A tick comes before the layout of its frame, so only the second finds the widget in its place.
    let is_placed = Cell::new(false);
    widget.add_tick_callback(move |widget, _| {
        if !is_placed.replace(true) {
            return glib::ControlFlow::Continue;
        }
        act(widget);
        glib::ControlFlow::Break
    });
}

/// Its top comes first if it does not all fit, as below the board.
pub fn scroll_into_view(widget: &gtk::Widget) {
    after_layout(widget, |widget| {
        let viewport =
            widget.ancestor(gtk::Viewport::static_type()).and_downcast::<gtk::Viewport>();
        if let Some(viewport) = viewport
            && let Some(bounds) = viewport.child().and_then(|all| widget.compute_bounds(&all))
            && let Some(adjustment) = viewport.vadjustment()
        {
            adjustment.clamp_page(bounds.y().into(), (bounds.y() + bounds.height()).into());
            // This ends a glide towards the focus, which in GTK 4.22 would carry on.
            adjustment.set_value(adjustment.value());
        }
    });
}

/// Sets words so that no line ends in the middle of a row's name, such as `k7–k9`.
pub fn set_words(label: &gtk::Label, words: &str) {
    let mut markup = glib::markup_escape_text(words).to_string();
    let dashes: Vec<_> =
        markup.rmatch_indices('–').map(|(at, dash)| (at, at + dash.len())).collect();
    for (before, after) in dashes {
        let point = markup[after..].bytes().take_while(u8::is_ascii_alphanumeric).count();
        markup.insert_str(after + point, "</span>");
        markup.insert_str(before, "<span allow_breaks='false'>");
    }
    label.set_markup(&markup);
}

/// The same, and hides a label that has none.
pub fn show_words(label: &gtk::Label, words: &str) {
    set_words(label, words);
    label.set_visible(!words.is_empty());
}
