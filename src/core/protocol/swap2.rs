//! The answer to `SWAP2BOARD`.

use std::{sync::atomic::AtomicBool, time::Duration};

use crate::{
    engine::{self, Answer, Level, Request, Task},
    game::{Choice, Game, OpeningRule, Step},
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
        game.play(played).expect("the position has them all");
    }
    let choices = match position.moves().len() {
        0 | 3 => None,
        5 => Some((Choice::AddTwo, Duration::ZERO)),
        _ => return Err("SWAP2BOARD needs none, three or five stones".into()),
    };
    game.set_opening(OpeningRule::Swap2, choices).expect("Swap2 fits every board");
    let (side, mut stones) = (game.side_to_act(), Vec::new());
    while let Some(step @ (Step::Lay { .. } | Step::Choose { .. })) = game.step()
        && game.side_to_act() == side
    {
        let request = Request {
            position: game.position().clone(),
            level: Level::Sage,
            seed: rand::random(),
            time_limit: Some(time / SEARCHES),
        };
        match engine::answer(Task::Take(step), &request, stop, &mut |_| {}) {
            Answer::Choice(Choice::Black) => return Ok(Offer::TakeBlack),
            Answer::Choice(Choice::White) => return Ok(Offer::TakeWhite),
            Answer::Choice(choice) => _ = game.choose(choice),
            Answer::Move(played @ Move::Place(point)) => {
                game.play(played).expect("the engine's stone is legal");
                stones.push(point);
            }
            Answer::Move(Move::Pass) | Answer::Draw { .. } => unreachable!("the board has room"),
        }
    }
    Ok(Offer::Stones(stones))
}
