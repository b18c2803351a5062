//! The conversation with another engine, which may break off or go wrong at any line.

use std::{
    io::ErrorKind,
    path::Path,
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::RecvTimeoutError,
    },
    thread,
    time::{Duration, Instant},
};

use super::{
    process::Process,
    report::Report,
    wire::{MAX_LINE_BYTES, TooLong, numbers, point_at, point_text, rule_code, split_word},
};
use crate::{
    game::MatchClock,
    message,
    message::{Message, excerpt, printable, shorten},
    rules::{Move, Point, Position},
};

const START_TIME: Duration = Duration::from_secs(10);
const ABOUT_TIME: Duration = Duration::from_secs(2);
/// Rapfi drops a command that arrives within an instant of its own move.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(10);
const STOP_CHECK: Duration = Duration::from_millis(25);
/// More than either of these before one answer is a flood.
const MOST_LINES: usize = 20_000;
const MOST_BYTES: usize = 4 << 20;

/// Whoever waits for the engine.
pub struct Listener<'a> {
    /// Setting it ends the wait, with an error that is not the engine's fault.
    pub stop: &'a AtomicBool,
    /// Hears each `MESSAGE`, made safe to show.
    pub hear: &'a mut dyn FnMut(Message),
}

/// The time that the engine is told, and how far it may run over.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Duration,
    pub grace: Duration,
    pub clock: Option<MatchClock>,
}

/// How the stones of `SWAP2BOARD` are listed.
#[derive(Clone, Copy)]
pub enum Dialect {
    Standard,
    /// As for `BOARD`. Rapfi 0.43 takes nothing else.
    WithOwners,
}

/// A running engine. After an error it is of no more use.
pub struct Program {
    process: Process,
    /// The moves on its board, after its own last one.
    known: Option<Vec<Move>>,
    quiet_until: Instant,
    /// The `INFO` lines that it has written, while they are asked for.
    infos: Option<Vec<String>>,
}

impl Program {
    pub fn launch(path: &Path) -> Result<Self, Message> {
        let process = Process::launch(path).map_err(|error| match error.kind() {
ErrorKind::PermissionDenied => message!("{path} is not marked as a program. If it is an engine, let it run as one in the file’s properties."),
_ => message!("Could not start {path}: {error}", error = error),
}.with("path", path.display()))?;
        Ok(Self { process, known: None, quiet_until: Instant::now(), infos: None })
    }

    /// Tells it the size and the rule.
    pub fn start(&mut self, position: &Position, listener: &mut Listener) -> Result<(), Message> {
        self.process.send(format!("START {}\n", position.size()));
        let reply = self.reply(START_TIME, is_about_info, listener)?;
        if !reply.trim().eq_ignore_ascii_case("OK") {
            return Err(nonsense(&reply));
        }
        self.tell("rule", rule_code(position.rule()).into());
        self.tell("timeout_match", 0);
        Ok(())
    }

    pub fn tell(&self, key: &str, value: i128) {
        self.process.send(format!("INFO {key} {value}\n"));
    }

    /// The name that it gives itself, if it answers in the usual form.
    pub fn name(&mut self, listener: &mut Listener) -> Option<String> {
        self.process.send("ABOUT\n".into());
        let reply = self.reply(ABOUT_TIME, is_about_info, listener).ok()?;
        Some(reply.split_once("name=\"")?.1.split_once('"')?.0.to_owned())
    }

    /// Its move, which may be illegal.
    pub fn ask(
        &mut self,
        position: &Position,
        allowance: Allowance,
        listener: &mut Listener,
    ) -> Result<Point, Message> {
        let request = self.move_request(position);
        let mut reply = self.exchange(request, allowance, is_about_info, listener)?;
        if let ("SUGGEST", point) = (split_word(&reply).0.as_str(), split_word(&reply).1) {
            self.process.send(format!("PLAY {point}\n"));
            reply = self.reply(allowance.grace, is_about_info, listener)?;
        }
        let point = numbers(&reply).and_then(|at| point_at(position.size(), at));
        let point = point.ok_or_else(|| nonsense(&reply))?;
        self.known = Some([position.moves(), &[Move::Place(point)]].concat());
        Ok(point)
    }

    /// Its move and its best lines, by Yixin's commands. An engine that lacks them gives an error.
    pub fn ask_for_lines(
        &mut self,
        position: &Position,
        (count, excluded): (usize, &[Point]),
        allowance: Allowance,
        listener: &mut Listener,
    ) -> Result<(Point, Report), Message> {
        let (size, stones) = (position.size(), stone_lines(position, Dialect::WithOwners));
        let mut request = format!("INFO show_detail 2\nYXBOARD\n{stones}DONE\n");
        if !excluded.is_empty() {
            let points: String = excluded.iter().map(|&at| point_text(size, at) + "\n").collect();
            request += &format!("YXBLOCK\n{points}DONE\n");
        }
        (self.known, self.infos) = (None, Some(Vec::new()));
        let reply =
            self.exchange(format!("{request}YXNBEST {count}\n"), allowance, |_| false, listener)?;
        let point = numbers(&reply).and_then(|at| point_at(size, at));
        let report = Report::of(&self.infos.take().unwrap_or_default(), size);
        Ok((point.ok_or_else(|| nonsense(&reply))?, report))
    }

    /// The stones that it adds in a Swap2 opening: none if it takes Black. The command is optional,
    /// and `None` means that the engine lacks it in this dialect.
    pub fn ask_swap2(
        &mut self,
        position: &Position,
        dialect: Dialect,
        allowance: Allowance,
        listener: &mut Listener,
    ) -> Result<Option<Vec<Point>>, Message> {
        let size = position.size();
        let request = format!("SWAP2BOARD\n{}DONE\n", stone_lines(position, dialect));
        self.known = None;
        let reply = self.exchange(request, allowance, |_| false, listener)?;
        let points = match split_word(&reply).0.as_str() {
            "UNKNOWN" | "ERROR" => return Ok(None),
            "SWAP" => Some(Vec::new()),
            _ => reply.split_whitespace().map(|word| point_at(size, numbers(word)?)).collect(),
        };
        let fits = |points: &Vec<Point>| {
            matches!((position.moves().len(), points.len()), (0, 3) | (3, 0..=2) | (5, 0..=1))
        };
        points.filter(fits).map(Some).ok_or_else(|| nonsense(&reply))
    }

    /// Waits until it is ready for a request. That is not its thinking time.
    pub fn rest(&self) {
        thread::sleep(self.quiet_until.saturating_duration_since(Instant::now()));
    }

    fn exchange(
        &mut self,
        request: String,
        Allowance { time, grace, clock }: Allowance,
        is_skipped: fn(&str) -> bool,
        listener: &mut Listener,
    ) -> Result<String, Message> {
        self.rest();
        self.tell("timeout_turn", time.as_millis() as i128);
        clock.inspect(|clock| self.tell("timeout_match", clock.whole.as_millis() as i128));
        self.tell("time_left", clock.map_or(i32::MAX.into(), |it| it.left.as_millis() as i128));
        self.process.send(request);
        let reply = self.reply(time + grace, is_skipped, listener);
        self.quiet_until = Instant::now() + PAUSE_AFTER_MOVE;
        reply
    }

    fn move_request(&self, position: &Position) -> String {
        let text = |point| point_text(position.size(), point);
        if let Some((Move::Place(last), earlier)) = position.moves().split_last()
            && self.known.as_deref() == Some(earlier)
        {
            return format!("TURN {}\n", text(*last));
        }
        if position.board().is_empty() && self.known.is_none() {
            return "BEGIN\n".into();
        }
        format!("BOARD\n{}DONE\n", stone_lines(position, Dialect::WithOwners))
    }

    /// The next line that is more than a remark.
    fn reply(
        &mut self,
        limit: Duration,
        is_skipped: fn(&str) -> bool,
        listener: &mut Listener,
    ) -> Result<String, Message> {
        let (deadline, mut lines, mut bytes) = (Instant::now() + limit, 0, 0);
        // The clock is read for each line, so that remarks cannot put the deadline off.
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && !listener.stop.load(Relaxed)
        {
            let line = match self.process.receive(left.min(STOP_CHECK)) {
                Ok(Ok(line)) => line,
                Ok(Err(TooLong)) => return Err(too_long()),
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(message!("The engine has stopped running"));
                }
            };
            match split_word(&line) {
                (word, text) if word == "MESSAGE" => {
                    (listener.hear)(Message::verbatim(printable(&shorten(text, 300))));
                }
                (word, text) if word == "INFO" && self.infos.is_some() => {
                    self.infos.iter_mut().for_each(|infos| infos.push(text.to_owned()));
                }
                (word, _) if word == "DEBUG" || is_skipped(&word) => {}
                _ => return Ok(line),
            }
            (lines, bytes) = (lines + 1, bytes + line.len());
            if lines > MOST_LINES || bytes > MOST_BYTES {
                return Err(message!("The engine flooded its output instead of answering"));
            }
        }
        Err(message!("The engine did not answer in time"))
    }
}

/// In playing order, after any that were set up.
fn stone_lines(position: &Position, dialect: Dialect) -> String {
    let mut stones: Vec<_> = position.board().stones().collect();
    stones
        .sort_by_key(|&(point, _)| position.moves().iter().position(|&m| m == Move::Place(point)));
    let line = |(point, side)| {
        let owner = match dialect {
            Dialect::Standard => "",
            Dialect::WithOwners if Some(side) == position.to_move() => ",1",
            Dialect::WithOwners => ",2",
        };
        format!("{}{owner}\n", point_text(position.size(), point))
    };
    stones.into_iter().map(line).collect()
}

/// After a compulsory command, `UNKNOWN` can only be about an `INFO` line.
fn is_about_info(word: &str) -> bool {
    word == "UNKNOWN"
}

fn too_long() -> Message {
    message!("The engine wrote a line of more than {limit} KiB", limit = MAX_LINE_BYTES >> 10)
}

fn nonsense(reply: &str) -> Message {
    match split_word(reply) {
        (word, text) if word == "ERROR" => {
            message!("The engine reported an error: {text}", text = printable(&shorten(text, 120)))
        }
        _ => message!("The engine answered “{reply}”", reply = printable(&excerpt(reply))),
    }
}
