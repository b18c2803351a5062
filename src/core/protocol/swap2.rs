//! The engine's turn in a Swap2 opening, in Gomocup's words and in Yixin-Board's.

use std::{sync::atomic::AtomicBool, time::Duration};

use super::{
    opening::{game_at, take_step},
    stones::Stones,
    wire::spaced_point_text,
};
use crate::{
    engine::Level,
    game::{Action, Choice, OpeningRule},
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
            format!("MESSAGE SWAP2 MOVE{number} {}", spaced_point_text(position.size(), point))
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
    level: Level,
    time: Option<Duration>,
    stop: &AtomicBool,
) -> Result<Offer, String> {
    let choices = match position.moves().len() {
        0 | 3 => None,
        5 => Some(Choice::AddTwo),
        _ => return Err("SWAP2BOARD needs none, three or five stones".into()),
    };
    let mut game = game_at(position, OpeningRule::Swap2, choices)?;
    let (seat, mut stones) = (game.seat_to_act(), Vec::new());
    while game.step().is_some() && game.seat_to_act() == seat {
        match take_step(&mut game, level, time.map(|time| time / SEARCHES), stop) {
            Action::Choose(Choice::Black) => return Ok(Offer::TakeBlack),
            Action::Choose(Choice::White) => return Ok(Offer::TakeWhite),
            Action::Move(Move::Place(point)) => stones.push(point),
            _ => {}
        }
    }
    Ok(Offer::Stones(stones))
}
