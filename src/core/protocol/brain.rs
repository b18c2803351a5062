//! Answers a manager's commands.

use std::time::Instant;

use super::{
    blocks::Blocks,
    command::ManagerCommand,
    commentary::Commentary,
    database::NO_STORED_MOVES,
    manager::Manager,
    question::Question,
    settings::{MAX_TABLE_BYTES, Settings},
    soosyrv::SoosyrvStep,
    stones::{Owner, Stones},
    swap2::{self, Offer},
    wire::{coordinates, point_text, points_text},
};
use crate::{
    engine::{Analysis, Build, Engine, Limits},
    message::printable,
    rules::{Move, Point, Position, Rule, Size},
};

/// The lines to print, or the text of an `ERROR`.
type Reply = Result<Vec<String>, String>;

#[derive(Default)]
pub struct Brain {
    settings: Settings,
    stones: Option<Stones>,
    /// With the size of its table in bytes, and whether it has the network.
    engine: Option<(Engine, (usize, bool))>,
    blocks: Blocks,
    /// The stones and the move of a search that was overtaken.
    withheld: Option<(Stones, String)>,
}

impl Brain {
    /// A command that gets `ERROR` leaves the board as it was.
    pub fn answer(&mut self, command: ManagerCommand, manager: &mut Manager) {
        let reply = self.obey(command, manager);
        (manager.hear)(reply.unwrap_or_else(|text| vec![format!("ERROR {}", printable(&text))]));
    }

    fn obey(&mut self, command: ManagerCommand, manager: &mut Manager) -> Reply {
        let line = match command {
            ManagerCommand::Start(size) => self.start(size),
            ManagerCommand::Restart => {
                let size = self.stones()?.size();
                self.start(size)
            }
            ManagerCommand::Begin if !self.stones()?.is_empty() => Err("the board is not empty")?,
            ManagerCommand::Begin => {
                let stones = self.stones()?.clone();
                return self.play(stones, manager);
            }
            ManagerCommand::Turn(at) => {
                let mut stones = self.stones()?.clone();
                stones.add(at, Owner::Opponent)?;
                return self.play(stones, manager);
            }
            ManagerCommand::Board { stones, wants_move } => {
                return self.set_up(&stones, wants_move, manager);
            }
            ManagerCommand::Swap2Board(stones) => return self.swap2_board(&stones, manager),
            ManagerCommand::Swap2Step { stones } => return self.swap2_step(stones, manager),
            ManagerCommand::Soosyrv(step, stones) => return self.soosyrv(step, &stones, manager),
            ManagerCommand::Ask(question) => {
                let stones = self.stones()?.clone();
                return self.search(question, stones, Instant::now(), manager);
            }
            ManagerCommand::Block(change) => {
                return self.blocks.change(change).map(|()| Vec::new());
            }
            ManagerCommand::ShowInfo => return Ok(self.greet_yixin_board()),
            ManagerCommand::Play(at) => {
                let stones = self.stones()?;
                point_text(stones.size(), stones.add(at, Owner::Engine)?)
            }
            ManagerCommand::TakeBack(at) => self.stones()?.remove(at).map(|()| "OK".into())?,
            ManagerCommand::ShowForbidden => self.forbidden()?,
            ManagerCommand::ShowStoredMoves => return Ok(NO_STORED_MOVES.map(Into::into).into()),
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
            ManagerCommand::Stop | ManagerCommand::End => {
                return Ok(Vec::new());
            }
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
        // Yixin-Board starts anew for each position, and has a button to empty the table.
        self.engine.take_if(|_| !self.settings.is_for_yixin_board);
        self.settings.start_game();
        "OK".into()
    }

    fn greet_yixin_board(&mut self) -> Vec<String> {
        self.settings.is_for_yixin_board = true;
        vec![
            format!("MESSAGE Wuzi {}", env!("CARGO_PKG_VERSION")),
            format!("MESSAGE INFO MAX_THREAD_NUM {}", Limits::max_threads()),
            format!("MESSAGE INFO MAX_HASH_SIZE {}", (MAX_TABLE_BYTES >> 10).ilog2()),
        ]
    }

    fn set_up(&mut self, list: &[[i32; 3]], wants_move: bool, manager: &mut Manager) -> Reply {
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
            return self.play(stones, manager);
        }
        self.stones = Some(stones);
        Ok(Vec::new())
    }

    fn swap2_board(&mut self, list: &[[i32; 2]], manager: &mut Manager) -> Reply {
        let start = Instant::now();
        let (position, offer) = self.weigh_swap2(list, manager)?;
        let stones = offer.stones(&position);
        let line = match offer {
            Offer::TakeWhite => return self.search(Question::Move, stones, start, manager),
            Offer::TakeBlack => "SWAP".to_owned(),
            Offer::Stones(points) => points_text(position.size(), &points),
        };
        // `TURN` can follow as well as `BOARD`.
        self.stones = Some(stones);
        self.settings.spend(start.elapsed());
        Ok(vec![line])
    }

    fn swap2_step(&mut self, stones: usize, manager: &mut Manager) -> Reply {
        // The first step comes without a word about the last game's stones.
        let list = if stones == 0 { Vec::new() } else { self.stones()?.coordinates() };
        if list.len() != stones {
            return Err(format!("this step of Swap2 needs {stones} stones"));
        }
        let (position, offer) = self.weigh_swap2(&list, manager)?;
        self.stones = Some(offer.stones(&position));
        Ok(manager.unless_overtaken(offer.yixin_messages(&position)))
    }

    fn weigh_swap2(
        &mut self,
        list: &[[i32; 2]],
        manager: &mut Manager,
    ) -> Result<(Position, Offer), String> {
        let (mut position, points) = self.begin_opening_step(list, manager)?;
        for point in points {
            position.play(Move::Place(point)).map_err(|_| "the game is over")?;
        }
        let (time, level) = (self.settings.plan()?.0.time, self.settings.opening_level());
        let offer = swap2::respond(&position, level, time, &manager.interrupt.stop)?;
        Ok((position, offer))
    }

    fn soosyrv(&mut self, step: SoosyrvStep, list: &[[i32; 2]], manager: &mut Manager) -> Reply {
        let (empty, points) = self.begin_opening_step(list, manager)?;
        let (time, level) = (self.settings.plan()?.0.time, self.settings.opening_level());
        let lines = step.respond(empty, &points, level, time, &manager.interrupt.stop)?;
        Ok(manager.unless_overtaken(lines))
    }

    /// The empty board, and the points of the list.
    fn begin_opening_step(
        &mut self,
        list: &[[i32; 2]],
        manager: &mut Manager,
    ) -> Result<(Position, Vec<Point>), String> {
        self.settle_withheld(None, manager);
        let mut checked = Stones::new(self.stones()?.size());
        let empty = Position::new(self.settings.rule()?, checked.size());
        let points = list.iter().map(|&at| checked.add(at, Owner::Opponent));
        Ok((empty, points.collect::<Result<_, _>>()?))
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

    fn play(&mut self, stones: Stones, manager: &mut Manager) -> Reply {
        self.search(Question::Move, stones, Instant::now(), manager)
    }

    /// The move's time has been running since `start`.
    fn search(
        &mut self,
        question: Question,
        mut stones: Stones,
        start: Instant,
        manager: &mut Manager,
    ) -> Reply {
        self.settle_withheld(Some(&stones), manager);
        let (limits, table_bytes) = self.settings.plan()?;
        let (position, size) = (stones.for_engine(self.settings.rule()?)?, stones.size());
        let only = self.blocks.allowed(&position, &stones.coordinates())?;
        // The old table goes before the new one comes, to stay within the memory limit.
        let has_network = self.settings.has_network();
        self.engine.take_if(|(_, kind)| *kind != (table_bytes, has_network));
        let (engine, _) = self.engine.get_or_insert_with(|| {
            let build = if has_network { Build::full() } else { Build::LIGHT };
            (Engine::of(build, table_bytes), (table_bytes, has_network))
        });
        let time = limits.time.map(|time| time.saturating_sub(start.elapsed()));
        let mut commentary = Commentary {
            size,
            start,
            detail: self.settings.detail,
            lines_in_words: question.lines(),
            has_row_first: self.settings.is_for_yixin_board,
            latest: Analysis::default(),
        };
        let (limits, interrupt) = (Limits { time, only, ..limits }, manager.interrupt);
        let report = &mut |analysis: &Analysis| (manager.hear)(commentary.on_progress(analysis));
        let (points, analysis) =
            question.answer(engine, &position, limits, &interrupt.stop, report)?;
        self.settings.spend(start.elapsed());
        let reply = points_text(size, &points);
        if interrupt.is_overtaken() {
            self.withheld = Some((stones, reply));
            return Ok(Vec::new());
        }
        stones.add_answer(&points);
        self.stones = Some(stones);
        Ok([commentary.on_result(&analysis), vec![reply]].concat())
    }

    /// Yixin-Board drops the move for a position that it has left, and so has to get one. If it
    /// asks again about the same stones, it plays the first move that comes.
    fn settle_withheld(&mut self, asked: Option<&Stones>, manager: &mut Manager) {
        if let Some((stones, reply)) = self.withheld.take()
            && asked != Some(&stones)
        {
            (manager.hear)(vec![reply]);
        }
    }
}
