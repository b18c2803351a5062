//! Which GTK the program runs on: the system's, or the Flatpak's from `build-aux/new-gtk`.

use std::{env, fs, path::PathBuf};

use crate::{desktop::Desktop, player::Wuzi};

/// The folder that holds the `lib` and `share` of the Flatpak's GTK, if that one is to be tested.
pub fn prefix() -> Option<PathBuf> {
    let prefix = env::var_os("WUZI_TEST_GTK")?;
    Some(fs::canonicalize(&prefix).unwrap_or_else(|error| panic!("{prefix:?}: {error}")))
}

#[test]
#[ignore = "needs WUZI_TEST_GTK"]
fn the_flatpaks_gtk_and_libadwaita_are_the_ones_loaded() {
    let prefix = prefix().expect("WUZI_TEST_GTK is set");
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    let mapped = fs::read_to_string(format!("/proc/{}/maps", wuzi.process_id())).unwrap();
    for (library, package, series) in
        [("libgtk-4.so", "gtk4", "4.22"), ("libadwaita-1.so", "libadwaita-1", "1.9")]
    {
        let file = prefix.join("lib").join(library);
        assert!(mapped.contains(file.to_str().unwrap()), "{file:?} is not loaded");
        let about = fs::read_to_string(prefix.join(format!("lib/pkgconfig/{package}.pc"))).unwrap();
        assert!(about.contains(&format!("Version: {series}.")), "{about}");
    }
}
