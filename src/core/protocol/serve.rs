//! Runs the engine on a pair of streams.

use std::{
    io::{self, BufReader, Read, Write},
    mem,
    sync::{
        Arc,
        mpsc::{self, SyncSender, TrySendError},
    },
    thread,
    time::Duration,
};

use super::{
    brain::Brain,
    command::{self, ManagerCommand},
    manager::{Interrupt, Manager},
    wire,
};

/// Commands that may wait while the engine thinks. The limit keeps a flood out of memory.
/// Yixin-Board sends nearly 500 for one `blockpath except`.
pub const QUEUE_LENGTH: usize = 2048;
/// How long the searches that were asked for may go on after the input has ended. A script that
/// sends everything at once still gets real answers, and a manager still sees a prompt exit.
const LAST_WORDS: Duration = Duration::from_millis(250);

/// Answers commands until `END` or the end of the input.
pub fn serve(input: impl Read + Send + 'static, mut output: impl Write) -> io::Result<()> {
    let (sender, commands) = mpsc::sync_channel(QUEUE_LENGTH);
    thread::Builder::new().spawn(move || listen(input, sender))?;
    let mut brain = Brain::default();
    for (command, interrupt) in commands {
        let mut outcome = Ok(());
        let hear = &mut |lines: Vec<String>| {
            let text: String = lines.into_iter().map(|line| line + "\n").collect();
            if let Err(error) = output.write_all(text.as_bytes()).and_then(|()| output.flush()) {
                outcome = Err(error);
                interrupt.stop();
            }
        };
        brain.answer(command, &mut Manager { interrupt: &interrupt, hear });
        outcome?;
    }
    Ok(())
}

/// Reads on its own thread, so that a stop is heard during a search. A stop ends the searches that
/// were asked for before it, and no later one.
fn listen(input: impl Read, sender: SyncSender<(ManagerCommand, Arc<Interrupt>)>) {
    let mut lines = wire::lines(BufReader::new(input));
    let (mut interrupt, mut is_yixin_board) = (Arc::<Interrupt>::default(), false);
    while let Some(command) = command::next(&mut lines) {
        match command {
            ManagerCommand::End => break,
            ManagerCommand::Stop => {
                mem::take(&mut interrupt).stop();
                continue;
            }
            ManagerCommand::ShowInfo => is_yixin_board = true,
            // Its New and its buttons for analysis send no stop.
            _ if is_yixin_board && command.asks_to_think() => mem::take(&mut interrupt).overtake(),
            _ => {}
        }
        if let Err(TrySendError::Full((command, _))) = sender.try_send((command, interrupt.clone()))
        {
            // To wait for the search would be to miss a stop.
            mem::take(&mut interrupt).stop();
            _ = sender.send((command, interrupt.clone()));
        }
    }
    drop(sender);
    thread::sleep(LAST_WORDS);
    interrupt.stop();
}
