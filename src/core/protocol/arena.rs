//! Plays one game between levels or other engines, with the referee watching.

use std::{
    path::PathBuf,
    sync::atomic::AtomicBool,
    time::{Duration, Instant},
};

use rand::Rng;

use super::program::Program;
use crate::{
    engine::{Level, Request, choose_move},
    message,
    message::Message,
    rules::{Move, Position, Side, Status},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Level(Level),
    /// A Gomocup engine, which is started anew for each game.
    Program(PathBuf),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Forfeit {
    pub side: Side,
    pub reason: Message,
}

pub struct Played {
    pub position: Position,
    pub forfeit: Option<Forfeit>,
    /// What each move took, by side.
    pub times: [Vec<Duration>; 2],
}

impl Played {
    pub fn winner(&self) -> Option<Side> {
        match (&self.forfeit, self.position.status()) {
            (Some(forfeit), _) => Some(forfeit.side.other()),
            (None, Status::Five { winner }) => Some(winner),
            (None, Status::BlackFouled { .. }) => Some(Side::White),
            (None, Status::Full | Status::ToMove(_)) => None,
        }
    }
}

enum Seat {
    Level(Level),
    Program(Program),
}

/// Plays on from the opening, with `time` for each move. Fails only if an engine cannot be run.
pub fn play_game(
    opening: Position,
    [black, white]: [&Player; 2],
    time: Duration,
    rng: &mut impl Rng,
) -> Result<Played, Message> {
    let mut seats = [Seat::new(black)?, Seat::new(white)?];
    let mut played = Played { position: opening, forfeit: None, times: Default::default() };
    played.forfeit = play_out(&mut played, &mut seats, time, rng).err();
    Ok(played)
}

fn play_out(
    Played { position, times, .. }: &mut Played,
    seats: &mut [Seat; 2],
    time: Duration,
    rng: &mut impl Rng,
) -> Result<(), Forfeit> {
    for side in Side::BOTH {
        if let Seat::Program(program) = &mut seats[side as usize] {
            program.start(position, time).map_err(|reason| Forfeit { side, reason })?;
        }
    }
    while let Some(side) = position.to_move() {
        let forfeit = |reason| Forfeit { side, reason };
        let mut chosen = Move::Pass;
        if position.legal_points().next().is_some() {
            let taken;
            (chosen, taken) = seats[side as usize].choose(position, time, rng).map_err(forfeit)?;
            times[side as usize].push(taken);
        }
        position.play(chosen).map_err(|illegal| forfeit(illegal.into()))?;
        if let Status::BlackFouled { at, foul } = position.status() {
            return Err(forfeit(foul.explanation(at)));
        }
    }
    Ok(())
}

impl Seat {
    fn new(player: &Player) -> Result<Self, Message> {
        match player {
            Player::Level(level) => Ok(Self::Level(*level)),
            Player::Program(path) => Program::launch(path).map(Self::Program).map_err(|error| {
                message!("Could not start {path}: {error}", path = path.display(), error = error)
            }),
        }
    }

    fn choose(
        &mut self,
        position: &Position,
        time: Duration,
        rng: &mut impl Rng,
    ) -> Result<(Move, Duration), Message> {
        match self {
            Self::Level(level) => {
                let (position, start) = (position.clone(), Instant::now());
                let request =
                    Request { position, level: *level, seed: rng.random(), time_limit: Some(time) };
                Ok((choose_move(&request, &AtomicBool::new(false), &mut |_| {}), start.elapsed()))
            }
            Self::Program(program) => {
                program.ask(position, time).map(|(point, taken)| (Move::Place(point), taken))
            }
        }
    }
}
