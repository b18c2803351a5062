//! Computers in network namespaces of their own. None has a route to anything outside.

use std::{
    fs,
    io::{BufRead, BufReader},
    os::unix::fs::MetadataExt,
    process::{Child, Command, Stdio},
};

use crate::{desktop::Desktop, player::set_settings};

/// A process in a namespace, which lasts as long as it does.
pub struct Node(Child);

/// Its own node is the switch, or the far place where a relay stands.
pub struct Network {
    centre: Node,
}

pub struct Computer {
    pub desktop: Desktop,
    node: Node,
}

const HOLD: [&str; 3] = ["sh", "-c", "echo; exec cat"];
/// These ranges are set aside for examples.
const LOCAL: &str = "192.0.2";
const FAR: &str = "198.51.100.1";

impl Node {
    /// Returns with the first line that it prints.
    fn start(words: &[String], more: &[&str]) -> (Self, String) {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).args(more).stdin(Stdio::piped()).stdout(Stdio::piped());
        let (mut node, mut line) = (Self(command.spawn().unwrap()), String::new());
        BufReader::new(node.0.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert!(line.ends_with('\n'), "{words:?} {more:?} did not start");
        (node, line.trim().to_owned())
    }

    fn doorway(&self) -> Vec<String> {
        let words = format!("nsenter --target {} --user --net --preserve-credentials", self.0.id());
        words.split(' ').map(String::from).collect()
    }

    fn command(&self) -> Command {
        let doorway = self.doorway();
        let mut command = Command::new(&doorway[0]);
        command.args(&doorway[1..]);
        command
    }

    /// Runs `ip` with each line, and says whether all worked.
    fn try_ip(&self, lines: &str) -> bool {
        let script = r#"echo "$0" | PATH=$PATH:/usr/sbin ip -batch -"#;
        self.command().args(["sh", "-c", script, lines]).output().unwrap().status.success()
    }

    fn ip(&self, lines: &str) {
        assert!(self.try_ip(lines), "{lines}");
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

impl Network {
    pub fn new() -> Self {
        let (centre, _) =
            Node::start(&["unshare", "--map-root-user", "--net"].map(String::from), &HOLD);
        centre.ip(&format!(
            "link set lo up\naddress add {FAR}/32 dev lo\nlink add switch type bridge\nlink set switch up"
        ));
        Self { centre }
    }

    /// On the switch, and with no relay.
    pub fn local(&self, number: u8, settings: &str) -> Computer {
        let computer = self.plug_in(number, &format!("relay='none'\n{settings}"));
        self.centre.ip(&format!("link set port{number} master switch"));
        computer.move_to(number);
        computer
    }

    /// It can reach the centre, and nothing else.
    #[cfg(feature = "test-peers")]
    pub fn remote(&self, number: u8, settings: &str) -> Computer {
        let (computer, own) = (self.plug_in(number, settings), format!("203.0.113.{number}"));
        self.centre.ip(&format!("route add {own} dev port{number}"));
        computer.node.ip(&format!("address add {own}/32 dev wire\nroute add {FAR} dev wire"));
        computer
    }

    /// With its URL.
    #[cfg(feature = "test-peers")]
    pub fn relay(&self) -> (Node, String) {
        let (relay, port) =
            Node::start(&self.centre.doorway(), &[env!("CARGO_BIN_EXE_test-relay")]);
        (relay, format!("http://{FAR}:{port}"))
    }

    /// The computer does not notice.
    pub fn set_plugged(&self, number: u8, is_plugged: bool) {
        let place = if is_plugged { "master switch" } else { "nomaster" };
        self.centre.ip(&format!("link set port{number} {place}"));
    }

    fn plug_in(&self, number: u8, settings: &str) -> Computer {
        let (node, _) =
            Node::start(&self.centre.doorway(), &[&["unshare", "--net"], &HOLD[..]].concat());
        self.centre.ip(&format!(
            "link add port{number} type veth peer name wire netns {}\nlink set port{number} up",
            node.0.id()
        ));
        node.ip("link set lo up\nlink set wire up");
        let mut desktop = Desktop::new();
        // The session bus admits only the user that it belongs to.
        let home = fs::metadata(desktop.path("")).unwrap();
        let as_owner = format!("unshare --map-user={} --map-group={}", home.uid(), home.gid());
        desktop.doorway =
            [node.doorway(), as_owner.split(' ').map(String::from).collect()].concat();
        set_settings(&desktop, &format!("window-width=760\nwindow-height=560\n{settings}"));
        Computer { desktop, node }
    }
}

impl Computer {
    /// Takes another address on the switch.
    pub fn move_to(&self, number: u8) {
        self.node.ip(&format!(
            "address flush dev wire scope global\naddress add {LOCAL}.{number}/24 dev wire\n\
             route replace 224.0.0.0/4 dev wire"
        ));
    }

    /// Runs a program of the tests on it, and returns what that prints.
    #[cfg(feature = "test-peers")]
    pub fn run(&self, words: &[&str]) -> String {
        let output = self.node.command().args(words).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn has_route_to(&self, address: &str) -> bool {
        self.node.try_ip(&format!("route get {address}"))
    }
}
