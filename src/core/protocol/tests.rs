use std::{collections::HashSet, io::Cursor, time::Duration};

use rand::{SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{settings::Settings, wire::TooLong, *};

/// Every line that is said to commands parted by `;`.
pub fn all_lines(script: &str) -> Vec<String> {
    let input = format!("INFO max_node 200\n{}", script.replace(';', "\r\n"));
    let mut output = Vec::new();
    serve(Cursor::new(input), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

/// The same without remarks.
pub fn replies(script: &str) -> Vec<String> {
    all_lines(script).into_iter().filter(|line| !line.starts_with("MESSAGE")).collect()
}

pub fn first_words(script: &str) -> Vec<String> {
    let kind = |reply: &String| match wire::numbers::<2>(reply) {
        Some(_) => "x,y".to_owned(),
        None => wire::split_word(reply).0,
    };
    replies(script).iter().map(kind).collect()
}

/// The engine's stones at 0,0 1,0 2,0 3,0 and 5,0: 4,0 makes six. The opponent needs 4,9.
const SIX_OR_BLOCK: &str = "BOARD;0,0,1;0,9,2;1,0,1;1,9,2;2,0,1;2,9,2;3,0,1;3,9,2;5,0,1;9,5,2;DONE";
/// 9,7 is a double three for the side that began.
const DOUBLE_THREE: &str = "7,7,1;0,14,2;8,7,1;2,14,2;9,6,1;4,14,2;9,5,1;6,14,2";

#[test]
fn the_rule_decides_whether_six_wins_and_outlives_a_restart() {
    for (rule, reply) in [(0, "4,0"), (1, "4,9"), (2, "4,9"), (4, "4,9")] {
        let script = format!("INFO rule {rule};START 15;RESTART;{SIX_OR_BLOCK}");
        assert_eq!(replies(&script), ["OK", "OK", reply]);
    }
}

#[test]
fn an_unsupported_rule_is_reported_at_each_move_request_until_it_changes() {
    let script = "START 15;INFO rule 8;BEGIN;TURN 1,1;INFO rule 9;TURN 1,1";
    assert_eq!(first_words(script), ["OK", "ERROR", "ERROR", "x,y"]);
}

#[test]
fn case_blank_lines_and_unknown_keys_do_not_matter() {
    assert_eq!(replies("info colour red;; start 20 20 ;;board;done;end;BEGIN"), ["OK", "10,9"]);
}

#[test]
fn a_bad_command_gets_one_error_and_leaves_the_board_as_it_was() {
    let bad = [
        "START 4",
        "START 23",
        "START x",
        "RECTSTART 15,16",
        "BEGIN",
        "TURN 7,7",
        "TURN 15,0",
        "TURN 0,-2147483648",
        "TURN 1",
        "TAKEBACK 0,0",
        "BOARD;1,1,1;1,1,2;DONE",
        "BOARD;1,1,3;DONE",
        "SWAP2BOARD;1,1;DONE",
        "SWAP2BOARD;1,1;2,2;1,1;DONE",
        "SWAP2BOARD;1,1;2,2;15,1;DONE",
        "BOARD;what;1,1,1;DONE",
        "BOARD;0,0,2;1,0,2;2,0,2;3,0,2;4,0,2;DONE",
        "INFO timeout_turn soon;TURN 1,1",
        "YXNBEST many",
        "YXBLOCK;1;DONE",
        "YXSWAP2STEP2",
        "YXSOOSORVSTEP1",
        "INFO rule 4;YXSOOSORVSTEP2;7,7;DONE",
        "INFO rule 4;YXSOOSORVSTEP4 9;7,7;7,6;7,5;8,8;DONE",
        "INFO rule 4;YXSOOSORVSTEP5;7,7;7,6;7,5;8,8;DONE",
        "INFO rule 4;YXSOOSORVSTEP6;7,7;7,6;7,5;8,8;DONE",
        "INFO rule 4;YXSOOSORVSTEP6;7,7;7,6;7,5;8,8;7,7;DONE",
    ];
    for command in bad {
        let words = first_words(&format!("START 15;BEGIN;{command};TAKEBACK 7,7;BEGIN"));
        assert_eq!(words, ["OK", "x,y", "ERROR", "OK", "x,y"], "{command}");
    }
}

#[test]
fn nothing_is_played_before_start() {
    assert_eq!(first_words("BEGIN;TURN 1,1;RESTART;YXSHOWFORBID"), ["ERROR"; 4]);
}

#[test]
fn an_unknown_command_is_named_as_such_and_does_no_harm() {
    assert_eq!(first_words("HELLO;START 15"), ["UNKNOWN", "OK"]);
}

fn swap2(stones: &str) -> String {
    replies(&format!("INFO timeout_turn 200;START 15;SWAP2BOARD;{stones};DONE")).remove(1)
}

#[test]
fn swap2_opens_with_three_different_stones() {
    let reply = swap2("");
    let stones: HashSet<_> = reply.split(' ').map(|at| wire::numbers::<2>(at).unwrap()).collect();
    assert_eq!(stones.len(), 3, "{reply}");
}

#[test]
fn swap2_takes_black_or_moves_as_white_whichever_is_better() {
    for black_leads in ["7,7;0,0;8,7", "7,7;0,0;8,7;14,0;8,8"] {
        assert_eq!(swap2(black_leads), "SWAP");
    }
    for white_leads in ["0,0;7,7;14,14", "0,0;7,7;14,14;8,7;0,14"] {
        assert!(wire::numbers::<2>(&swap2(white_leads)).is_some());
    }
}

#[test]
fn forbidden_points_are_listed_on_blacks_turn_in_renju_only() {
    let forbid = |rule, more| {
        replies(&format!(
            "START 15;INFO rule {rule};YXBOARD;{DOUBLE_THREE};{more}DONE;YXSHOWFORBID"
        ))
    };
    assert_eq!(forbid(2, ""), ["OK", "FORBID 0907."]);
    assert_eq!(forbid(2, "14,0,1;"), ["OK", "FORBID ."]);
    assert_eq!(forbid(0, ""), ["OK", "FORBID ."]);
}

#[test]
fn the_engine_takes_its_colour_from_the_number_of_stones() {
    // Enough nodes to tell the quickest win from the others.
    let start = "START 15;INFO rule 4;INFO max_node 20000";
    let reply = |more| replies(&format!("{start};BOARD;{more}{DOUBLE_THREE};DONE"));
    assert_ne!(reply("")[1], "9,7");
    assert_eq!(reply("14,0,2;")[1], "9,7");
}

#[test]
fn a_stop_ends_a_search_that_has_no_other_end_and_is_silent_when_idle() {
    let script = "INFO max_node -1;INFO timeout_turn 99999999;START 15;YXSTOP;TURN 7,7;YXSTOP";
    assert_eq!(first_words(script), ["OK", "x,y"]);
}

#[test]
fn random_commands_never_crash_it() {
    let commands = "START 5|RESTART|BEGIN|TURN|PLAY|TAKEBACK|BOARD|YXBOARD|DONE|YXSHOWFORBID";
    let settings = "INFO rule|INFO max_depth|INFO hash_size|INFO time_left|INFO thread_num";
    let yixin = "YXNBEST|YXSEARCHDEFEND|YXBALANCEONE|YXBALANCETWO|YXBLOCK|YXBLOCKRESET";
    let values = "0,0|1,2|4,4|2,2,1|3,1,2|4|-1|五|99999999999999999999";
    let words = [commands, settings, yixin, values].into_iter().flat_map(|list| list.split('|'));
    let words: Vec<_> = words.chain([";"; 12]).collect();
    let rng = &mut StdRng::seed_from_u64(0);
    let noise: Vec<_> = (0..30_000).map(|_| *words.choose(rng).unwrap()).collect();
    let replies = replies(&format!("{};DONE;START 15", noise.join(" ")));
    assert_eq!(replies.last().unwrap(), "OK");
}

#[test]
fn lines_end_in_any_way_and_a_long_one_is_refused_alone() {
    let longest = "x".repeat(wire::MAX_LINE_BYTES);
    let input = format!("a\rb\r\n\n{longest}\n{longest}y\n{longest}yz\nc");
    let lines: Vec<_> = wire::lines(input.as_bytes()).collect();
    let line = |text: &str| Ok(text.to_owned());
    assert_eq!(
        lines,
        [line("a"), line("b"), line(&longest), Err(TooLong), Err(TooLong), line("c")]
    );
}

fn settings(values: &[(&str, &str)]) -> Settings {
    let mut settings = Settings::default();
    values.iter().for_each(|(key, value)| settings.set(key, value));
    settings
}

fn planned_millis(settings: &mut Settings) -> u128 {
    settings.plan().unwrap().0.time.unwrap().as_millis()
}

#[test]
fn a_move_is_planned_within_the_turn_and_the_game() {
    let planned =
        |turn, left| planned_millis(&mut settings(&[("timeout_turn", turn), ("time_left", left)]));
    assert!((80..100).contains(&planned("100", "2147483647")));
    assert!((1..100).contains(&planned("5000", "400")));
    assert_eq!([planned("0", "9000"), planned("5000", "-20")], [0, 0]);
}

#[test]
fn the_game_clock_runs_down_even_if_it_is_never_told_and_is_wound_up_for_a_new_game() {
    let mut settings = settings(&[("timeout_match", "2000")]);
    let at_first = planned_millis(&mut settings);
    let mut total = 0;
    for _ in 0..240 {
        let millis = planned_millis(&mut settings);
        settings.spend(Duration::from_millis(millis as u64));
        total += millis;
    }
    assert!((1000..2000).contains(&total));
    settings.start_game();
    assert_eq!(planned_millis(&mut settings), at_first);
}

#[test]
fn yixin_boards_unlimited_time_is_unlimited_for_it_alone() {
    let mut settings = settings(&[("timeout_turn", "2000000"), ("timeout_match", "100000000")]);
    assert!(settings.plan().unwrap().0.time.is_some());
    settings.is_for_yixin_board = true;
    assert_eq!(settings.plan().unwrap().0.time, None);
}

#[test]
fn the_table_stays_within_the_memory_limit() {
    let plan = |memory| settings(&[("hash_size", "900000"), ("max_memory", memory)]).plan();
    assert_eq!(plan("0").unwrap().1, 900_000 << 10);
    assert!((10_000_000..25_000_000).contains(&plan("30000000").unwrap().1));
    assert!(plan("1000").is_err());
}

#[test]
fn the_network_is_left_out_where_memory_is_short() {
    let [least, enough] = ["8388608", "16777216"].map(|it| settings(&[("max_memory", it)]));
    assert_eq!([least.has_network(), enough.has_network()], [false, true]);
    assert_eq!([least, enough].map(|mut it| it.plan().unwrap().1), [0, 4 << 20]);
}
