//! The engine's turn in a Swap2 opening, in Gomocup's words and in Yixin-Board's.

use std::{sync::atomic::AtomicBool, time::Duration};

use super::{stones::Stones, wire::coordinates};
use crate::{
    engine::{self, Level, Request, Task},
    game::{Action, Choice, Game, OpeningRule},
    rules::{Move, Point, Position, Side},
};

/// A reply takes at most three searches: a choice and two stones, or three stones.
const SEARCHES: u32 = 3;

pub enum Offer {
    TakeBlack,
    /// The move follows, as in any other position.
    TakeWhite,
    Stones(Vec<Point>),
}

impl Offer {
    /// `position` is the one that it answers.
    pub fn yixin_messages(&self, position: &Position) -> Vec<String> {
        let laid = position.moves().len();
        let swap = |word| vec![format!("MESSAGE SWAP2 SWAP{} {word}", laid / 2)];
        let stone = |(&point, number)| {
            let [x, y] = coordinates(position.size(), point);
            format!("MESSAGE SWAP2 MOVE{number} {x} {y}")
        };
        match self {
            Self::TakeBlack => swap("YES"),
            Self::TakeWhite => swap("NO"),
            Self::Stones(points) => points.iter().zip(laid + 1..).map(stone).collect(),
        }
    }

    /// The board after it. The engine is Black unless it has taken White.
    pub fn stones(&self, position: &Position) -> Stones {
        match self {
            Self::TakeBlack => Stones::of(position, Side::Black),
            Self::TakeWhite => Stones::of(position, Side::White),
            Self::Stones(points) => {
                let after = points.iter().fold(position.clone(), |it, &at| it.with_stone(at));
                Stones::of(&after, Side::Black)
            }
        }
    }
}

/// `position` has none, three or five stones.
pub fn respond(
    position: &Position,
    time: Option<Duration>,
    stop: &AtomicBool,
) -> Result<Offer, String> {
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
            time_limit: time.map(|time| time / SEARCHES),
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
