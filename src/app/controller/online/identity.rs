//! The secret key by which friends know this computer.

use std::path::Path;

use wuzi_core::{
    message,
    message::Message,
    online::{Ident, Key},
};

use crate::app::controller::disk::{self, Disk};

const FILE: &str = "online.key";

#[derive(Clone)]
pub struct Identity(pub iroh::SecretKey);

impl Identity {
    /// It is made when it is first needed. A damaged one is set aside and reported, and the next try
    /// makes another.
    pub fn load(disk: &Disk, folder: &Path) -> Result<Self, Message> {
        let path = folder.join(FILE);
        let Some(bytes) = disk::read(&path)? else {
            let secret = Ident::random(&mut rand::rng());
            disk.write_secret(&path, format!("{secret}\n").as_bytes())?;
            return Ok(Self::of(secret));
        };
        String::from_utf8_lossy(&bytes).parse().map(Self::of).map_err(|()| {
            let cause = message!(
                "The key by which friends know this computer is damaged. Try again to make a new one."
            );
            let names = (1..).map(|count| path.with_extension(format!("damaged-{count}")));
            disk.set_aside(&path, names, cause).unwrap_or_else(|in_its_place| in_its_place)
        })
    }

    /// It makes none, and moves none.
    pub fn stored_key(folder: &Path) -> Option<Key> {
        let secret = std::fs::read_to_string(folder.join(FILE)).ok()?.parse().ok()?;
        Some(Self::of(secret).key())
    }

    pub fn key(&self) -> Key {
        Ident(*self.0.public().as_bytes())
    }

    fn of(secret: Ident<32>) -> Self {
        Self(iroh::SecretKey::from_bytes(&secret.0))
    }
}
