//! Brief news over the bottom of a window or a page. It stands in for `adw::Toast`, which in
//! libadwaita 1.2 crashes if it is closed while it slides in.

use gettextrs::gettext;
use glib::clone;
use gtk::{pango::WrapMode, prelude::*};

const CLASS: &str = "wuzi-toast";

/// Its widget is there for as long as it is on view. It takes the place of any other.
pub fn show(overlay: &gtk::Overlay, news: &str) -> gtk::Box {
    add(overlay, news, seconds_to_read(news))
}

pub fn offer_to_restore(
    overlay: &gtk::Overlay,
    news: &str,
    restore: impl Fn() + 'static,
) -> gtk::Box {
    let (toast, button) = (add(overlay, news, 10), gtk::Button::with_label(&gettext("Restore")));
    button.set_focus_on_click(false);
    button.set_valign(gtk::Align::Center);
    button.connect_clicked(clone!(
        #[weak]
        toast,
        move |_| if remove(&toast) {
            restore()
        }
    ));
    toast.append(&button);
    toast.set_can_target(true);
    toast
}

pub fn dismiss(overlay: &gtk::Overlay) {
    overlay.last_child().filter(|last| last.has_css_class(CLASS)).inspect(|old| _ = remove(old));
}

/// At a child's pace. Bytes serve all scripts, since a Chinese character says as much as three letters.
fn seconds_to_read(news: &str) -> u32 {
    (news.len() / 12).clamp(3, 10) as u32
}

fn add(overlay: &gtk::Overlay, news: &str, seconds: u32) -> gtk::Box {
    dismiss(overlay);
    let toast = gtk::Box::builder()
        .css_classes([CLASS])
        .accessible_role(gtk::AccessibleRole::Alert)
        .halign(gtk::Align::Center)
        .valign(gtk::Align::End)
        // It must not swallow a move.
        .can_target(false)
        .build();
    let label = gtk::Label::builder()
        .label(news.replace('\0', ""))
        .wrap(true)
        .wrap_mode(WrapMode::WordChar);
    toast.append(&label.natural_wrap_mode(gtk::NaturalWrapMode::None).xalign(0.0).build());
    overlay.add_overlay(&toast);
    glib::timeout_add_seconds_local_once(
        seconds,
        clone!(
            #[weak]
            toast,
            move || _ = remove(&toast)
        ),
    );
    toast
}

/// Returns whether it was still on view.
fn remove(toast: &impl IsA<gtk::Widget>) -> bool {
    let overlay = toast.parent().and_downcast::<gtk::Overlay>();
    overlay.inspect(|overlay| overlay.remove_overlay(toast)).is_some()
}
