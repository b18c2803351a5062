//! Plays one game between levels or other engines, with the referee watching.

use std::{
    path::PathBuf,
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use rand::Rng;

use super::{ExternalEngine, Failure, Venue, file_label};
use crate::{
    engine::{self, Answer, Level, Request, Task},
    game::{self, Game, Seats, Step},
    message::Message,
    protocol::Listener,
    rules::Move,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contender {
    Level(Level),
    /// A Gomocup engine, which is started anew for each game.
    Program(PathBuf),
}

pub struct Played {
    pub game: Game,
    /// What each move and choice took, by seat.
    pub times: [Vec<Duration>; 2],
}

/// Places the stones of a balanced start, if the game is waiting for them.
pub fn deal(game: &mut Game, rng: &mut impl Rng) -> Result<(), Message> {
    while game.step() == Some(Step::Deal) {
        let (position, level) = (game.position().clone(), Level::STAND_IN);
        let request = Request { position, level, seed: rng.random(), time_limit: None };
        match engine::answer(Task::Take(Step::Deal), &request, &AtomicBool::new(false), &mut |_| {})
        {
            Answer::Move(stone) => game.play(stone)?,
            other => unreachable!("{other:?} is no stone"),
        }
    }
    Ok(())
}

/// Plays a game to its end, with `time` for each move. The first player has the first seat. Fails
/// only if an engine cannot be run.
pub fn play_game(
    mut game: Game,
    players: [&Contender; 2],
    time: Duration,
    rng: &mut impl Rng,
) -> Result<Played, Message> {
    let [first, second] = players.map(Contender::in_record);
    game.seats = Seats::new(first, second);
    let mut engines = players.map(Contender::external);
    let mut times: [Vec<Duration>; 2] = Default::default();
    let listener = &mut Listener { stop: &AtomicBool::new(false), hear: &mut |_| {} };
    deal(&mut game, rng)?;
    while let Some((step, side)) = game.step().zip(game.side_to_act()) {
        if game.must_pass() {
            game.play_live(Move::Pass)?;
            continue;
        }
        let seat = game.seats.seat(side) as usize;
        let level = players[seat].level();
        let (position, task) = (game.position().clone(), Task::Take(step));
        let request = Request { position, level, seed: rng.random(), time_limit: Some(time) };
        let mut start = Instant::now();
        let answer = match engines[seat].as_mut() {
            Some(external) => {
                external.get_ready(&request.position, listener).map(drop).and_then(|()| {
                    start = Instant::now();
                    external.answer(task, &request, listener)
                })
            }
            None => Ok(engine::answer(task, &request, listener.stop, &mut |_| {})),
        };
        if answer.is_ok() {
            game.turn_time = start.elapsed();
            times[seat].push(game.turn_time);
        }
        match answer {
            Ok(Answer::Move(played)) => game.play_live(played)?,
            Ok(Answer::Choice(choice)) => _ = game.choose(choice),
            Ok(Answer::Draw { .. }) => unreachable!("no draw was offered"),
            Err(Failure::Forfeit(reason)) => game.forfeit(reason),
            Err(Failure::CannotStart(cause)) => return Err(cause),
        }
    }
    Ok(Played { game, times })
}

impl Contender {
    fn in_record(&self) -> game::Player {
        match self {
            Self::Level(level) => game::Player::of_level(level.id()),
            Self::Program(path) => game::Player::of_engine(&file_label(path)),
        }
    }

    fn external(&self) -> Option<ExternalEngine> {
        let Self::Program(path) = self else { return None };
        Some(ExternalEngine::new(path.clone(), Venue::Match))
    }

    fn level(&self) -> Level {
        if let Self::Level(level) = self { *level } else { Level::STAND_IN }
    }
}
