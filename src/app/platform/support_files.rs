//! The settings schema and the translations, which GLib and gettext read only from disk.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Context;
use gio::{SettingsSchema, SettingsSchemaSource};

use crate::app::config::{APP_ID, INSTALLED_LOCALE_FOLDER, PACKAGE};

/// Paths and contents, from `build.rs`.
const EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub struct SupportFiles {
    pub schema: SettingsSchema,
    pub locale_folder: PathBuf,
}

/// The installed files if there are any, or else the program's own copies.
pub fn find() -> anyhow::Result<SupportFiles> {
    if let Some(locale_folder) = INSTALLED_LOCALE_FOLDER
        && let Some(schema) =
            SettingsSchemaSource::default().and_then(|source| source.lookup(APP_ID, true))
    {
        return Ok(SupportFiles { schema, locale_folder: locale_folder.into() });
    }
    // Named after the content, so that different builds never read each other's.
    let folder = glib::user_cache_dir().join(PACKAGE).join(env!("WUZI_EMBEDDED_HASH"));
    unpack(&folder).with_context(|| format!("Could not write to {}", folder.display()))?;
    let schema = SettingsSchemaSource::from_directory(&folder, None, false)?
        .lookup(APP_ID, false)
        .with_context(|| format!("The settings schema in {} is damaged", folder.display()))?;
    Ok(SupportFiles { schema, locale_folder: folder.join("locale") })
}

fn unpack(folder: &Path) -> anyhow::Result<()> {
    for (name, contents) in EMBEDDED {
        let path = folder.join(name);
        if !path.metadata().is_ok_and(|file| file.len() == contents.len() as u64) {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            glib::file_set_contents(&path, contents)?;
        }
    }
    Ok(())
}
