//! Plays one game between levels or other engines, with the referee watching.

use std::{
    num::NonZeroU16,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use rand::Rng;

use super::{ExternalEngine, Failure, Venue, file_label};
use crate::{
    engine::{self, Answer, Level, Memory, Request, Task},
    game::{Action, Game, OpeningRule, Player, Seats, Step},
    message::Message,
    protocol::Listener,
    rules::Move,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Contender {
    Level(Level),
    /// A Gomocup engine, which is started anew for each game.
    Program {
        path: PathBuf,
        threads: NonZeroU16,
    },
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
        let stop = &AtomicBool::new(false);
        game.act(
            None,
            action(engine::answer(
                &Task::Take(Step::Deal),
                &request,
                &Memory::default(),
                stop,
                &mut |_| {},
            )),
        )?;
    }
    Ok(())
}

/// Plays a game to its end, with `time` for each move. The first player has the first seat. Fails
/// only if an engine cannot be run. Setting `stop` ends it early, with a game that is worth nothing.
pub fn play_game(
    mut game: Game,
    players: [&Contender; 2],
    time: Duration,
    rng: &mut impl Rng,
    stop: &AtomicBool,
) -> Result<Played, Message> {
    let [first, second] = players.map(Contender::in_record);
    game.seats = Seats::new(first, second);
    let mut engines = players.map(|player| player.external(game.course().rule()));
    let mut times: [Vec<Duration>; 2] = Default::default();
    let memories: [Memory; 2] = Default::default();
    let listener = &mut Listener { stop, hear: &mut |_| {} };
    deal(&mut game, rng)?;
    while let Some((task, seat)) = Task::of(&game).zip(game.seat_to_act())
        && !stop.load(Ordering::Relaxed)
    {
        if game.must_pass() {
            game.act(Some(seat), Action::Move(Move::Pass))?;
            continue;
        }
        let level = players[seat as usize].level();
        let position = game.position().clone();
        let request = Request { position, level, seed: rng.random(), time_limit: Some(time) };
        let mut start = Instant::now();
        let answer = match engines[seat as usize].as_mut() {
            Some(external) => {
                external.get_ready(&request.position, listener).map(drop).and_then(|()| {
                    start = Instant::now();
                    external.answer(&task, &request, listener)
                })
            }
            None => Ok(engine::answer(
                &task,
                &request,
                &memories[seat as usize],
                listener.stop,
                &mut |_| {},
            )),
        };
        if answer.is_ok() {
            game.turn_time = start.elapsed();
            times[seat as usize].push(game.turn_time);
        }
        match answer {
            Ok(answer) => {
                if let Err(cause) = game.act(Some(seat), action(answer)) {
                    game.forfeit(cause);
                }
            }
            Err(Failure::Forfeit(reason)) => game.forfeit(reason),
            Err(Failure::CannotStart(cause)) => return Err(cause),
        }
    }
    Ok(Played { game, times })
}

fn action(answer: Answer) -> Action {
    answer.action().expect("no draw was offered")
}

impl Contender {
    /// An engine that is asked to use one thread.
    pub fn program(path: impl Into<PathBuf>) -> Self {
        Self::Program { path: path.into(), threads: NonZeroU16::MIN }
    }

    pub fn in_record(&self) -> Player {
        match self {
            Self::Level(level) => Player::of_level(level.id()),
            Self::Program { path, .. } => Player::of_engine(&file_label(path)),
        }
    }

    fn external(&self, opening: OpeningRule) -> Option<ExternalEngine> {
        let &Self::Program { ref path, threads } = self else { return None };
        Some(ExternalEngine::new(path.clone(), Venue::Match { threads }, opening))
    }

    fn level(&self) -> Level {
        if let Self::Level(level) = self { *level } else { Level::STAND_IN }
    }
}
