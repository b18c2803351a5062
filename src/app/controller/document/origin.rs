//! Where a game came from, and where it is kept.

use serde::{Deserialize, Serialize};

use crate::app::controller::{
    archive::Archive,
    disk::Digest,
    source::{OwnFile, Provenance},
};

#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// Where Save writes.
    pub(super) file: Option<OwnFile>,
    pub(super) entry: Option<Entry>,
    /// Whether the game has edits that My Games lacks.
    pub(super) is_unfiled: bool,
    /// Whether `file` has those edits.
    pub(super) is_saved: bool,
}

/// The game's file in My Games. The autosave stores it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub(super) name: String,
    /// What it held when it was last seen, and what may have been written since. With any other
    /// content it has changed outside, and is no longer this game's.
    pub(super) digests: Vec<Digest>,
}

impl Origin {
    pub fn edited(self) -> Self {
        Self { is_unfiled: true, is_saved: false, ..self }
    }

    pub fn of(provenance: Provenance, archive: &Archive) -> Self {
        match provenance {
            Provenance::Clipboard => Self::default().edited(),
            Provenance::ForeignFile | Provenance::Puzzle => Self::default(),
            Provenance::OwnFile(file) => {
                let entry = |name| Entry { name, digests: vec![file.digest.clone()] };
                Self {
                    entry: archive.name_of(&file.path).map(entry),
                    file: Some(file),
                    ..Self::default()
                }
            }
        }
    }
}
