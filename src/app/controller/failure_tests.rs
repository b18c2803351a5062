//! Random runs of play, open, save, new game, tournaments and quit, with each write in turn failed or killed.

use std::{
    cell::Cell,
    collections::{HashMap, HashSet},
    fs::{self, File},
    io::ErrorKind,
    path::{Path, PathBuf},
    rc::Rc,
};

use rand::{
    Rng, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, SliceRandom},
};
use wuzi_core::{
    formats::TEMPORARY_PREFIX,
    game::Game,
    rules::{Move, Point, Size},
    session::{Command, Effect},
    tournament::{Fixture, Score, Tournament},
};

use super::{
    Event, Next, Request,
    disk::Disk,
    testing::{Rig, asked, load},
};

const SEEDS: u64 = 10;
const STEPS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mishap {
    FailsOnce,
    DiskFills,
    MyGamesLocks,
    PlayersLock,
    TournamentsLock,
    /// The program dies in the middle of the write.
    Kill,
}

/// Lets so many writes pass, and then strikes.
struct Saboteur {
    mishap: Mishap,
    writes_left: Cell<Option<usize>>,
    has_struck: Cell<bool>,
    is_striking: Cell<bool>,
}

impl Saboteur {
    fn fails(&self, path: &Path) -> bool {
        if self.writes_left.replace(self.writes_left.get().and_then(|it| it.checked_sub(1)))
            == Some(0)
        {
            self.has_struck.set(true);
            self.is_striking.set(true);
            if self.mishap == Mishap::Kill && path.parent().is_some_and(|it| !it.ends_with("saved"))
            {
                fs::write(path.with_file_name(format!("{TEMPORARY_PREFIX}half")), "{").ok();
            }
        }
        match self.mishap {
            Mishap::FailsOnce => self.is_striking.take(),
            Mishap::DiskFills | Mishap::Kill => self.is_striking.get(),
            Mishap::MyGamesLocks => {
                self.is_striking.get() && path.parent().is_some_and(|it| it.ends_with("games"))
            }
            Mishap::PlayersLock => self.is_striking.get() && path.ends_with("players.json"),
            Mishap::TournamentsLock => {
                self.is_striking.get()
                    && path.parent().is_some_and(|it| it.ends_with("tournaments"))
            }
        }
    }
}

/// A player, and what they have seen. No point is played twice in a run, so a move is known by its
/// point, and a game by its first move.
struct Witness {
    rig: Rig,
    saboteur: Rc<Saboteur>,
    rng: StdRng,
    unplayed: Vec<Point>,
    saved: Vec<PathBuf>,
    shown: HashSet<Move>,
    results: u32,
    /// Whether they quit after a warning, which may have cost results.
    was_warned: bool,
    /// How often a game went on from a copy or from before its end, and so became another.
    forks: HashMap<Move, usize>,
    tournament: Tournament,
    /// Its games that ended on the board, and those whose results were typed in.
    ended: HashSet<usize>,
    typed: HashSet<usize>,
}

impl Witness {
    fn new(seed: u64, mishap: Mishap) -> Self {
        let (writes_left, has_struck, is_striking) = Default::default();
        let saboteur = Rc::new(Saboteur { mishap, writes_left, has_struck, is_striking });
        let gate = saboteur.clone();
        let mut rig = Rig::new(Disk::gated(move |path| match gate.fails(path) {
            true => Err(ErrorKind::StorageFull.into()),
            false => Ok(()),
        }));
        fs::create_dir(rig.path("saved")).unwrap();
        rig.restart();
        rig.add_profile();
        let mut rng = StdRng::seed_from_u64(seed);
        let mut unplayed: Vec<_> = Size::MAX.points().collect();
        unplayed.shuffle(&mut rng);
        let tournament = rig.add_tournament(STEPS);
        let (saved, shown, results, was_warned, forks, ended, typed) = Default::default();
        Self {
            rig,
            saboteur,
            rng,
            unplayed,
            saved,
            shown,
            results,
            was_warned,
            forks,
            tournament,
            ended,
            typed,
        }
    }

    fn step(&mut self) {
        match self.rng.random_range(0..26) {
            0..6 => self.play(),
            6..9 => {
                self.play();
                let events = self.rig.resign();
                self.see(events);
            }
            9..11 => self.send(Next::NewGame(self.rig.terms())),
            11..14 => {
                if let Some(path) = self.rig.my_games().choose(&mut self.rng) {
                    self.send(Rig::opened(path));
                }
            }
            14 => {
                self.saved.retain(|path| path.exists());
                if let Some(path) = self.saved.choose(&mut self.rng).cloned() {
                    self.fork(&load(&path));
                    self.send(Rig::opened(&path));
                }
            }
            15 => self.save_as(None),
            16 => self.send(Request::Save),
            17 if self.rig.game().position().moves().len() > 1 => {
                if self.rig.game().outcome().is_some() {
                    self.fork(&self.rig.game().clone());
                }
                self.send(Command::Undo);
            }
            20..24 => {
                let number = self.next_fixture();
                self.send(Next::Fixture(Fixture {
                    tournament: self.tournament.id.clone(),
                    number,
                }));
            }
            24 => self.type_in(),
            25 => self.delete_and_restore(),
            _ => self.send(Next::Quit),
        }
    }

    fn next_fixture(&self) -> usize {
        (0..).find(|number| !self.ended.contains(number)).unwrap()
    }

    /// From the last game backwards, where none is played.
    fn type_in(&mut self) {
        let number = STEPS - 1 - self.typed.len();
        let draw = |tournament: &mut Tournament| tournament.type_in(number, Some(Score::Draw));
        if self.rig.tournaments().change(&self.tournament.id, draw).is_ok() {
            self.typed.insert(number);
        }
        self.see(Vec::new());
    }

    fn delete_and_restore(&mut self) {
        let files = self.rig.tournaments();
        let mut other = self.tournament.clone();
        other.id.clear();
        let is_there = |id: &str| files.read(id).unwrap().is_some();
        let was_added = files.add(&mut other).is_ok();
        assert_eq!(is_there(&other.id), was_added);
        let deleted = files.delete(&other.id);
        assert_eq!(is_there(&other.id), deleted.is_err());
        if let Ok(Some(mut deleted)) = deleted {
            assert_eq!(files.add(&mut deleted).is_ok(), is_there(&other.id));
        }
        self.see(Vec::new());
    }

    fn play(&mut self) {
        let point = self.unplayed.pop().unwrap();
        self.send(Command::Place(point));
    }

    fn save_as(&mut self, next: Option<Next>) {
        let path = self.rig.path(&format!("saved/{}.wuzi", self.rng.random::<u32>()));
        self.saved.push(path.clone());
        self.send(Request::SaveAs { path, next });
    }

    fn fork(&mut self, game: &Game) {
        first_move(game).inspect(|&first| *self.forks.entry(first).or_default() += 1);
    }

    fn send(&mut self, request: impl Into<Request>) {
        let events = self.rig.send(request);
        self.see(events);
    }

    fn see(&mut self, events: Vec<Event>) {
        let has_ended =
            events.iter().filter_map(Event::effect).any(|it| matches!(it, Effect::Count(_)));
        let fixture = Fixture::of(self.rig.game()).map(|it| it.number);
        if self.saboteur.mishap == Mishap::Kill && self.saboteur.is_striking.take() {
            // Nothing of this was shown. The game has ended if the files say so.
            let last = self.rig.game().position().moves().last().copied();
            self.rig.restart();
            let is_it = |game: &Game| game.position().moves().last().copied() == last;
            let mut filed = self.rig.my_games().into_iter().map(|path| load(&path));
            if has_ended && filed.any(|it| is_it(&it) && it.outcome().is_some()) {
                self.note_result(fixture);
            }
            return self.go_on();
        }
        self.shown.extend(all_moves(self.rig.game()));
        if has_ended {
            self.note_result(fixture);
        }
        if events.iter().any(|event| matches!(event, Event::Closed)) {
            self.rig.restart();
            self.go_on();
        } else if let Some(next) = asked(events) {
            self.answer(next);
        }
    }

    fn note_result(&mut self, fixture: Option<usize>) {
        self.results += 1;
        self.ended.extend(fixture);
    }

    fn answer(&mut self, next: Next) {
        let choice = self.rng.random_range(0..3);
        self.was_warned |= choice > 0 && matches!(next, Next::Quit);
        match choice {
            0 => {}
            1 => self.save_as(Some(next)),
            _ => self.discard(next),
        }
    }

    fn discard(&mut self, next: Next) {
        let dropped: Vec<_> = all_moves(self.rig.game()).collect();
        self.send(Request::Discard(next));
        self.shown.retain(|played| !dropped.contains(played));
    }

    fn go_on(&mut self) {
        if self.rig.game().is_blank() {
            self.send(Next::NewGame(self.rig.terms()));
        } else {
            self.send(Request::Continue);
            self.send(Command::Resume);
        }
    }

    /// Quits, and mends the disk.
    fn finish(&mut self) {
        self.saboteur.writes_left.set(None);
        if asked(self.rig.send(Next::Quit)).is_some() {
            self.was_warned = true;
            all_moves(self.rig.game()).for_each(|played| _ = self.shown.remove(&played));
        }
        self.saboteur.is_striking.set(false);
    }

    fn check(&mut self, run: &str) {
        assert!(self.rig.restart().is_empty(), "{run}: a file is damaged");
        assert!(asked(self.rig.new_game()).is_none(), "{run}: the disk is mended");
        let filed: Vec<_> = self.rig.my_games().iter().map(|path| load(path)).collect();
        let saved = self.saved.iter().filter(|path| path.exists()).map(|path| load(path));
        let kept: HashSet<_> =
            saved.chain(filed.clone()).flat_map(|it| all_moves(&it).collect::<Vec<_>>()).collect();
        assert!(self.shown.is_subset(&kept), "{run}: lost {:?}", self.shown.difference(&kept));

        for first in filed.iter().filter_map(first_move) {
            let copies = filed.iter().filter(|game| first_move(game) == Some(first)).count();
            assert!(
                copies <= 1 + self.forks.get(&first).unwrap_or(&0),
                "{run}: {first} is there twice"
            );
        }
        let (counted, results) = (self.rig.counted(), self.results);
        assert!(
            counted == results || self.was_warned && counted < results,
            "{run}: {counted} of {results} counted"
        );
        self.check_tournament(run);
        for folder in ["data", "data/games", "data/tournaments"] {
            for file in fs::read_dir(self.rig.path(folder)).into_iter().flatten() {
                let name = file.unwrap().file_name().into_string().unwrap();
                assert!(
                    !name.starts_with(TEMPORARY_PREFIX) && !name.starts_with("spare"),
                    "{run}: {name} stays"
                );
            }
        }
    }

    fn check_tournament(&self, run: &str) {
        let kept = self.rig.tournaments().read(&self.tournament.id).unwrap().unwrap();
        let with = |has_game| -> HashSet<_> {
            (0..STEPS)
                .filter(|&it| kept.result(it).is_some_and(|it| it.has_game() == has_game))
                .collect()
        };
        let (played, ended) = (with(true), &self.ended);
        assert_eq!(with(false), self.typed, "{run}");
        assert!(
            played == *ended || self.was_warned && played.is_subset(ended),
            "{run}: {played:?} of {ended:?} entered"
        );
    }
}

fn first_move(game: &Game) -> Option<Move> {
    all_moves(game).next()
}

fn all_moves(game: &Game) -> impl Iterator<Item = Move> {
    game.tree().walk().map(|(node, _)| game.tree().played(node))
}

/// Returns whether the run had that many writes.
fn run(seed: u64, mishap: Mishap, writes_before: usize) -> bool {
    let mut witness = Witness::new(seed, mishap);
    // In some runs another program has the autosave.
    let other_program = (seed % 3 == 2).then(|| {
        witness.rig.kill();
        let folder = File::open(witness.rig.path("data")).unwrap();
        folder.lock().unwrap();
        witness.rig.restart();
        folder
    });
    witness.saboteur.writes_left.set(Some(writes_before));
    witness.go_on();
    (0..STEPS).for_each(|_| witness.step());
    witness.finish();
    drop(other_program);
    witness.check(&format!("seed {seed}, {mishap:?} after {writes_before} writes"));
    witness.saboteur.has_struck.get()
}

fn strike_each_write(mishap: Mishap) {
    let runs = |seed| (0..).take_while(|&writes| run(seed, mishap, writes)).count();
    let runs: usize = (0..SEEDS).map(runs).sum();
    assert!(runs > SEEDS as usize * STEPS, "only {runs} writes were struck");
}

#[test]
fn a_kill_in_any_write_loses_nothing_that_was_shown_and_doubles_nothing() {
    strike_each_write(Mishap::Kill);
}

#[test]
fn any_one_write_can_fail() {
    strike_each_write(Mishap::FailsOnce);
}

#[test]
fn the_disk_can_fill_at_any_write() {
    strike_each_write(Mishap::DiskFills);
}

#[test]
fn my_games_the_players_or_the_tournaments_can_turn_unwritable_at_any_write() {
    strike_each_write(Mishap::MyGamesLocks);
    strike_each_write(Mishap::PlayersLock);
    strike_each_write(Mishap::TournamentsLock);
}
