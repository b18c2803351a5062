//! The style sheets.

const SHEET: &str = "/io/github/wuzi_gomoku/Wuzi/style.css";
/// GTK 4.8 lacks the media queries that would replace it.
const HIGH_CONTRAST_SHEET: &str = "/io/github/wuzi_gomoku/Wuzi/high-contrast.css";

pub fn load() {
    let Some(display) = gtk::gdk::Display::default() else { return };
    let [usual, high_contrast] = [0, 1].map(|rank| {
        let (sheet, priority) = (gtk::CssProvider::new(), gtk::STYLE_PROVIDER_PRIORITY_APPLICATION);
        gtk::style_context_add_provider_for_display(&display, &sheet, priority + rank);
        sheet
    });
    usual.load_from_resource(SHEET);
    let follow = move |manager: &adw::StyleManager| match manager.is_high_contrast() {
        true => high_contrast.load_from_resource(HIGH_CONTRAST_SHEET),
        false => high_contrast.load_from_data(""),
    };
    let manager = adw::StyleManager::default();
    follow(&manager);
    manager.connect_high_contrast_notify(follow);
}
