//! The game in the window, as the disk has it. Every write of it, and of its result, is made here.
//!
//! The autosave is always written first, and notes the writes that are to follow. Those can be
//! repeated without harm, so the next start finishes whatever a kill or a full disk cut short.

mod autosave;
mod library;
mod origin;

use std::{
    borrow::Cow,
    fs, mem,
    path::{Path, PathBuf},
    rc::Rc,
    time::SystemTime,
};

use autosave::{Autosave, Note, Unread};
pub use library::completed;
use origin::Entry;
pub use origin::Origin;
use wuzi_core::{
    formats::{self, Assumed, Format, Written},
    game::Game,
    message::Message,
    online::Pact,
    players::{Finish, RatingChange, Roster},
    session::Playable,
};

use super::{
    archive::{self, Archive},
    bookmarks::{Bookmark, Bookmarks},
    disk::{self, Digest, Disk},
    json_store::JsonStore,
    profiles::Profiles,
    source::{Loaded, OwnFile, Provenance, Source, SourceFile},
    tournaments::{Report, TournamentFiles},
};

const BOOKMARKS: &str = "bookmarks.json";
/// A larger file is a library.
const MOST_BYTES_OF_A_GAME: u64 = 1 << 20;

pub struct Document {
    disk: Disk,
    folder: PathBuf,
    archive: Archive,
    profiles: Rc<Profiles>,
    tournaments: TournamentFiles,
    autosave: Autosave,
    /// Nobody is offered the game in a spare autosave, so it is filed after every change.
    is_spare: bool,
    origin: Origin,
    /// Results that the players' file may lack. They outlive their games.
    uncounted: Vec<Finish>,
    /// The same for their tournaments' files.
    unreported: Vec<Report>,
}

/// What became of the writes for a change.
pub struct Writes {
    pub game: Result<(), Message>,
    /// What the latest result did to the ratings. `None` if there was no result to count.
    pub result: Option<Result<Vec<RatingChange>, Message>>,
}

impl Document {
    /// Also returns the game that the last run left unfinished or could not file, with any warnings,
    /// or else what is wrong with its autosave.
    pub fn open(
        disk: Disk,
        folder: &Path,
        profiles: Rc<Profiles>,
    ) -> (Self, Result<Option<Loaded>, Message>) {
        let archive = Archive::new(disk.clone(), folder);
        let tournaments = TournamentFiles::new(disk.clone(), folder);
        let with = |autosave, is_spare| Self {
            disk: disk.clone(),
            folder: folder.to_owned(),
            archive: archive.clone(),
            profiles: profiles.clone(),
            tournaments: tournaments.clone(),
            autosave,
            is_spare,
            origin: Origin::default(),
            uncounted: Vec::new(),
            unreported: Vec::new(),
        };
        let spare = || with(Autosave::claim_spare(&disk, folder), true);
        let main = Autosave::claim(&disk, folder.to_owned());
        let mut is_alone = main.is_some();
        for left_over in Autosave::spare_folders(folder) {
            match Autosave::claim(&disk, left_over) {
                Some(autosave) => with(autosave, true).wind_up(),
                None => is_alone = false,
            }
        }
        if is_alone {
            disk.sweep(folder);
            disk.sweep(archive.folder());
            disk.sweep(tournaments.folder());
        }
        let Some(mut document) = main.map(|main| with(main, false)) else {
            return (spare(), Ok(None));
        };
        match document.recover() {
            Ok(game) => {
                let loaded = game.map(|game| document.resume(game));
                (document, Ok(loaded))
            }
            Err(Unread::SetAside(trouble)) => (document, Err(trouble)),
            Err(Unread::InTheWay(trouble)) => (spare(), Err(trouble)),
        }
    }

    pub fn archive(&self) -> &Archive {
        &self.archive
    }

    pub fn tournaments(&self) -> &TournamentFiles {
        &self.tournaments
    }

    /// The games in My Games that mention the id of a tournament or an online series, newest first.
    pub fn games_of(&self, id: &str) -> impl Iterator<Item = Loaded> {
        let is_small =
            |path: &PathBuf| fs::metadata(path).is_ok_and(|it| it.len() <= MOST_BYTES_OF_A_GAME);
        archive::newest_first(self.archive.folder()).into_iter().filter(is_small).filter_map(
            move |path| {
                let text = fs::read_to_string(&path).ok().filter(|it| it.contains(id))?;
                Source::of(&path, text.into(), |_| Assumed::default()).ok()?.game(0).ok()
            },
        )
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Where Save writes.
    pub fn file(&self) -> Option<&OwnFile> {
        self.origin.file.as_ref()
    }

    /// The games in a file, read as it was last time.
    pub fn source(&self, path: &Path, bytes: Vec<u8>, given: Assumed) -> Result<Source, Message> {
        Source::of(path, bytes, |digest| self.bookmarks().contents().assumed(digest, given))
    }

    /// Makes what was loaded ready for the board, and gives the origin that goes with it.
    pub fn prepare(&self, loaded: Loaded) -> Result<(Loaded, Origin), Message> {
        let loaded = loaded.refreshed()?;
        let (entry, source) = (Entry::of(&loaded, &self.archive), loaded.source.clone());
        let bookmarks = self.bookmarks().contents();
        let loaded = completed(loaded).changed(|game| {
            source.inspect(|source| bookmarks.return_to_place(game, source));
        })?;
        let origin = Origin::of(&loaded, entry);
        Ok((loaded, origin))
    }

    /// Losing a bookmark is no reason to hold the player up.
    pub fn keep_place(&self, game: &Game) {
        let source = self.origin.source.as_ref();
        let entry =
            self.origin.entry.as_ref().filter(|_| !self.origin.is_unfiled).and_then(|entry| {
                SourceFile::new(
                    &self.archive.folder().join(&entry.name),
                    entry.digests.first()?.clone(),
                )
            });
        let places: Vec<_> =
            source.into_iter().chain(&entry).filter_map(|it| Bookmark::of(game, it)).collect();
        if !places.is_empty() {
            let add = |all: &mut Bookmarks| {
                places.into_iter().for_each(|place| all.add(place));
                Ok(())
            };
            self.bookmarks().update(add).ok();
        }
    }

    /// A library that no file is close to goes to My Games whole, once, so that later edits are
    /// quick again. Returns whether it did.
    pub fn file_if_adrift(&mut self, game: &Game) -> bool {
        let is_large =
            game.is_study() && game.tree().move_count() > 2 * library::MOST_MOVES_TO_KEEP;
        if !is_large || library::excerpt(game, self.origin.source.as_ref()).is_some() {
            return false;
        }
        let path = self.archive.folder().join(self.archive.unused_name());
        let Ok(Written { bytes, .. }) = Format::Json.write(game) else { return false };
        let is_filed = self.archive.write(&path, &bytes, None).is_ok();
        if is_filed {
            self.origin.source = SourceFile::new(&path, Digest::of(&bytes));
            (self.origin.entry, self.origin.is_unfiled) = (None, false);
        }
        is_filed
    }

    /// Whether only the edits are being kept, and so must be counted afresh from a new file.
    pub fn is_linked(&self, game: &Game) -> bool {
        self.origin.source.is_some() && library::is_library(game)
    }

    /// For when another game has taken the place of one that was released. Returns that one's.
    pub fn replace_origin(&mut self, origin: Origin) -> Origin {
        mem::replace(&mut self.origin, origin)
    }

    pub fn note_edit(&mut self) {
        self.origin = mem::take(&mut self.origin).edited();
    }

    pub fn note_result(&mut self, finish: Finish, game: &Game) {
        self.unreported.extend(Report::of(game));
        if !self.profiles.roster().is_unmoved_by(&finish) {
            self.uncounted.push(finish);
        }
    }

    /// Follows every change: writes the autosave, files a game that has ended, and counts results.
    pub fn store(&mut self, game: &Game) -> Writes {
        let is_due = self.is_unfiled(game) && (self.is_spare || is_finished(game));
        let filing = is_due.then(|| self.plan_filing(game)).transpose();
        if let Err(cause) = self.write_autosave(game) {
            return Writes { game: Err(cause), result: None };
        }
        let filed =
            filing.and_then(|filing| filing.map_or(Ok(()), |filing| self.file_away(filing)));
        let result = self.owes_results().then(|| self.enter_results());
        if is_due && filed.is_ok() || matches!(result, Some(Ok(_))) {
            // Or the next start would bring back a game that has since been deleted.
            self.write_autosave(game).ok();
        }
        Writes { game: filed, result }
    }

    /// Makes it safe to put another game in this one's place, and says whether that took a write
    /// to My Games. After an error the game may be dropped only if the player says so.
    pub fn release(&mut self, game: &Game) -> Result<bool, Message> {
        if !self.is_unfiled(game) {
            return Ok(false);
        }
        let filed = self.plan_filing(game).and_then(|filing| {
            self.write_autosave(game)?;
            self.file_away(filing)
        });
        filed
            .map(|()| true)
            .or_else(|cause| if self.origin.is_saved { Ok(false) } else { Err(cause) })
    }

    /// Makes it safe to quit. After an error that may be done only if the player says so.
    pub fn close(&mut self, game: &Game) -> Result<(), Message> {
        if self.is_spare {
            self.release(game)?;
        }
        let is_at_stake = self.is_unfiled(game) && !self.origin.is_saved;
        if is_at_stake || self.owes_results() {
            self.write_autosave(game)?;
        } else if self.is_spare {
            self.autosave.remove();
        } else if game.is_study() {
            // Only for its bookmark.
            self.write_autosave(game).ok();
        }
        Ok(())
    }

    /// Writes the game to the player's own file, whatever is there.
    pub fn save(&mut self, game: &Game, path: PathBuf) -> Result<(), Message> {
        let bytes = Format::Json.write(game)?.bytes;
        let (digest, name) = (Digest::of(&bytes), self.archive.name_of(&path));
        let entry = self.origin.entry.as_mut().filter(|entry| Some(&entry.name) == name.as_ref());
        if let Some(entry) = entry {
            entry.digests.push(digest.clone());
            // A failed autosave must not keep the player from saving.
            self.write_autosave(game).ok();
        }
        self.disk.write(&path, &bytes)?;
        self.origin.source = SourceFile::new(&path, digest.clone());
        if let Some(name) = self.archive.name_of(&path) {
            self.origin.entry = Some(Entry { name, digests: vec![digest.clone()] });
            self.origin.is_unfiled = false;
            self.write_autosave(game).ok();
        }
        (self.origin.file, self.origin.is_saved) = (Some(OwnFile { path, digest }), true);
        Ok(())
    }

    /// Writes something made from a game, such as a picture. `is_whole` says that it has every move
    /// and comment of this one. Returns whether it has thereby become the game's source.
    pub fn export(&mut self, path: &Path, bytes: &[u8], is_whole: bool) -> Result<bool, Message> {
        let is_source = |source: &mut SourceFile| is_same_file(&source.path, path);
        self.disk.write(path, bytes)?;
        if self.origin.source.take_if(is_source).is_some() && is_whole {
            self.origin.source = SourceFile::new(path, Digest::of(bytes));
            return Ok(true);
        }
        Ok(false)
    }

    fn bookmarks(&self) -> JsonStore<Bookmarks> {
        JsonStore::open(self.disk.clone(), self.folder.join(BOOKMARKS)).0
    }

    fn resume(&mut self, game: Playable) -> Loaded {
        let source = self.origin.source.clone();
        let loaded =
            completed(Loaded { game, provenance: Provenance::Copy, source, warnings: Vec::new() });
        self.origin.source = loaded.source.clone();
        loaded
    }

    /// The game, or the part of it that stands for it.
    fn kept<'a>(&self, game: &'a Game) -> Cow<'a, Game> {
        library::excerpt(game, self.origin.source.as_ref()).map_or(Cow::Borrowed(game), Cow::Owned)
    }

    fn recover(&mut self) -> Result<Option<Playable>, Unread> {
        let Some((playable, note)) = self.autosave.read()? else { return Ok(None) };
        let game = playable.game();
        self.origin = Origin {
            entry: note.entry,
            source: note.source,
            is_unfiled: note.unfiled,
            ..Origin::default()
        };
        (self.uncounted, self.unreported) = (note.uncounted, note.unreported);
        if self.is_unfiled(game) || self.owes_results() {
            self.store(game);
        }
        let is_open =
            !self.is_spare && (!is_finished(game) || Pact::has_news(game)) && !game.is_blank();
        if is_open || self.is_unfiled(game) {
            return Ok(Some(playable));
        }
        self.origin = Origin::default();
        Ok(None)
    }

    /// For the spare autosave of a program that has gone.
    fn wind_up(mut self) {
        if matches!(self.recover(), Ok(None)) && !self.owes_results() {
            self.autosave.remove();
        }
    }

    fn is_unfiled(&self, game: &Game) -> bool {
        self.origin.is_unfiled && !game.is_blank()
    }

    fn write_autosave(&self, game: &Game) -> Result<(), Message> {
        let Origin { entry, source, is_unfiled: unfiled, .. } = self.origin.clone();
        let (uncounted, unreported) = (self.uncounted.clone(), self.unreported.clone());
        self.autosave
            .write(&self.kept(game), &Note { entry, source, unfiled, uncounted, unreported })
    }

    /// Settles which file of My Games is to have the game, for the autosave to note.
    fn plan_filing(&mut self, game: &Game) -> Result<Filing, Message> {
        let kept = self.kept(game);
        let bytes = Format::Json.write(&kept)?.bytes;
        let mut digests = vec![Digest::of(&bytes)];
        let library = self.origin.source.as_ref().filter(|_| matches!(kept, Cow::Owned(_)));
        let library = library.and_then(|source| self.archive.name_of(&source.path));
        // An excerpt must not take the place of its own library.
        self.origin.entry.take_if(|entry| Some(&entry.name) == library.as_ref());
        let (mut name, mut time) = (None, None);
        if let Some(entry) = &self.origin.entry {
            let path = self.archive.folder().join(&entry.name);
            match disk::read(&path)?.map(|bytes| (Digest::of(&bytes), bytes)) {
                None => name = Some(entry.name.clone()),
                Some((digest, bytes)) if entry.digests.contains(&digest) => {
                    let filed = formats::read(&bytes[..], Assumed::default());
                    let has_ended = filed.is_ok_and(|filed| is_finished(&filed.game));
                    // A game that was won or lost stays so, even if it is then taken back and
                    // abandoned. It also keeps its place when a review or a comment is added.
                    if game.outcome().is_some() || !has_ended {
                        name = Some(entry.name.clone());
                        time = archive::time_of(&path).filter(|_| has_ended);
                        digests.push(digest);
                    }
                }
                Some(_) => {}
            }
        }
        let name = name.unwrap_or_else(|| self.archive.unused_name());
        let file = OwnFile { path: self.archive.folder().join(&name), digest: digests[0].clone() };
        self.origin.entry = Some(Entry { name, digests });
        Ok(Filing { file, bytes, time })
    }

    fn file_away(&mut self, Filing { file, bytes, time }: Filing) -> Result<(), Message> {
        self.archive.write(&file.path, &bytes, time)?;
        self.origin.is_unfiled = false;
        let name = self.archive.name_of(&file.path);
        if let Some(own) = &mut self.origin.file
            && self.archive.name_of(&own.path) == name
        {
            own.digest = file.digest;
        }
        Ok(())
    }

    fn owes_results(&self) -> bool {
        !self.uncounted.is_empty() || !self.unreported.is_empty()
    }

    /// One file that cannot be written holds up no other.
    fn enter_results(&mut self) -> Result<Vec<RatingChange>, Message> {
        let mut reported = Ok(());
        self.unreported.retain(|report| {
            self.tournaments.enter(report).map_err(|cause| reported = Err(cause)).is_err()
        });
        reported.and(if self.uncounted.is_empty() { Ok(Vec::new()) } else { self.count() })
    }

    fn count(&mut self) -> Result<Vec<RatingChange>, Message> {
        let results = self.uncounted.iter();
        let enter = |roster: &mut Roster| Ok(results.fold(Vec::new(), |_, it| roster.enter(it)));
        self.profiles.change(enter).inspect(|_| self.uncounted.clear())
    }
}

/// A study goes on, whatever its result.
fn is_finished(game: &Game) -> bool {
    game.outcome().is_some() && !game.is_study()
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// A write to My Games that is about to be made.
struct Filing {
    file: OwnFile,
    bytes: Vec<u8>,
    time: Option<SystemTime>,
}
