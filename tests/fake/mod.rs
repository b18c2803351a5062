//! Small Gomocup engines that go wrong on purpose.

use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

/// A command for `engine` that never ends, in a process of its own.
pub const HANG: &str = "sleep 600 & echo $! >>pids; wait";

/// Writes an engine that runs these shell commands when asked for a move. It notes each of its
/// processes in the file `pids` beside it and its settings in `infos`, and has a space and a quote in its name.
pub fn engine(folder: &Path, on_move: &str) -> PathBuf {
    let path = folder.join("pbrain-fake $it's");
    let script = format!(
        "#!/bin/sh
echo $$ >>pids
while read -r line; do
  case $line in
    START*) printf 'MESSAGE <b>ready\\r\\nOK\\r\\n';;
    ABOUT) echo 'name=\"Fake\", version=\"1\"';;
    SWAP2BOARD) echo UNKNOWN;;
    BEGIN|DONE|TURN*) {on_move};;
    PLAY*) echo \"${{line#PLAY }}\";;
    INFO*) echo \"$line\" >>infos;;
    END) exit;;
  esac
done
"
    );
    fs::write(&path, script).unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// For each process that the folder's engine has had, whether it still runs.
pub fn processes(folder: &Path) -> Vec<bool> {
    let runs = |pid| {
        fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|state| !state.contains(") Z "))
    };
    fs::read_to_string(folder.join("pids")).unwrap_or_default().lines().map(runs).collect()
}
