//! What the build fixes.

pub const APP_ID: &str = "io.github.wuzi_gomoku.Wuzi";
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The name of the gettext domain, and of Wuzi's folder in each of the user's XDG folders.
pub const PACKAGE: &str = "wuzi";

/// Set by meson, which installs the schema and the translations. Cargo alone installs neither.
pub const INSTALLED_LOCALE_FOLDER: Option<&str> = option_env!("WUZI_LOCALEDIR");
