//! Where the monkey's Wuzi runs: no network, nothing writable but its home, and no program to be
//! found but the test's engine.

use std::{
    env::consts::ARCH,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;

use crate::{
    desktop::{Desktop, connect},
    fake,
    player::{PROGRAM, Wuzi},
    toolkit,
};

const WUZI: &str = "/app/wuzi";

/// Plays along the rows from a corner, and so forfeits sooner or later.
const ON_MOVE: &str = "n=$((n + 1)); echo $((n % 5)),$((n / 5))";

/// What GTK needs, on whichever systems have it. Wuzi needs the shell to run any engine.
const SYSTEM: &[&str] = &[
    "/bin/sh",
    "/etc/fonts",
    "/etc/ld.so.cache",
    "/etc/machine-id",
    "/etc/passwd",
    "/lib/ld-linux-aarch64.so.1",
    "/lib64/ld-linux-x86-64.so.2",
    "/usr/lib/locale",
    "/usr/share/X11",
    "/usr/share/fontconfig",
    "/usr/share/fonts",
    "/usr/share/glib-2.0",
    "/usr/share/icons",
    "/usr/share/mime",
    "/var/cache/fontconfig",
];

pub struct Sandbox<'a> {
    desktop: &'a Desktop,
    /// Holds a copy of the program, which no rebuild disturbs during a long run.
    pinned: TempDir,
    pub engine: PathBuf,
}

impl<'a> Sandbox<'a> {
    pub fn new(desktop: &'a Desktop) -> Self {
        let pinned = tempfile::tempdir().unwrap();
        // Another process copies it. Were this one to, a child that another test forks meanwhile
        // would hold it open for writing, and it could not be run.
        let copied = Command::new("cp").arg(PROGRAM).arg(pinned.path().join("wuzi")).status();
        assert!(copied.unwrap().success());
        Self { desktop, pinned, engine: fake::engine(&desktop.path(""), ON_MOVE) }
    }

    pub fn wuzi(&self, arguments: &[&str]) -> Command {
        let mut command = self.command(WUZI);
        command.args(arguments);
        command
    }

    /// The process of the program that the process of `Self::wuzi` has started.
    pub fn process_within(bubblewrap: u32) -> u32 {
        let child = |parent: u32| -> u32 {
            let children = fs::read_to_string(format!("/proc/{parent}/task/{parent}/children"));
            children.unwrap().split(' ').next().unwrap().parse().unwrap()
        };
        // Bubblewrap puts an init process between the two.
        child(child(bubblewrap))
    }

    fn command(&self, program: &str) -> Command {
        let mut command = self.desktop.command("bwrap", &["--die-with-parent", "--new-session"]);
        // IPC stays shared, as in the Flatpak, because X11 draws through shared memory.
        command.args(["--unshare-user", "--unshare-net", "--unshare-pid", "--cap-drop", "ALL"]);

        let mut mounts: Vec<_> =
            self.read_only().into_iter().map(|path| ("--ro-bind", path.clone(), path)).collect();
        mounts.push(("--ro-bind", self.pinned.path().join("wuzi"), WUZI.into()));
        mounts.push(("--dev-bind", "/dev/null".into(), "/dev/null".into()));
        for (how, outside, inside) in &mounts {
            command.arg(how).args([outside, inside]);
        }
        // All of /proc would lead to other programs. A backtrace needs the first of these links,
        // and the file chooser a list of mounts.
        command.args(["--symlink", WUZI, "/proc/self/exe"]);
        command.args(["--symlink", "/dev/null", "/proc/mounts"]);

        let home = self.desktop.path("");
        command.arg("--bind").args([&home, &home]);
        command.arg("--ro-bind").args([&self.engine, &self.engine]);

        // The loader, the shell and Wuzi itself must be executable. So every mount but the home is
        // in a folder that can be passed through but not listed, where no file chooser finds it.
        let folders = mounts.iter().map(|(.., inside)| inside.parent().unwrap());
        for folder in folders.chain([Path::new("/proc")]) {
            command.args(["--chmod", "0111"]).arg(folder);
        }
        command.args(["--remount-ro", "/", program]);
        command
    }

    fn read_only(&self) -> Vec<PathBuf> {
        let libraries = ["/lib", "/usr/lib"].map(|folder| format!("{folder}/{ARCH}-linux-gnu"));
        let display = self.desktop.display.replace(':', "/tmp/.X11-unix/X");
        let system = SYSTEM.iter().map(|&path| path.to_owned()).chain(libraries).chain([display]);
        let toolkit = toolkit::prefix()
            .into_iter()
            .flat_map(|prefix| ["etc", "fonts", "lib", "share"].map(|part| prefix.join(part)));
        system.map(PathBuf::from).chain(toolkit).filter(|path| path.exists()).collect()
    }

    /// What a script prints in the sandbox. It has only the shell's own commands.
    fn shell(&self, script: &str) -> String {
        let output = self.command("/bin/sh").args(["-c", script]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    /// Every path that a file chooser could browse to, and that passes this shell test.
    fn browse(&self, test: &str) -> Vec<PathBuf> {
        let script = format!(
            r#"walk() {{
                 for path in "$1"/* "$1"/.[!.]*; do
                   if {test}; then echo "$path"; fi
                   if [ -d "$path" ]; then walk "$path"; fi
                 done
               }}
               walk ''"#
        );
        self.shell(&script).lines().map(PathBuf::from).collect()
    }
}

#[test]
fn the_only_program_to_be_found_is_the_tests_engine() {
    let desktop = Desktop::new();
    let sandbox = Sandbox::new(&desktop);
    assert_eq!(sandbox.browse(r#"[ -f "$path" ] && [ -x "$path" ]"#), [sandbox.engine.as_path()]);
    assert_eq!(
        sandbox.shell("[ -e /usr/bin ] || [ -e /usr/share/applications ] || echo no"),
        "no\n"
    );
}

#[test]
fn nothing_is_writable_but_the_home() {
    let desktop = Desktop::new();
    let sandbox = Sandbox::new(&desktop);
    let (writable, home) = (sandbox.browse(r#"[ -w "$path" ]"#), desktop.path(""));
    assert!(writable.contains(&home) && !writable.contains(&sandbox.engine));
    assert!(writable.iter().all(|path| path.starts_with(&home)), "{writable:?}");

    let unlisted =
        sandbox.read_only().into_iter().filter(|path| !path.starts_with("/tmp/.X11-unix"));
    for path in unlisted.chain(["/".into(), WUZI.into()]) {
        assert_eq!(sandbox.shell(&format!("[ -w {path:?} ] || echo no")), "no\n", "{path:?}");
    }
}

#[test]
fn neither_the_network_nor_the_session_bus_leads_outside() {
    let desktop = Desktop::new();
    let sandbox = Sandbox::new(&desktop);
    let wuzi = Wuzi::spawn(&desktop, sandbox.wuzi(&[]));
    wuzi.await_window("New Game");
    let process = Sandbox::process_within(wuzi.process_id());
    let devices = fs::read_to_string(format!("/proc/{process}/net/dev")).unwrap();
    let devices: Vec<_> = devices.lines().filter_map(|line| line.split_once(':')).collect();
    assert_eq!(devices.iter().map(|(name, _)| name.trim()).collect::<Vec<_>>(), ["lo"]);

    let (bus, none) = ("org.freedesktop.DBus", gio::Cancellable::NONE);
    let flags = gio::DBusCallFlags::NONE;
    let services = connect(&desktop.bus_address).call_sync(
        Some(bus),
        "/",
        bus,
        "ListActivatableNames",
        None,
        None,
        flags,
        -1,
        none,
    );
    let services: Vec<String> = services.unwrap().child_value(0).get().unwrap();
    assert_eq!(services, [bus, "org.a11y.Bus"]);
}
