//! Another engine's process: its pipes, and its end.

use std::{
    io::{self, BufReader, Write},
    os::unix::process::CommandExt,
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    thread,
    time::{Duration, Instant},
};

use super::{
    offline,
    wire::{self, TooLong},
};

const EXIT_TIME: Duration = Duration::from_secs(1);
const QUEUE_LENGTH: usize = 64;
/// The Flatpak has the network for playing friends, and not for engines.
const FLATPAK_MARK: &str = "/.flatpak-info";

/// Dropping it ends the engine and whatever the engine has started.
pub struct Process {
    engine: Child,
    input: Sender<String>,
    lines: Receiver<Result<String, TooLong>>,
    _group: ProcessGroup,
}

impl Process {
    /// Runs the file itself, without a shell or arguments, in its own folder.
    pub fn launch(path: &Path) -> io::Result<Self> {
        // Absolute, or a bare file name would be looked for on the search path.
        let path = std::path::absolute(path)?;
        let group = ProcessGroup::new()?;
        let mut command = Command::new(&path);
        if Path::new(FLATPAK_MARK).exists() {
            offline::deny_sockets(&mut command)?;
        }
        let mut engine = command
            .current_dir(path.parent().unwrap_or(&path))
            .process_group(group.leader.id() as i32)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let mut stdin = engine.stdin.take().expect("the input is piped");
        let stdout = BufReader::new(engine.stdout.take().expect("the output is piped"));
        // Each pipe has a thread, so that an engine which neither reads nor writes blocks nobody.
        let (input, commands) = mpsc::channel::<String>();
        thread::spawn(move || {
            commands.iter().try_for_each(|text| stdin.write_all(text.as_bytes()))
        });
        let (sender, lines) = mpsc::sync_channel(QUEUE_LENGTH);
        thread::spawn(move || wire::lines(stdout).try_for_each(|line| sender.send(line)));
        Ok(Self { engine, input, lines, _group: group })
    }

    /// If the engine has gone, the next `receive` says so.
    pub fn send(&self, text: String) {
        self.input.send(text).ok();
    }

    pub fn receive(&mut self, wait: Duration) -> Result<Result<String, TooLong>, RecvTimeoutError> {
        let has_exited = matches!(self.engine.try_wait(), Ok(Some(_)));
        match self.lines.recv_timeout(wait) {
            // Something that it started may be holding the pipe open.
            Err(RecvTimeoutError::Timeout) if has_exited => Err(RecvTimeoutError::Disconnected),
            received => received,
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send("END\n".into());
        let deadline = Instant::now() + EXIT_TIME;
        // Its output closes when it exits.
        while let Some(left) = deadline.checked_duration_since(Instant::now())
            && self.lines.recv_timeout(left).is_ok()
        {}
        self.engine.kill().ok();
        self.engine.wait().ok();
    }
}

/// A process group whose leader kills every member once a pipe from this program closes. Unlike a
/// signal sent from here, that also happens when this program is itself killed.
struct ProcessGroup {
    leader: Child,
}

impl ProcessGroup {
    fn new() -> io::Result<Self> {
        let leader = Command::new("/bin/sh")
            .args(["-c", "read -r line; kill -s KILL 0"])
            .env_clear()
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Self { leader })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        self.leader.wait().ok();
    }
}
