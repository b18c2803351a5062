//! `wuzi`: the game in a window.

mod app;

fn main() -> glib::ExitCode {
    app::run()
}
