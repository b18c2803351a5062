//! A workspace in a folder of its own, used as the window uses it.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use tempfile::TempDir;
use wuzi_core::{
    formats::{self, Assumed, Format},
    game::{Action, Game, NodeId, Player, Seats},
    rules::{Move, Position, Rule, Size},
    session::{Command, Terms},
    tournament::Tournament,
};

use super::{
    Event, Next, Request, Trouble, Workspace, archive::newest_first, disk::Disk, source::Source,
    tournaments::TournamentFiles,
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

    /// As the window does, with what is remembered of the file.
    pub fn open(&mut self, path: &Path) -> Vec<Event> {
        let source =
            self.workspace().document().source(path, fs::read(path).unwrap(), Assumed::default());
        self.send(Next::Opened(source.unwrap().game(0).unwrap()))
    }

    /// Writes a RenLib library in which each position has this many next moves, four deep.
    pub fn write_library(&self, in_home: &str, breadth: i32) -> PathBuf {
        let (mut game, size) =
            (Game::new(Position::new(Rule::default(), Size::default())), Size::default());
        game.make_study();
        game.rework(|tree| {
            (0..4).fold(vec![NodeId::ROOT], |nodes, row| {
                let moves =
                    || (0..breadth).map(|column| Move::Place(size.point(column, row).unwrap()));
                nodes
                    .iter()
                    .flat_map(|&node| moves().map(move |it| (node, it)))
                    .map(|(node, it)| tree.add(node, it))
                    .collect()
            });
        });
        formats::save(&game, &self.path(in_home), Format::RenLib).unwrap();
        self.path(in_home)
    }

    pub fn shown(&self) -> String {
        formats::move_text(self.workspace().session().shown_position().moves())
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

    pub fn tournaments(&self) -> TournamentFiles {
        self.workspace().document().tournaments().clone()
    }

    /// Of so many games, between the players of [`Self::terms`].
    pub fn add_tournament(&self, games: usize) -> Tournament {
        let (players, terms) =
            (self.terms().seats.players.into(), Terms { seats: Seats::default(), ..self.terms() });
        let terms = terms.into_game(None).unwrap().into();
        let mut tournament = Tournament::new("Cup", players, games, terms, Duration::ZERO).unwrap();
        self.tournaments().add(&mut tournament).unwrap();
        tournament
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
    formats::move_text(game.position().moves())
}

/// What the player is asked to save the game for, if they are.
pub fn asked(events: Vec<Event>) -> Option<Next> {
    events.into_iter().find_map(|event| match event {
        Event::WouldLose { next, .. } => Some(next),
        _ => None,
    })
}
