//! Yixin's commands, as Yixin-Board sends them.

use std::{
    collections::HashSet,
    io::{self, BufRead, BufReader, PipeWriter, Write},
    sync::mpsc::{self, Receiver},
    thread,
    time::Duration,
};

use super::{
    Report, serve,
    serve::QUEUE_LENGTH,
    tests::{all_lines, first_words, replies},
    wire::{numbers, point_at, points_text},
};
use crate::{
    game::NamedOpening,
    rules::{Position, Rule},
    testing::size,
};

/// The engine has a four, and wins at 4,0 alone.
const FOUR: &str = "0,0,1;0,9,2;1,0,1;1,9,2;2,0,1;2,9,2;3,0,1;9,5,2";
/// The engine must stop a three at 6,7, 8,7 or 11,7.
const THREE: &str = "7,7,2;8,6,1;9,7,2;7,6,1;10,7,2";
const QUIET: &str = "7,7,2;7,6,1;9,5,2";
const ENDLESS: &str = "INFO max_node -1;INFO timeout_turn 99999999;INFO hash_size 1024";

/// An engine whose input stays open, so that nothing but a command ends a search.
struct Conversation {
    input: PipeWriter,
    output: Receiver<String>,
}

impl Conversation {
    fn new() -> Self {
        let ((commands, input), (answers, sink)) = (io::pipe().unwrap(), io::pipe().unwrap());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || serve(commands, sink));
        thread::spawn(move || {
            BufReader::new(answers).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { input, output }
    }

    /// The lines that are said up to the end of the script, which has to come by itself.
    fn ask(&mut self, script: &str) -> Vec<String> {
        let (mut input, script) = (self.input.try_clone().unwrap(), script.replace(';', "\n"));
        thread::spawn(move || writeln!(input, "{script}\nABOUT"));
        let next = || self.output.recv_timeout(Duration::from_secs(120)).expect("it hangs");
        std::iter::repeat_with(next).take_while(|line| !line.starts_with("name=")).collect()
    }
}

fn ask(script: &str) -> Vec<String> {
    Conversation::new()
        .ask(&format!("INFO max_node 5000;INFO timeout_turn 99999999;START 15;{script}"))
}

fn moves(lines: &[String]) -> Vec<&str> {
    lines.iter().map(String::as_str).filter(|line| numbers::<2>(line).is_some()).collect()
}

fn after<'a>(lines: &'a [String], prefix: &str) -> Vec<&'a str> {
    lines.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

fn report(lines: &[String]) -> Report {
    Report::of(&after(lines, "INFO ").into_iter().map(Into::into).collect::<Vec<_>>(), size(15))
}

#[test]
fn a_stop_is_heard_behind_a_query_of_many_stones_and_behind_any_number_of_commands() {
    let stones: String = (0..70).map(|n| format!("{},{};", n % 15, n / 15)).collect();
    let query = format!("yxquerydatabaseallt;{stones}done;");
    for waiting in [query, "yxblock;0,0;done;".repeat(2 * QUEUE_LENGTH)] {
        let lines = ask(&format!("{ENDLESS};board;{QUIET};done;{waiting}yxstop"));
        assert_eq!((moves(&lines).len(), after(&lines, "UNKNOWN").len()), (1, 0));
    }
}

#[test]
fn a_stop_gets_an_answer_from_each_kind_of_search() {
    for (search, stones) in
        [("yxnbest 3", 1), ("yxsearchdefend", 1), ("yxbalanceone 0", 1), ("yxbalancetwo 0", 2)]
    {
        let lines = ask(&format!("{ENDLESS};yxboard;{QUIET};done;{search};yxstop"));
        let points = lines.last().unwrap().split(' ').map(|at| numbers::<2>(at).unwrap());
        assert_eq!(points.collect::<HashSet<_>>().len(), stones, "{search}");
    }
}

#[test]
fn a_new_request_of_yixin_board_ends_the_search_whose_move_comes_only_if_the_stones_differ() {
    let lines = |stones| {
        let next = format!("start 15;yxboard;{stones};done;INFO max_node 200;yxnbest 2");
        ask(&format!("yxshowinfo;{ENDLESS};board;{QUIET};done;{next}"))
    };
    assert_eq!(moves(&lines(QUIET)).len(), 1);
    assert_eq!(moves(&lines(FOUR))[1..], ["4,0"]);
}

#[test]
fn several_lines_are_reported_at_each_depth_and_the_first_is_played() {
    let lines = ask(&format!("INFO show_detail 2;yxboard;{QUIET};done;yxnbest 3"));
    let found = report(&lines).lines;
    assert_eq!(found.values().map(|line| line.points[0]).collect::<HashSet<_>>().len(), 3);
    assert!(found.values().is_sorted_by(|a, b| a.chance.unwrap() >= b.chance.unwrap()));
    assert_eq!(moves(&lines), [points_text(size(15), &found[&0].points[..1])]);
    assert_eq!(after(&lines, "INFO DEPTH ")[..6], ["1", "1", "1", "2", "2", "2"]);
    assert_eq!(after(&lines, "MESSAGE ").len(), 3);
}

#[test]
fn live_output_comes_only_when_it_is_asked_for_and_says_nothing_twice() {
    let lines = |detail| ask(&format!("{detail};INFO max_depth 3;board;{QUIET};done"));
    assert_eq!(lines("").len(), ["OK", "MESSAGE", "x,y"].len());
    let live = lines("INFO show_detail 1");
    assert_eq!(after(&live, "MESSAGE depth ").len(), 3);
    assert_eq!(after(&live, "MESSAGE REALTIME BEST ").last(), moves(&live).last());
    assert!(after(&live, "INFO").is_empty());
}

#[test]
fn the_defences_give_each_move_a_verdict() {
    let lines = ask(&format!("INFO show_detail 3;yxboard;{THREE};done;yxsearchdefend"));
    let found = report(&lines).lines;
    let holding = found.values().filter(|line| line.win_in.is_none()).map(|line| line.points[0]);
    let blocks = [[6, 7], [8, 7], [11, 7]].map(|at| point_at(size(15), at).unwrap());
    assert_eq!((found.len(), holding.collect::<HashSet<_>>()), (220, blocks.into()));
    assert_eq!(found[&219].win_in, Some(-4));
    let lost = after(&lines, "MESSAGE REALTIME LOSE ");
    assert!(lost.contains(&"0,0") && !lost.contains(&"8,7"));
}

#[test]
fn a_balance_aims_at_the_score_that_is_given() {
    for search in ["yxbalanceone", "yxbalancetwo"] {
        for goal in [-300, 0] {
            let script = "INFO show_detail 2;INFO max_node 60000;yxboard;7,7,1;7,6,2;done";
            let lines = ask(&format!("{script};{search} {goal}"));
            let score: i32 = after(&lines, "INFO EVAL ").last().unwrap().parse().unwrap();
            assert!(score.abs_diff(goal) < 100, "{search} {goal}: {score}");
        }
    }
}

#[test]
fn after_a_pair_the_turn_is_that_of_the_side_that_began_it() {
    let mut engine = Conversation::new();
    engine.ask("INFO max_node 200;START 15;INFO rule 4;yxboard;7,7,1;7,6,2;done;yxbalancetwo");
    // As White the engine may make six, which Black may not.
    let own = "PLAY 0,0;PLAY 1,0;PLAY 2,0;PLAY 3,0;PLAY 5,0";
    let lines = engine.ask(&format!("{own};TURN 14,14"));
    assert_eq!(moves(&lines).last(), Some(&"4,0"));
}

fn wins_after(blocks: &str) -> bool {
    replies(&format!("START 15;{blocks};start 15;board;{FOUR};done")).last().unwrap() == "4,0"
}

#[test]
fn a_blocked_point_is_not_played_until_it_is_freed() {
    let block = "yxblock;21,21;4,0;done";
    assert!(!wins_after(block) && !wins_after(&format!("{block};yxblockundo;5,0;done")));
    assert!(wins_after(&format!("{block};yxblockundo;4,0;done")));
    assert!(wins_after(&format!("{block};yxblockreset")));
    assert_ne!(replies("START 15;yxblock;7,7;done;BEGIN")[1], "7,7");
}

#[test]
fn a_blocked_path_bars_its_last_move_after_the_others_only() {
    let path = "0,0;0,9;1,0;1,9;2,0;2,9;3,0;9,5;4,0;done";
    assert!(!wins_after(&format!("yxblockpath;{path}")));
    assert!(wins_after("yxblockpath;0,0;0,9;4,0;done"));
    assert!(wins_after(&format!("yxblockpath;{path};yxblockpathundo;{path}")));
    assert!(wins_after(&format!("yxblockpath;{path};yxblockpathreset")));
}

#[test]
fn blocking_every_move_is_an_error() {
    let all: String = (0..25).map(|n| format!("{},{};", n % 5, n / 5)).collect();
    assert_eq!(first_words(&format!("START 5;yxblock;{all}done;BEGIN")), ["OK", "ERROR"]);
}

#[test]
fn points_are_named_as_the_manager_shows_them() {
    for (greeting, name) in [("", "e15"), ("yxshowinfo", "a11")] {
        let lines = all_lines(&format!("{greeting};START 15;board;{FOUR};done"));
        let [.., words, reply] = &lines[..] else { panic!("{lines:?}") };
        assert!(words.ends_with(&format!("win in 1: {name}")) && reply == "4,0", "{lines:?}");
    }
}

#[test]
fn for_yixin_board_the_table_outlives_a_start_until_it_is_cleared() {
    let mut engine = Conversation::new();
    engine.ask("yxshowinfo;INFO show_detail 2;INFO max_depth 9;INFO timeout_turn 99999999;INFO hash_size 1024");
    let mut nodes =
        |first| report(&engine.ask(&format!("{first};start 15;board;{QUIET};done"))).nodes;
    let [fresh, again, cleared] = ["", "", "yxhashclear"].map(&mut nodes);
    assert!(again != fresh && cleared == fresh, "{fresh}, {again}, {cleared}");
}

#[test]
fn a_command_for_a_database_is_read_to_its_end_and_refused_once() {
    let commands = [
        "yxsavedatabase",
        "yxsetdatabase;end",
        "yxdeletedatabaseall wl;7,7;done",
        "yxeditlabeldatabase 1,1 A;done",
        r#"yxedittextdatabase ""done"#,
        r#"yxedittextdatabase "a \" b;end;done;c\\"7,7;8,8;done"#,
    ];
    for command in commands {
        assert_eq!(first_words(&format!("{command};START 15")), ["ERROR", "OK"], "{command}");
    }
    let nothing = ["MESSAGE DATABASE REFRESH", "MESSAGE DATABASE DONE"];
    assert_eq!(all_lines("yxquerydatabaseallt;7,7;done"), nothing);
}

fn swap2(script: &str) -> Vec<String> {
    let lines = ask(&format!("INFO timeout_turn 300;INFO rule 1;{script}"));
    after(&lines, "MESSAGE SWAP2 ").into_iter().map(Into::into).collect()
}

#[test]
fn swap2_begins_on_an_empty_board_and_keeps_the_three_stones() {
    let mut engine = Conversation::new();
    let lines =
        engine.ask(&format!("INFO timeout_turn 300;START 15;yxboard;{FOUR};done;yxswap2step1"));
    for number in 1..=3 {
        let at = after(&lines, &format!("MESSAGE SWAP2 MOVE{number} "))[0];
        assert_eq!(engine.ask(&format!("TAKEBACK {at}")), ["OK"]);
    }
    assert_eq!(engine.ask("BEGIN"), ["7,7"]);
}

#[test]
fn swap2_names_the_better_side() {
    let step = |stones, number| swap2(&format!("yxboard;{stones};done;yxswap2step{number}"));
    assert_eq!(step("7,7,2;0,0,1;8,7,2", 2), ["SWAP1 YES"]);
    assert_eq!(step("0,0,2;7,7,1;14,14,2", 2), ["SWAP1 NO"]);
    assert_eq!(step("7,7,2;0,0,1;8,7,2;14,0,1;8,8,2", 3), ["SWAP2 YES"]);
    assert_eq!(step("0,0,2;7,7,1;14,14,2;8,7,1;0,14,2", 3), ["SWAP2 NO"]);
}

fn soosyrv(script: &str) -> Vec<String> {
    let lines = ask(&format!("INFO timeout_turn 400;INFO rule 2;yxsoosorvstep{script}"));
    after(&lines, "MESSAGE SOOSORV ").into_iter().map(Into::into).collect()
}

#[test]
fn soosyrv_opens_with_a_named_opening_and_declares_with_the_fourth_stone() {
    let (laid, mut position) = (soosyrv("1"), Position::new(Rule::Renju, size(15)));
    let stones = [1, 2, 3].map(|number| after(&laid, &format!("MOVE{number} "))[0]);
    for stone in stones {
        position = position.with_stone(point_at(size(15), numbers(stone).unwrap()).unwrap());
    }
    assert!(NamedOpening::of(&position).is_some(), "{laid:?}");
    let fourth = soosyrv(&format!("3;{};done", stones.join(";")));
    let [x, y, count] = numbers(after(&fourth, "MOVE4 ")[0]).unwrap();
    assert!(position.board().check_free(point_at(size(15), [x, y]).unwrap()).is_ok());
    assert!((1..=8).contains(&count));
}

#[test]
fn soosyrv_swaps_for_the_better_side() {
    // White's fourth stone and number can even out any opening.
    assert!(matches!(after(&soosyrv("2;7,7;7,6;7,5;done"), "SWAP1 ")[..], ["YES" | "NO"]));
    assert_eq!(soosyrv("4 1;7,7;7,6;8,6;0,0;done"), ["SWAP2 NO"]);
    assert_eq!(soosyrv("4 8;0,0;7,7;14,14;8,7;done"), ["SWAP2 YES"]);
}

#[test]
fn soosyrv_offers_as_many_as_were_declared_and_no_mirror_images_even_when_stopped() {
    for stop in ["", "yxstop"] {
        let said = soosyrv(&format!("5 8;7,7;7,6;7,5;7,8;done;{stop}"));
        let words = after(&said, "MOVE5 ");
        let offers = words.iter().filter_map(|at| numbers(at)).map(|[x, y]| [(x - 7).abs(), y]);
        assert_eq!(offers.collect::<HashSet<_>>().len(), 8);
        assert_eq!(words[8..], ["REFRESH", "DONE"]);
    }
}

#[test]
fn soosyrv_picks_the_worst_offer_though_yixin_board_lets_two_mirror_each_other() {
    assert_eq!(soosyrv("6;7,7;7,6;7,5;7,8;8,6;0,14;6,6;done"), ["MOVE5C 0 14"]);
}
