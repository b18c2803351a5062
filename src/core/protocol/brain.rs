//! Answers a manager's commands.

use std::{sync::atomic::AtomicBool, time::Instant};

use super::{
    command::ManagerCommand,
    settings::Settings,
    stones::{Owner, Stones},
    swap2::{self, Offer},
    wire::{coordinates, point_text},
};
use crate::{
    engine::{Analysis, Engine},
    message::printable,
    rules::{Move, Point, Position, Rule, Side, Size},
};

/// The lines to print, or the text of an `ERROR`.
type Reply = Result<Vec<String>, String>;

#[derive(Default)]
pub struct Brain {
    settings: Settings,
    stones: Option<Stones>,
    /// With the size of its table in bytes.
    engine: Option<(Engine, usize)>,
}

impl Brain {
    /// The lines of the answer. A command that gets `ERROR` leaves the board as it was.
    pub fn answer(&mut self, command: ManagerCommand, stop: &AtomicBool) -> Vec<String> {
        self.obey(command, stop).unwrap_or_else(|text| vec![format!("ERROR {}", printable(&text))])
    }

    fn obey(&mut self, command: ManagerCommand, stop: &AtomicBool) -> Reply {
        let line = match command {
            ManagerCommand::Start(size) => self.start(size),
            ManagerCommand::Restart => {
                let size = self.stones()?.size();
                self.start(size)
            }
            ManagerCommand::Begin if !self.stones()?.is_empty() => Err("the board is not empty")?,
            ManagerCommand::Begin => {
                let stones = self.stones()?.clone();
                return self.play(stones, stop);
            }
            ManagerCommand::Turn(at) => {
                let mut stones = self.stones()?.clone();
                stones.add(at, Owner::Opponent)?;
                return self.play(stones, stop);
            }
            ManagerCommand::Board { stones, wants_move } => {
                return self.set_up(&stones, wants_move, stop);
            }
            ManagerCommand::Swap2Board(stones) => return self.swap2(&stones, stop),
            ManagerCommand::Play(at) => {
                let stones = self.stones()?;
                point_text(stones.size(), stones.add(at, Owner::Engine)?)
            }
            ManagerCommand::TakeBack(at) => self.stones()?.remove(at).map(|()| "OK".into())?,
            ManagerCommand::ShowForbidden => self.forbidden()?,
            ManagerCommand::About => {
                format!(r#"name="Wuzi", version="{}""#, env!("CARGO_PKG_VERSION"))
            }
            ManagerCommand::Unknown(word) => format!("UNKNOWN {}", printable(&word)),
            ManagerCommand::Invalid(reason) => Err(reason)?,
            ManagerCommand::Info { key, value } => {
                self.settings.set(&key, &value);
                return Ok(Vec::new());
            }
            ManagerCommand::ClearHash => {
                self.engine = None;
                return Ok(Vec::new());
            }
            ManagerCommand::Stop | ManagerCommand::End => return Ok(Vec::new()),
        };
        Ok(vec![line])
    }

    fn stones(&mut self) -> Result<&mut Stones, String> {
        self.stones.as_mut().ok_or_else(|| "there has been no START".into())
    }

    fn start(&mut self, size: Size) -> String {
        // No move's clock is running now, and the rule may not be known until one is.
        Rule::ALL.into_iter().for_each(Engine::prepare);
        self.stones = Some(Stones::new(size));
        self.engine = None;
        self.settings.start_game();
        "OK".into()
    }

    fn set_up(&mut self, list: &[[i32; 3]], wants_move: bool, stop: &AtomicBool) -> Reply {
        let mut stones = Stones::new(self.stones()?.size());
        for &[x, y, owner] in list {
            let owner = match owner {
                1 => Owner::Engine,
                2 => Owner::Opponent,
                _ => return Err(format!("the owner of {x},{y} must be 1 or 2")),
            };
            stones.add([x, y], owner)?;
        }
        if wants_move {
            return self.play(stones, stop);
        }
        self.stones = Some(stones);
        Ok(Vec::new())
    }

    /// Leaves the board as the reply makes it, so that `TURN` can follow as well as `BOARD`.
    fn swap2(&mut self, list: &[[i32; 2]], stop: &AtomicBool) -> Reply {
        let (start, size) = (Instant::now(), self.stones()?.size());
        let mut position = Position::new(self.settings.rule()?, size);
        let mut checked = Stones::new(size);
        for &at in list {
            let point = checked.add(at, Owner::Opponent)?;
            position.play(Move::Place(point)).map_err(|_| "the game is over")?;
        }
        let (limits, _) = self.settings.plan()?;
        let offer = swap2::respond(&position, limits.time.unwrap_or_default(), stop)?;
        let (line, side) = match offer {
            Offer::TakeWhite => {
                return self.play_from(Stones::of(&position, Side::White), start, stop);
            }
            Offer::TakeBlack => ("SWAP".to_owned(), Side::Black),
            Offer::Stones(points) => {
                for &point in &points {
                    position.play(Move::Place(point)).expect("the engine's stones are legal");
                }
                let texts: Vec<_> = points.iter().map(|&point| point_text(size, point)).collect();
                (texts.join(" "), Side::Black)
            }
        };
        self.stones = Some(Stones::of(&position, side));
        self.settings.spend(start.elapsed());
        Ok(vec![line])
    }

    fn forbidden(&mut self) -> Result<String, String> {
        let rule = self.settings.rule()?;
        let stones = self.stones()?;
        let mut line = String::from("FORBID ");
        for (point, _) in stones.for_black(rule).iter().flat_map(Position::forbidden) {
            let [x, y] = coordinates(stones.size(), point);
            line += &format!("{x:02}{y:02}");
        }
        Ok(line + ".")
    }

    fn play(&mut self, stones: Stones, stop: &AtomicBool) -> Reply {
        self.play_from(stones, Instant::now(), stop)
    }

    /// The move's time has been running since `start`.
    fn play_from(&mut self, mut stones: Stones, start: Instant, stop: &AtomicBool) -> Reply {
        let (mut limits, table_bytes) = self.settings.plan()?;
        let position = stones.for_engine(self.settings.rule()?)?;
        // The old table goes before the new one comes, to stay within the memory limit.
        self.engine.take_if(|(_, bytes)| *bytes != table_bytes);
        let (engine, _) =
            self.engine.get_or_insert_with(|| (Engine::new(table_bytes), table_bytes));
        let (point, mut lines) = if stones.is_empty() {
            (stones.size().centre(), Vec::new())
        } else {
            limits.time = limits.time.map(|time| time.saturating_sub(start.elapsed()));
            let analysis = engine.analyse(&position, &limits, stop, &mut |_| {});
            (choice(&analysis, &position), Vec::from_iter(message(&analysis, start)))
        };
        lines.push(point_text(stones.size(), point));
        stones.add_own(point);
        self.stones = Some(stones);
        self.settings.spend(start.elapsed());
        Ok(lines)
    }
}

/// The protocol has no pass, so Black with only fouls left has to play one.
fn choice(analysis: &Analysis, position: &Position) -> Point {
    match analysis.best_move() {
        Move::Place(point) => point,
        Move::Pass => position.board().free_points().next().expect("the game is not over"),
    }
}

fn message(analysis: &Analysis, start: Instant) -> Option<String> {
    let Analysis { depth, nodes, lines } = analysis;
    let millis = start.elapsed().as_millis();
    Some(format!("MESSAGE depth {depth}, {nodes} nodes, {millis} ms, {}", lines.first()?))
}
