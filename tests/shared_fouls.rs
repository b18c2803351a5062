//! The referee, through `wuzi-cli`, against positions whose fouls are known.

mod shared;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;

#[test]
#[ignore = "needs ../shared"]
fn the_referee_gives_every_answer_in_the_shared_fouls() {
    for row in shared::table("positions/fouls.tsv") {
        let mut show = cargo_bin_cmd!("wuzi-cli");
        show.args(["show", "-", "--rule", "renju", "--json"]).write_stdin(row["moves"].as_str());
        let shown: Value =
            serde_json::from_slice(&show.assert().success().get_output().stdout).unwrap();
        let expected: Value =
            row["forbidden"].split(' ').filter_map(|entry| entry.split_once(':')).collect();
        assert_eq!(shown["forbidden"], expected, "{row:?}");
    }
}
