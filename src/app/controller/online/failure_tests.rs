//! The writes of a game with a friend, each in turn failed or killed.

use std::{
    cell::Cell,
    fs,
    io::ErrorKind,
    os::unix::fs::PermissionsExt,
    rc::Rc,
    time::{Duration, SystemTime},
};

use wuzi_core::{
    game::Player,
    online::{Address, Conditions, Contact, Ident, Meeting},
    session::{Command, Effect, WithFriend},
};

use super::{AddressBook, Identity};
use crate::app::controller::{
    Event, Next, Request,
    disk::Disk,
    testing::{Rig, asked, load, moves},
};

const MOVES: &str = "a1 a2 b1 b2 c1 c2 d1 d2 e1";
const ID: Ident<16> = Ident([9; 16]);

/// The first has the bad disk.
struct Table {
    rigs: [Rig; 2],
    /// The write that is struck brings it below 0.
    writes_left: Rc<Cell<i32>>,
    kills: bool,
}

impl Table {
    /// `is_host` is about the first.
    fn meet(&mut self, is_host: bool) {
        for rig in &mut self.rigs {
            rig.restart();
            rig.add_profile();
        }
        for (side, is_host) in [(0, is_host), (1, !is_host)] {
            let (friend, name, conditions) =
                (Ident([1; 32]), Default::default(), Conditions::default());
            let own: Player = self.rigs[side].terms().seats.players[0].clone();
            self.send(
                side,
                Next::Meeting(Meeting { id: ID, friend, name, conditions, is_host }, own),
            );
        }
        self.wait();
    }

    fn send(&mut self, side: usize, request: impl Into<Request>) {
        let before = self.writes_left.get();
        let events = self.rigs[side].send(request);
        if self.kills && before >= 0 && self.writes_left.get() < 0 {
            self.writes_left.set(i32::MIN / 2);
            self.rigs[side].restart();
            return self.send(side, Next::Reunion(ID));
        }
        for effect in events.iter().filter_map(Event::effect) {
            if let Effect::Tell(report) = effect {
                let heard = WithFriend::Heard(report.clone(), SystemTime::now());
                self.send(1 - side, Command::Friend(heard));
            }
        }
        asked(events).into_iter().for_each(|next| self.send(side, next));
    }

    /// Lets each hear the other's sign of life.
    fn wait(&mut self) {
        for side in [0, 1] {
            self.rigs[side].now += Duration::from_secs(3);
            self.send(side, Command::Tick);
        }
    }
}

/// Returns whether the run had that many writes.
fn run(is_host: bool, kills: bool, writes: i32) -> bool {
    let writes_left = Rc::new(Cell::new(i32::MAX));
    let left = writes_left.clone();
    let disk = Disk::gated(move |_| match left.replace(left.get() - 1) {
        0 => Err(ErrorKind::StorageFull.into()),
        -100..0 if kills => Err(ErrorKind::StorageFull.into()),
        _ => Ok(()),
    });
    let mut table = Table { rigs: [disk, Disk::default()].map(Rig::new), writes_left, kills };
    table.meet(is_host);
    table.writes_left.set(writes);
    for (index, name) in MOVES.split(' ').enumerate() {
        let mover = (index + usize::from(!is_host)) % 2;
        // A move that a kill took before anybody saw it is played again.
        while table.rigs[mover].game().position().moves().len() <= index {
            table.wait();
            table.send(mover, Command::Place(name.parse().unwrap()));
        }
    }
    for side in [0, 1, 0, 1] {
        table.wait();
        table.send(side, Command::Friend(WithFriend::Rematch));
    }
    table.wait();

    let (was_struck, run) = (table.writes_left.get() < 0, format!("{is_host} {kills} {writes}"));
    for rig in &mut table.rigs {
        let footing = rig.workspace().session().play().footing().unwrap();
        assert_eq!(
            (&footing.contact, rig.game().seats.series.games()),
            (&Contact::InTouch, 1),
            "{run}"
        );
        table.writes_left.set(i32::MAX);
        assert!(rig.restart().is_empty() && rig.counted() == 1, "{run}");
        let ended =
            rig.my_games().into_iter().map(|it| load(&it)).filter(|it| it.outcome().is_some());
        assert_eq!(ended.map(|game| moves(&game)).collect::<Vec<_>>(), [MOVES], "{run}");
    }
    was_struck
}

#[test]
fn a_game_and_its_rematch_outlast_a_failure_or_a_kill_in_any_write() {
    for (is_host, kills) in [(true, true), (true, false), (false, true), (false, false)] {
        assert!((0..).take_while(|&writes| run(is_host, kills, writes)).count() > 10);
    }
}

#[test]
fn connecting_in_an_earlier_game_of_a_series_leads_to_the_latest() {
    let rigs = [Disk::default(), Disk::default()].map(Rig::new);
    let mut table = Table { rigs, writes_left: Rc::default(), kills: false };
    table.meet(true);
    let play = |table: &mut Table, side: usize, name: &str| {
        table.send(side, Command::Place(name.parse().unwrap()))
    };
    MOVES.split(' ').enumerate().for_each(|(index, name)| play(&mut table, index % 2, name));
    [0, 1].into_iter().for_each(|side| table.send(side, Command::Friend(WithFriend::Rematch)));
    table.wait();
    play(&mut table, 1, "h8");
    play(&mut table, 0, "i9");

    let first = table.rigs[0].my_games().remove(0);
    table.send(0, Rig::opened(&first));
    table.send(0, Command::Resume);
    table.wait();
    assert_eq!((moves(table.rigs[0].game()), table.rigs[0].my_games().len()), ("h8 i9".into(), 2));
}

#[test]
fn a_friend_who_cannot_be_stored_can_still_be_called_and_the_others_stay() {
    let folder = tempfile::tempdir().unwrap();
    let at = |number| Address {
        sockets: vec![([192, 0, 2, number], 1).into()],
        ..Address::of(Ident([number; 32]))
    };
    let meet = |disk, number| {
        let mut book = AddressBook::new(disk, folder.path());
        book.arrive(at(number), false);
        book.remember(at(number).key, Default::default());
        assert_eq!(book.address(at(number).key), at(number));
        book.take_troubles().len()
    };
    assert_eq!(meet(Disk::default(), 1), 0);
    assert_eq!(meet(Disk::gated(|_| Err(ErrorKind::StorageFull.into())), 2), 1);
    let stored = AddressBook::new(Disk::default(), folder.path()).friends();
    assert_eq!(Vec::from_iter(stored.all().iter().map(|it| &it.address)), [&at(1)]);
}

#[test]
fn a_key_is_used_only_once_it_is_stored_and_a_damaged_one_is_set_aside() {
    let folder = tempfile::tempdir().unwrap();
    let (load, path) =
        (|disk| Identity::load(&disk, folder.path()), folder.path().join("online.key"));
    assert!(load(Disk::gated(|_| Err(ErrorKind::StorageFull.into()))).is_err() && !path.exists());
    let key = load(Disk::default()).unwrap().key();
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
    fs::write(&path, format!("\r\n{}\r\n", fs::read_to_string(&path).unwrap().to_uppercase()))
        .unwrap();
    assert_eq!(load(Disk::default()).unwrap().key(), key);

    fs::write(&path, "half").unwrap();
    assert!(load(Disk::default()).err().unwrap().to_string().contains("online.damaged-1"));
    assert_ne!(load(Disk::default()).unwrap().key(), key);
}
