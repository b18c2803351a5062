//! Two computers, as tests know them.

use super::{Conditions, GameId, Ident, Key, Meeting, Name};

/// The host's, and then the guest's.
pub const KEYS: [Key; 2] = [Ident([1; 32]), Ident([2; 32])];
pub const ID: GameId = Ident([9; 16]);

pub fn name(text: &str) -> Name {
    text.to_owned().into()
}

pub fn meeting(conditions: Conditions, is_host: bool) -> Meeting {
    let (friend, called) = if is_host { (KEYS[1], "Bob") } else { (KEYS[0], "Ann") };
    Meeting { id: ID, friend, name: name(called), conditions, is_host }
}
