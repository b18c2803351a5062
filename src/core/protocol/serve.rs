//! Runs the engine on a pair of streams.

use std::{
    io::{self, BufReader, Read, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, SyncSender},
    },
    thread,
    time::Duration,
};

use super::{
    brain::Brain,
    command::{self, ManagerCommand},
    wire,
};

/// Commands that may wait while the engine thinks. The limit keeps a flood out of memory.
const QUEUE_LENGTH: usize = 64;
/// How long the searches that were asked for may go on after the input has ended. A script that
/// sends everything at once still gets real answers, and a manager still sees a prompt exit.
const LAST_WORDS: Duration = Duration::from_millis(250);

/// Answers commands until `END` or the end of the input.
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write) -> io::Result<()> {
    let (sender, commands) = mpsc::sync_channel(QUEUE_LENGTH);
    thread::Builder::new().spawn(move || listen(input, sender))?;
    let mut brain = Brain::default();
    for (command, stop) in commands {
        let text: String = brain.answer(command, &stop).into_iter().map(|l| l + "\n").collect();
        output.write_all(text.as_bytes())?;
        output.flush()?;
    }
    Ok(())
}

/// Reads on its own thread, so that a stop is heard during a search. A stop ends the searches that
/// were asked for before it, and no later one.
fn listen(input: impl Read, sender: SyncSender<(ManagerCommand, Arc<AtomicBool>)>) {
    let mut lines = wire::lines(BufReader::new(input));
    let mut stop = Arc::new(AtomicBool::new(false));
    while let Some(command) =
        command::next(&mut lines).filter(|command| *command != ManagerCommand::End)
    {
        if command == ManagerCommand::Stop {
            std::mem::take(&mut stop).store(true, Relaxed);
        } else if sender.send((command, stop.clone())).is_err() {
            return;
        }
    }
    drop(sender);
    thread::sleep(LAST_WORDS);
    stop.store(true, Relaxed);
}
