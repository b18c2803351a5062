//! The answer to `SWAP2BOARD`.

use std::{sync::atomic::AtomicBool, time::Duration};

use crate::{
    engine::{self, Level, Request, Task},
    game::{Action, Choice, Game, OpeningRule},
    rules::{Move, Point, Position},
};

/// A reply takes at most three searches: a choice and two stones, or three stones.
const SEARCHES: u32 = 3;

pub enum Offer {
    TakeBlack,
    /// The move follows, as in any other position.
    TakeWhite,
    Stones(Vec<Point>),
}

/// `position` has none, three or five stones.
pub fn respond(position: &Position, time: Duration, stop: &AtomicBool) -> Result<Offer, String> {
    let mut game = Game::new(Position::new(position.rule(), position.size()));
    for &played in position.moves() {
        game.record(played).expect("the position has them all");
    }
    let choices = match position.moves().len() {
        0 | 3 => None,
        5 => Some((Choice::AddTwo, Duration::ZERO)),
        _ => return Err("SWAP2BOARD needs none, three or five stones".into()),
    };
    game.set_opening(OpeningRule::Swap2, choices).expect("Swap2 fits every board");
    let (seat, mut stones) = (game.seat_to_act(), Vec::new());
    while let Some(step) = game.step()
        && game.seat_to_act() == seat
    {
        let request = Request {
            position: game.position().clone(),
            level: Level::Sage,
            seed: rand::random(),
            time_limit: Some(time / SEARCHES),
        };
        let action = engine::answer(&Task::Take(step), &request, stop, &mut |_| {}).action();
        let action = action.expect("no draw was offered");
        match action {
            Action::Choose(Choice::Black) => return Ok(Offer::TakeBlack),
            Action::Choose(Choice::White) => return Ok(Offer::TakeWhite),
            Action::Move(Move::Place(point)) => stones.push(point),
            _ => {}
        }
        game.act(seat, action).expect("the engine keeps to the step");
    }
    Ok(Offer::Stones(stones))
}
