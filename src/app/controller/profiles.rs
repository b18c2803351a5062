//! The people who share this computer: their file, and the window that shows them.

use std::{
    cell::{Ref, RefCell},
    path::PathBuf,
};

use wuzi_core::{message::Message, players::Roster};

use super::json_store::JsonStore;

const ROSTER: &str = "players.json";

pub struct Profiles {
    folder: PathBuf,
    roster: RefCell<Roster>,
}

impl Profiles {
    /// With what was wrong with the file, if it had to be set aside.
    pub fn open(folder: PathBuf) -> (Self, Option<Message>) {
        let (_, roster, damage) = JsonStore::open(folder.join(ROSTER));
        (Self { folder, roster: RefCell::new(roster) }, damage)
    }

    pub fn roster(&self) -> Ref<'_, Roster> {
        self.roster.borrow()
    }

    /// Reads the file afresh, since another Wuzi may have written it. If anything fails, nothing
    /// has changed.
    pub fn change<T>(
        &self,
        change: impl FnOnce(&mut Roster) -> Result<T, Message>,
    ) -> Result<T, Message> {
        let (file, mut roster, damage) = JsonStore::open::<Roster>(self.folder.join(ROSTER));
        if damage.is_some() {
            roster = self.roster().clone();
        }
        let result = change(&mut roster)?;
        file.save(&roster)?;
        self.roster.replace(roster);
        Ok(result)
    }

    /// Where a profile's puzzles and lessons are kept, or else the guest's.
    pub fn progress_file(&self, id: &str) -> PathBuf {
        match self.roster().profile(id) {
            Some(_) => self.folder.join(format!("progress-{id}.json")),
            None => self.folder.join("progress.json"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_programs_keep_each_others_players() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Profiles::open(folder.path().into()).0;
        for (profiles, name) in [(open(), "One"), (open(), "Two")] {
            profiles.change(|roster| roster.add(name, "cat", &mut rand::rng())).unwrap();
        }
        assert_eq!(
            open().roster().profiles().map(|it| it.name()).collect::<Vec<_>>(),
            ["One", "Two"]
        );
    }
}
