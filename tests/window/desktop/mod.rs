//! A private desktop for one test: an X server, a window manager, a session bus and a home folder.

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::PathBuf,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use gio::{Cancellable, DBusConnection, DBusConnectionFlags};
use tempfile::TempDir;

use crate::{player::PROGRAM, toolkit};

pub const PATIENCE: Duration = Duration::from_secs(30);
const PARTING_TIME: Duration = Duration::from_secs(3);
const CONFIGURATION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/desktop");

/// Polls until `look` finds something. The deadline only keeps a broken test from hanging.
#[track_caller]
pub fn wait_for<T>(what: &str, look: impl FnMut() -> Option<T>) -> T {
    let Some(found) = poll(PATIENCE, look) else { panic!("gave up waiting for {what}") };
    found
}

/// Polls for the result of a step that can be tried again.
pub fn briefly<T>(look: impl FnMut() -> Option<T>) -> Option<T> {
    poll(PATIENCE / 6, look)
}

fn poll<T>(patience: Duration, mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    loop {
        let found = look();
        if found.is_some() || started.elapsed() > patience {
            return found;
        }
        thread::sleep(Duration::from_millis(25));
    }
}

pub fn connect(address: &str) -> DBusConnection {
    let flags =
        DBusConnectionFlags::AUTHENTICATION_CLIENT | DBusConnectionFlags::MESSAGE_BUS_CONNECTION;
    DBusConnection::for_address_sync(address, flags, None, Cancellable::NONE).unwrap()
}

pub struct Desktop {
    home: TempDir,
    environment: Vec<(&'static str, String)>,
    services: Vec<Child>,
    /// What puts Wuzi into its network, which at first is an empty one.
    pub doorway: Vec<String>,
    pub display: String,
    pub bus_address: String,
}

impl Desktop {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let folder = home.path().display().to_string();
        let environment = vec![
            ("PATH", std::env::var("PATH").unwrap()),
            ("HOME", folder.clone()),
            ("XDG_RUNTIME_DIR", folder),
            ("LANG", "C.UTF-8".into()),
            ("RUST_BACKTRACE", "1".into()),
            ("GDK_BACKEND", "x11".into()),
            ("GSK_RENDERER", "cairo".into()),
            ("GSETTINGS_BACKEND", "keyfile".into()),
            ("GIO_USE_VFS", "local".into()),
            ("ADW_DISABLE_PORTAL", "1".into()),
        ];
        let mut desktop = Self {
            home,
            environment,
            services: Vec::new(),
            doorway: ["unshare", "--map-current-user", "--net"].map(String::from).into(),
            display: String::new(),
            bus_address: String::new(),
        };

        let display =
            desktop.serve("Xvfb", &["-displayfd", "1", "-noreset", "-screen", "0", "1600x1800x24"]);
        desktop.display = format!(":{display}");
        desktop.set("DISPLAY", &desktop.display.clone());
        let bus = format!("--config-file={CONFIGURATION}/session-bus.conf");
        desktop.bus_address = desktop.serve("dbus-daemon", &[&bus, "--nofork", "--print-address"]);
        desktop.set("DBUS_SESSION_BUS_ADDRESS", &desktop.bus_address.clone());
        let bindings = format!("{CONFIGURATION}/openbox.xml");
        desktop.serve("openbox", &["--config-file", &bindings, "--startup", "echo ready"]);
        if let Some(prefix) = toolkit::prefix() {
            desktop.set("LD_LIBRARY_PATH", &format!("{}/lib", prefix.display()));
            desktop.set("XDG_DATA_DIRS", &format!("{}/share:/usr/share", prefix.display()));
        }
        desktop
    }

    pub fn set(&mut self, variable: &'static str, value: &str) {
        self.environment.push((variable, value.to_owned()));
    }

    pub fn path(&self, in_home: &str) -> PathBuf {
        self.home.path().join(in_home)
    }

    pub fn write(&self, in_home: &str, contents: &str) {
        let path = self.path(in_home);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn read(&self, in_home: &str) -> String {
        fs::read_to_string(self.path(in_home)).unwrap_or_default()
    }

    pub fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let doorway = self.doorway.iter().map(String::as_str).filter(|_| program == PROGRAM);
        let words: Vec<_> = doorway.chain([program]).collect();
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .args(arguments)
            .env_clear()
            .envs(self.environment.clone())
            .current_dir(&self.home);
        command
    }

    pub fn xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = self.command("xdotool", arguments).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Starts a service and returns the line that it prints when it is ready.
    fn serve(&mut self, program: &str, arguments: &[&str]) -> String {
        let log = File::create(self.path(&format!("{program}.log"))).unwrap();
        let started = self.command(program, arguments).stdout(Stdio::piped()).stderr(log).spawn();
        self.services
            .push(started.unwrap_or_else(|error| panic!("{program}: {error}; run build-aux/test")));
        let mut line = String::new();
        BufReader::new(self.services.last_mut().unwrap().stdout.as_mut().unwrap())
            .read_line(&mut line)
            .unwrap();
        line.trim().to_owned()
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        for service in self.services.iter_mut().rev() {
            // A plain kill lets the X server remove its socket.
            Command::new("kill").arg(service.id().to_string()).status().ok();
            // But a service can miss it, and must not hold the tests up for ever.
            let asked = Instant::now();
            while matches!(service.try_wait(), Ok(None)) && asked.elapsed() < PARTING_TIME {
                thread::sleep(Duration::from_millis(5));
            }
            service.kill().ok();
            service.wait().ok();
        }
    }
}
