//! A scrollbar for a text view. The view changes its adjustment in the middle of a frame, and GTK
//! then warns about a scrollbar that shares it. This one has its own, which follows between frames.

use adw::prelude::*;
use glib::clone;

/// The overlay's child is the scrolled window that holds the view.
pub fn add_to(overlay: &gtk::Overlay) {
    let scrolled = overlay.child().and_downcast::<gtk::ScrolledWindow>();
    let scrolled = scrolled.expect("the template has one there");
    scrolled.set_vscrollbar_policy(gtk::PolicyType::External);
    let bar = gtk::Scrollbar::builder()
        .orientation(gtk::Orientation::Vertical)
        .halign(gtk::Align::End)
        .visible(false)
        .build();
    bar.add_css_class("overlay-indicator");
    overlay.add_overlay(&bar);

    // A scroll that still glides when the window is hidden makes GTK jump to its end. The view may
    // then stop the glide, and GTK warns when it stops it again. So it is stopped before that.
    let adjustments = [scrolled.hadjustment(), scrolled.vadjustment()];
    let view = scrolled.child().expect("the template has a view there");
    view.connect_unmap(move |_| adjustments.iter().for_each(|it| it.set_value(it.value())));

    let text = scrolled.vadjustment();
    let follow_later = clone!(
        #[weak]
        bar,
        move |text: &gtk::Adjustment| {
            let text = text.clone();
            glib::idle_add_local_once(move || follow(&bar, &text));
        }
    );
    text.connect_changed(follow_later.clone());
    text.connect_value_changed(follow_later);
    bar.adjustment().connect_value_changed(clone!(
        #[weak]
        text,
        move |own| if own.value() != text.value() {
            text.set_value(own.value())
        }
    ));
}

fn follow(bar: &gtk::Scrollbar, text: &gtk::Adjustment) {
    let (step, page) = (text.step_increment(), text.page_increment());
    bar.adjustment().configure(
        text.value(),
        text.lower(),
        text.upper(),
        step,
        page,
        text.page_size(),
    );
    bar.set_visible(text.upper() > text.page_size());
}
