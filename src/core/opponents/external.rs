//! An external engine as a player. Wuzi stands in for it where the protocol has no words.

use std::{
    num::NonZeroU16,
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
    time::Duration,
};

use crate::{
    engine::{self, Answer, Request, Task},
    game::{Choice, MatchClock, OpeningRule, Step},
    message,
    message::{Message, printable},
    protocol::{Allowance, Dialect, Listener, Program},
    rules::{Move, Point, Position, Rule, Size},
};

const LONGEST_NAME: usize = 32;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Failure {
    /// The file could not be run at all, which is no fault of the engine's play.
    CannotStart(Message),
    Forfeit(Message),
}

/// The conditions under which an engine plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Venue {
    /// So many threads, and Gomocup's grace.
    Match { threads: NonZeroU16 },
    /// The threads that it likes, and patience with a busy desktop.
    Window,
}

/// An engine's seat in one game. The process starts when it is first needed, and again after a
/// failure or a stop.
pub struct ExternalEngine {
    path: PathBuf,
    venue: Venue,
    program: Option<Program>,
    /// The game up to the last of the stones that it named together.
    plan: Vec<Move>,
    clock: Option<MatchClock>,
    /// Those in which it can still be asked about the opening. The protocol knows only Swap2.
    dialects: &'static [Dialect],
}

impl ExternalEngine {
    pub fn new(path: PathBuf, venue: Venue, opening: OpeningRule) -> Self {
        Self {
            path,
            venue,
            program: None,
            plan: Vec::new(),
            clock: None,
            dialects: match opening {
                OpeningRule::Swap2 => &[Dialect::Standard, Dialect::WithOwners],
                _ => &[],
            },
        }
    }

    /// What it is told with its next requests.
    pub fn set_clock(&mut self, clock: Option<MatchClock>) {
        self.clock = clock;
    }

    /// Does what takes none of the engine's thinking time.
    pub fn get_ready(
        &mut self,
        position: &Position,
        listener: &mut Listener,
    ) -> Result<&mut Program, Failure> {
        let program = match self.program.take() {
            Some(program) => program,
            None => {
                let mut program = Program::launch(&self.path).map_err(Failure::CannotStart)?;
                program.start(position, listener).map_err(Failure::Forfeit)?;
                if let Venue::Match { threads } = self.venue {
                    program.tell("thread_num", threads.get().into());
                }
                program
            }
        };
        program.rest();
        Ok(self.program.insert(program))
    }

    /// A move in the answer is legal and no foul. The request's level is the stand-in's.
    pub fn answer(
        &mut self,
        task: &Task,
        request: &Request,
        listener: &mut Listener,
    ) -> Result<Answer, Failure> {
        let answer = self.own_answer(task, request, listener);
        if answer.is_err() {
            self.program = None;
        }
        Ok(answer?.unwrap_or_else(|| {
            (listener.hear)(message!("The engine cannot be asked this, so Wuzi decides for it"));
            engine::answer(task, request, &engine::Memory::default(), listener.stop, &mut |_| {})
        }))
    }

    fn own_answer(
        &mut self,
        task: &Task,
        request: &Request,
        listener: &mut Listener,
    ) -> Result<Option<Answer>, Failure> {
        let (position, &Task::Take(step)) = (&request.position, task) else { return Ok(None) };
        let grace = Duration::from_secs(if self.venue == Venue::Window { 3 } else { 1 });
        let allowance =
            Allowance { time: request.time_limit.unwrap_or_default(), grace, clock: self.clock };
        let planned = self.plan.strip_prefix(position.moves()).and_then(|rest| rest.first());
        let point = match (step, planned.and_then(|next| next.point())) {
            (Step::Move | Step::Lay { .. }, Some(point)) => point,
            (Step::Move, None) => {
                let program = self.get_ready(position, listener)?;
                program.ask(position, allowance, listener).map_err(Failure::Forfeit)?
            }
            (Step::Lay { .. }, None) if position.board().is_empty() => {
                let stones = self.swap2_stones(position, allowance, listener)?;
                let Some(&[first, ..]) = stones.as_deref() else { return Ok(None) };
                first
            }
            (Step::Choose(_), _) => {
                let choice = |stones: Vec<Point>| match stones[..] {
                    [] => Choice::Black,
                    [_] => Choice::White,
                    _ => Choice::AddTwo,
                };
                let stones = self.swap2_stones(position, allowance, listener)?;
                return Ok(stones.map(choice).map(Answer::Choice));
            }
            _ => return Ok(None),
        };
        legal(position, point).map(Some)
    }

    fn swap2_stones(
        &mut self,
        position: &Position,
        allowance: Allowance,
        listener: &mut Listener,
    ) -> Result<Option<Vec<Point>>, Failure> {
        self.plan.clear();
        while let [dialect, others @ ..] = self.dialects {
            let program = self.get_ready(position, listener)?;
            let stones = program.ask_swap2(position, *dialect, allowance, listener);
            if let Some(stones) = stones.map_err(Failure::Forfeit)? {
                self.plan = position.moves().to_vec();
                self.plan.extend(stones.iter().copied().map(Move::Place));
                return Ok(Some(stones));
            }
            // It may yet answer each further line of the command, so it starts afresh.
            (self.program, self.dialects) = (None, others);
        }
        Ok(None)
    }
}

fn legal(position: &Position, point: Point) -> Result<Answer, Failure> {
    let occupied = position.board().check_free(point).err().map(Message::from);
    match occupied.or_else(|| Some(position.foul_at(point)?.explanation(point))) {
        None => Ok(Answer::Move(Move::Place(point))),
        Some(cause) => Err(Failure::Forfeit(
            message!("The engine played an illegal move: {cause}").with_message("cause", cause),
        )),
    }
}

/// Checks that a file is an engine, and finds a name for it.
pub fn identify(path: &Path) -> Result<String, Message> {
    let listener = &mut Listener { stop: &AtomicBool::new(false), hear: &mut |_| {} };
    let mut program = Program::launch(path)?;
    program.start(&Position::new(Rule::default(), Size::default()), listener)?;
    let name = program.name(listener).filter(|name| !name.trim().is_empty());
    Ok(name.map_or_else(|| file_label(path), |name| label(&name)))
}

/// A name for an engine, from its file's.
pub fn file_label(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    label(name.strip_prefix("pbrain-").filter(|rest| !rest.is_empty()).unwrap_or(&name))
}

fn label(name: &str) -> String {
    message::shorten(&printable(name.trim()), LONGEST_NAME)
}
