//! Random runs of play, open, save, new game and quit, with each write in turn failed or killed.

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
        let (saved, shown, forks) = Default::default();
        Self { rig, saboteur, rng, unplayed, saved, shown, results: 0, was_warned: false, forks }
    }

    fn step(&mut self) {
        match self.rng.random_range(0..20) {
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
            _ => self.send(Next::Quit),
        }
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
        if self.saboteur.mishap == Mishap::Kill && self.saboteur.is_striking.take() {
            // Nothing of this was shown. The game has ended if the files say so.
            let last = self.rig.game().position().moves().last().copied();
            self.rig.restart();
            let is_it = |game: &Game| game.position().moves().last().copied() == last;
            let mut filed = self.rig.my_games().into_iter().map(|path| load(&path));
            self.results +=
                u32::from(has_ended && filed.any(|it| is_it(&it) && it.outcome().is_some()));
            return self.go_on();
        }
        self.shown.extend(all_moves(self.rig.game()));
        self.results += u32::from(has_ended);
        if events.iter().any(|event| matches!(event, Event::Closed)) {
            self.rig.restart();
            self.go_on();
        } else if let Some(next) = asked(events) {
            self.answer(next);
        }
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
        for folder in ["data", "data/games"] {
            for file in fs::read_dir(self.rig.path(folder)).into_iter().flatten() {
                let name = file.unwrap().file_name().into_string().unwrap();
                assert!(
                    !name.starts_with(TEMPORARY_PREFIX) && !name.starts_with("spare"),
                    "{run}: {name} stays"
                );
            }
        }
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
fn my_games_or_the_players_can_turn_unwritable_at_any_write() {
    strike_each_write(Mishap::MyGamesLocks);
    strike_each_write(Mishap::PlayersLock);
}
