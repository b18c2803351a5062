//! Where other computers are to be found: the friends in their file, and whoever is about now.

use std::{
    collections::BTreeMap,
    mem,
    path::{Path, PathBuf},
    rc::Rc,
};

use wuzi_core::{
    message,
    online::{Address, Friend, Friends, Key, Name},
};

use crate::app::controller::{Request, disk::Disk, json_store::JsonStore};

const FILE: &str = "friends.json";

pub struct AddressBook {
    disk: Disk,
    path: PathBuf,
    /// It is not read before it is needed.
    store: Option<JsonStore<Friends>>,
    /// Of those that are connected, or have been pointed out.
    present: BTreeMap<Key, Address>,
    troubles: Vec<Request>,
}

impl AddressBook {
    pub fn new(disk: Disk, folder: &Path) -> Self {
        let (store, present, troubles) = Default::default();
        Self { disk, path: folder.join(FILE), store, present, troubles }
    }

    pub fn friends(&mut self) -> Rc<Friends> {
        self.store().contents()
    }

    pub fn present(&self) -> impl Iterator<Item = Key> {
        self.present.keys().copied()
    }

    pub fn address(&mut self, key: Key) -> Address {
        let stored = self.friends().with_key(key).map(|it| it.address.clone());
        self.present.get(&key).cloned().or(stored).unwrap_or(Address::of(key))
    }

    /// A link may be older than what is known of a friend.
    pub fn point_out(&mut self, address: Address) {
        if self.friends().with_key(address.key).is_none() {
            self.present.entry(address.key).or_insert(address);
        }
    }

    /// A connection shows only the way that it takes, direct or relayed.
    pub fn arrive(&mut self, mut address: Address, is_playing: bool) {
        let known = self.address(address.key);
        address.relay = address.relay.or(known.relay);
        if address.sockets.is_empty() {
            address.sockets = known.sockets;
        }
        self.present.insert(address.key, address.clone());
        let stored = self.friends().with_key(address.key).cloned();
        if let Some(friend) = stored.filter(|it| is_playing && it.address != address) {
            self.remember(address.key, friend.name);
        }
    }

    pub fn depart(&mut self, has_left: impl Fn(Key) -> bool) {
        self.present.retain(|&key, _| !has_left(key));
    }

    pub fn remember(&mut self, key: Key, name: Name) {
        let friend = Friend { name, address: self.address(key) };
        self.change(|friends| friends.remember(friend));
    }

    pub fn forget(&mut self, key: Key) {
        self.change(|friends| friends.forget(key));
    }

    /// What the player is to be told of the file. No game waits for it.
    pub fn take_troubles(&mut self) -> Vec<Request> {
        mem::take(&mut self.troubles)
    }

    fn store(&mut self) -> &mut JsonStore<Friends> {
        self.store.get_or_insert_with(|| {
            let (store, trouble) = JsonStore::open(self.disk.clone(), self.path.clone());
            let report = |cause| Request::Report(message!("Could Not Read the Friends"), cause);
            self.troubles.extend(trouble.map(report));
            store
        })
    }

    fn change(&mut self, change: impl FnOnce(&mut Friends)) {
        let changed = self.store().update(|friends| {
            change(friends);
            Ok(())
        });
        let warning = message!("The list of friends is not being saved: {cause}");
        let warn = |cause| Request::Notify(warning.with_message("cause", cause));
        self.troubles.extend(changed.err().map(warn));
    }
}
