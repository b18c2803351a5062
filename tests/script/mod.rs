//! Runs `wuzi-cli` as a script would.

use assert_cmd::{Command, cargo::cargo_bin_cmd};
use serde_json::Value;

pub fn cli(arguments: &[&str], input: &str) -> Command {
    let mut command = cargo_bin_cmd!("wuzi-cli");
    command.args(arguments).write_stdin(input);
    command
}

pub fn json_of(mut command: Command) -> Value {
    serde_json::from_slice(&command.arg("--json").assert().success().get_output().stdout).unwrap()
}

pub fn error_of(mut command: Command) -> String {
    let output = command.assert().failure().stdout("").get_output().clone();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!(error.lines().count(), 1, "{error}");
    error
}
