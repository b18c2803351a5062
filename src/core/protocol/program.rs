//! Drives another engine through one game.

use std::{
    fmt::Write as _,
    io::{self, BufReader, Write},
    path::Path,
    process::{Child, ChildStdin, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use super::wire::{self, numbers, point_at, point_text, rule_code, split_word};
use crate::{
    message,
    message::{Message, excerpt},
    rules::{Move, Point, Position},
};

const START_TIME: Duration = Duration::from_secs(10);
/// How far a move may run over its time, as in Gomocup.
const GRACE: Duration = Duration::from_secs(1);
/// Rapfi drops a command that arrives within an instant of its own move.
const PAUSE_AFTER_MOVE: Duration = Duration::from_millis(10);
const EXIT_TIME: Duration = Duration::from_millis(200);
const QUEUE_LENGTH: usize = 64;

/// A running engine. Dropping it ends the process.
pub struct Program {
    child: Child,
    input: ChildStdin,
    lines: Receiver<String>,
    /// The number of moves that the engine knows of, once it has made one.
    known_moves: Option<usize>,
    quiet_until: Instant,
}

impl Program {
    pub fn launch(path: &Path) -> io::Result<Self> {
        let mut command = Command::new(path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let input = child.stdin.take().expect("the input is piped");
        let output = BufReader::new(child.stdout.take().expect("the output is piped"));
        let (sender, lines) = mpsc::sync_channel(QUEUE_LENGTH);
        thread::spawn(move || wire::lines(output).flatten().try_for_each(|line| sender.send(line)));
        Ok(Self { child, input, lines, known_moves: None, quiet_until: Instant::now() })
    }

    /// Tells it the size, the rule and the time for each move.
    pub fn start(&mut self, position: &Position, time: Duration) -> Result<(), Message> {
        self.send(&format!("START {}\n", position.size()))?;
        let reply = self.reply(Instant::now() + START_TIME)?;
        if !reply.trim().eq_ignore_ascii_case("OK") {
            return Err(nonsense(&reply));
        }
        let (rule, millis) = (rule_code(position.rule()), time.as_millis());
        self.send(&format!(
            "INFO rule {rule}\nINFO timeout_match 0\nINFO timeout_turn {millis}\nINFO thread_num 1\n"
        ))
    }

    /// Its move, which may be illegal, and the time that it took.
    pub fn ask(
        &mut self,
        position: &Position,
        time: Duration,
    ) -> Result<(Point, Duration), Message> {
        thread::sleep(self.quiet_until.saturating_duration_since(Instant::now()));
        let request = format!("INFO time_left {}\n{}", i32::MAX, self.move_request(position));
        let start = Instant::now();
        self.send(&request)?;
        let reply = self.reply(start + time + GRACE)?;
        let taken = start.elapsed();
        self.quiet_until = Instant::now() + PAUSE_AFTER_MOVE;
        self.known_moves = Some(position.moves().len() + 1);
        let point = numbers(&reply).and_then(|at| point_at(position.size(), at));
        Ok((point.ok_or_else(|| nonsense(&reply))?, taken))
    }

    fn move_request(&self, position: &Position) -> String {
        let text = |point| point_text(position.size(), point);
        let is_one_behind =
            self.known_moves.is_some_and(|known| known + 1 == position.moves().len());
        if let Some(last) = position.last_point().filter(|_| is_one_behind) {
            return format!("TURN {}\n", text(last));
        }
        if position.board().is_empty() {
            return "BEGIN\n".into();
        }
        let mut stones: Vec<_> = position.board().stones().collect();
        stones.sort_by_key(|&(point, _)| {
            position.moves().iter().position(|&m| m == Move::Place(point))
        });
        let mut request = String::from("BOARD\n");
        for (point, side) in stones {
            let owner = if Some(side) == position.to_move() { 1 } else { 2 };
            let _ = writeln!(request, "{},{owner}", text(point));
        }
        request + "DONE\n"
    }

    fn send(&mut self, text: &str) -> Result<(), Message> {
        self.input.write_all(text.as_bytes()).map_err(|_| exited())
    }

    /// The next line that is more than a remark.
    fn reply(&self, deadline: Instant) -> Result<String, Message> {
        // The clock is read for each line, so that a flood of remarks cannot put the deadline off.
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.lines.recv_timeout(left) {
                Ok(line) if is_remark(&line) => {}
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Timeout) => break,
                Err(RecvTimeoutError::Disconnected) => return Err(exited()),
            }
        }
        Err(message!("The engine did not answer in time"))
    }
}

/// `UNKNOWN` can only be about an `INFO` line, since every other command sent is compulsory.
fn is_remark(line: &str) -> bool {
    matches!(split_word(line).0.as_str(), "MESSAGE" | "DEBUG" | "UNKNOWN")
}

fn exited() -> Message {
    message!("The engine has stopped running")
}

fn nonsense(reply: &str) -> Message {
    message!("The engine answered “{reply}”", reply = excerpt(reply))
}

impl Drop for Program {
    fn drop(&mut self) {
        let _ = self.send("END\n");
        let deadline = Instant::now() + EXIT_TIME;
        // Its output closes when it exits.
        while self.reply(deadline).is_ok() {}
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
