//! The style sheet for high contrast. libadwaita 1.9 warns about the one that it would load itself,
//! and GTK 4.8 lacks the media queries that replace it.

const SHEET: &str = "/io/github/wuzi_gomoku/Wuzi/high-contrast.css";

pub fn follow_high_contrast() {
    let (manager, sheet) = (adw::StyleManager::default(), gtk::CssProvider::new());
    let Some(display) = gtk::gdk::Display::default() else { return };
    let priority = gtk::STYLE_PROVIDER_PRIORITY_APPLICATION + 1;
    gtk::style_context_add_provider_for_display(&display, &sheet, priority);
    let follow = move |manager: &adw::StyleManager| match manager.is_high_contrast() {
        true => sheet.load_from_resource(SHEET),
        false => sheet.load_from_data(""),
    };
    follow(&manager);
    manager.connect_high_contrast_notify(follow);
}
