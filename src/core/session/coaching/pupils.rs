//! Whom a review teaches.

use crate::{
    coach::teaching::Pupil,
    game::{Game, PlayerKind},
    players::Roster,
    rules::Side,
};

/// The people who played, or both sides if none did.
pub fn pupils(game: &Game, roster: &Roster) -> Vec<Pupil> {
    let is_person = |side| game.seats.player(side).is_person();
    let has_person = Side::BOTH.into_iter().any(is_person);
    let rating_of = |id| roster.results(id).rating.points();
    // Nobody says who is reading a stranger's game, and it is most likely the keenest player.
    let keenest =
        roster.profiles().map(|it| rating_of(Some(it.id()))).fold(rating_of(None), i32::max);
    let pupil = |side| {
        let own =
            is_at_home(game, side, roster).then(|| rating_of(game.seats.player(side).profile()));
        Pupil { side, rating: own.unwrap_or(keenest) }
    };
    Side::BOTH.into_iter().filter(|&side| is_person(side) || !has_person).map(pupil).collect()
}

/// Whether somebody of this computer played this side. A pasted list of moves has two nameless
/// people too, but it has not ended here and has no computer in it.
pub fn is_at_home(game: &Game, side: Side, roster: &Roster) -> bool {
    let (player, opponent) = (game.seats.player(side), game.seats.player(side.other()));
    match &player.kind {
        PlayerKind::Person(Some(id)) => roster.profile(id).is_some(),
        PlayerKind::Person(None) => {
            player.name.is_none() && (game.is_counted || !opponent.is_person())
        }
        _ => false,
    }
}
