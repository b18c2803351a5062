//! Where a game came from, and where it is kept.

use serde::{Deserialize, Serialize};

use crate::app::controller::{
    archive::Archive,
    disk::Digest,
    source::{Loaded, OwnFile, Provenance, SourceFile},
};

#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// Where Save writes.
    pub(super) file: Option<OwnFile>,
    pub source: Option<SourceFile>,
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

    pub fn is_edited(&self) -> bool {
        self.is_unfiled
    }

    pub fn of(loaded: &Loaded, entry: Option<Entry>) -> Self {
        let origin = Self { entry, source: loaded.source.clone(), ..Self::default() };
        match &loaded.provenance {
            Provenance::Clipboard => origin.edited(),
            Provenance::ForeignFile | Provenance::Copy => origin,
            Provenance::OwnFile(file) => Self { file: Some(file.clone()), ..origin },
        }
    }
}

impl Entry {
    /// If it was read from My Games.
    pub fn of(loaded: &Loaded, archive: &Archive) -> Option<Self> {
        let Provenance::OwnFile(file) = &loaded.provenance else { return None };
        Some(Self { name: archive.name_of(&file.path)?, digests: vec![file.digest.clone()] })
    }
}
