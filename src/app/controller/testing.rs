//! A workspace in a folder of its own, used as the window uses it.

use std::{
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use tempfile::TempDir;
use wuzi_core::{
    formats::{self, Assumed},
    game::{Action, Game, Player, Seats},
    rules::Size,
    session::{Command, Terms},
};

use super::{
    Event, Next, Request, Trouble, Workspace, archive::newest_first, disk::Disk, source::Source,
};

pub struct Rig {
    home: TempDir,
    disk: Disk,
    workspace: Option<Workspace>,
    pub now: Instant,
}

impl Rig {
    /// Nothing runs in it yet.
    pub fn new(disk: Disk) -> Self {
        // In memory, since every write waits for the disk.
        let home = tempfile::tempdir_in("/dev/shm").unwrap();
        Self { home, disk, workspace: None, now: Instant::now() }
    }

    /// With a new game.
    pub fn started() -> Self {
        let mut rig = Self::new(Disk::default());
        rig.restart();
        rig.new_game();
        rig
    }

    pub fn path(&self, in_home: &str) -> PathBuf {
        self.home.path().join(in_home)
    }

    pub fn write(&self, in_home: &str, text: &str) {
        fs::create_dir_all(self.path(in_home).parent().unwrap()).unwrap();
        fs::write(self.path(in_home), text).unwrap();
    }

    pub fn read(&self, in_home: &str) -> String {
        fs::read_to_string(self.path(in_home)).unwrap()
    }

    pub fn kill(&mut self) {
        self.workspace = None;
    }

    pub fn restart(&mut self) -> Vec<Trouble> {
        self.kill();
        let (workspace, troubles) = self.another_program();
        self.workspace = Some(workspace);
        troubles
    }

    pub fn another_program(&self) -> (Workspace, Vec<Trouble>) {
        Workspace::open(self.disk.clone(), &self.path("data"), rand::random(), self.now)
    }

    pub fn workspace(&self) -> &Workspace {
        self.workspace.as_ref().unwrap()
    }

    pub fn game(&self) -> &Game {
        self.workspace().session().game()
    }

    pub fn send(&mut self, request: impl Into<Request>) -> Vec<Event> {
        self.workspace.as_mut().unwrap().handle(request.into(), self.now)
    }

    pub fn resume(&mut self) {
        self.send(Request::Continue);
        self.send(Command::Resume);
    }

    /// Between the first profile, if there is one, and the guest.
    pub fn terms(&self) -> Terms {
        let roster = self.workspace().profiles().roster();
        let first = roster.profiles().next().map(|profile| Player::of_profile(profile.id()));
        let seats = Seats::new(first.unwrap_or_default(), Player::default());
        Terms { seats, size: Size::MAX, ..Terms::default() }
    }

    pub fn new_game(&mut self) -> Vec<Event> {
        self.send(Next::NewGame(self.terms()))
    }

    pub fn opened(path: &Path) -> Next {
        Next::Opened(Source::file(path, Assumed::default()).unwrap().game(0).unwrap())
    }

    pub fn play(&mut self, moves: &str) {
        moves.split(' ').for_each(|name| _ = self.send(Command::Place(name.parse().unwrap())));
    }

    pub fn resign(&mut self) -> Vec<Event> {
        let seat = self.workspace().session().resigning_seat();
        seat.map_or(Vec::new(), |seat| self.send(Command::Act(seat, Action::Resign)))
    }

    /// In the order of their names.
    pub fn my_games(&self) -> Vec<PathBuf> {
        let mut paths = newest_first(&self.path("data/games"));
        paths.sort();
        paths
    }

    pub fn my_games_moves(&self) -> Vec<String> {
        self.my_games().iter().map(|path| moves(&load(path))).collect()
    }

    pub fn add_profile(&self) {
        let profiles = self.workspace().profiles();
        profiles.change(|roster| roster.add("First", "", &mut rand::rng())).unwrap();
    }

    /// The games in the first profile's record.
    pub fn counted(&self) -> u32 {
        let roster = self.workspace().profiles().roster();
        let results = roster.results(roster.profiles().next().map(|profile| profile.id()));
        results.records().map(|(_, record)| record.wins + record.losses).sum()
    }
}

pub fn load(path: &Path) -> Game {
    formats::load(path, Assumed::default()).unwrap().game
}

pub fn moves(game: &Game) -> String {
    game.position().moves().iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// What the player is asked to save the game for, if they are.
pub fn asked(events: Vec<Event>) -> Option<Next> {
    events.into_iter().find_map(|event| match event {
        Event::WouldLose { next, .. } => Some(next),
        _ => None,
    })
}
