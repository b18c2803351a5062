//! Two windows on two computers, which play each other.

mod network;

use std::{fs, os::unix::fs::PermissionsExt};

use network::{Computer, Network};
use wuzi_core::game::Ending;

use crate::{
    actions::Actions,
    desktop::{Desktop, wait_for},
    display::Display,
    player::{ARCHIVE, AUTOSAVE, PROGRAM, Wuzi},
};

/// To a computer that is nowhere.
pub const OLD_INVITATION: &str = "wuzi://join/aeqacaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibczuhi5dqom5c6l3smvwgc6jomv4gc3lqnrss6aiayaaaeb6qqybqceajbeeqscijbeeqscijbeeqscijanaw43qfojsw42tvb4cxg53boazkyaqbamaqbmvk";
const PAGE: &str = "Play a Friend";
const FIRST_WINS: &str = "h8 a1 i8 a2 j8 a3 k8 a4 l8";

/// With a game against a friend who is nowhere.
pub fn furnish(desktop: &Desktop) {
    let (key, id) = ("01".repeat(32), "07".repeat(16));
    let game = format!(
        r#"{{"format": "wuzi", "version": 1, "moves": ["h8", "i9"],
            "players": [{{"colour": "black"}}, {{"colour": "white", "name": "<b>&", "friend": "{key}"}}],
            "online": {{"id": "{id}", "host": true, "allows_help": false}}}}"#
    );
    desktop.write("friend.wuzi", &game);
    let friends = format!(
        r#"{{"format": "wuzi-friends", "version": 1, "friends": [{{"name": "<b>&", "key": "{key}", "sockets": []}}]}}"#
    );
    desktop.write(".local/share/wuzi/friends.json", &friends);
}

pub fn printed_invitation(wuzi: &mut Wuzi) -> String {
    wait_for("the invitation", || wuzi.terminal.printed().ends_with('\n').then_some(()));
    let printed = wuzi.terminal.take();
    assert!(printed.starts_with("wuzi://") && printed.lines().count() == 1, "{printed}");
    printed.trim().to_owned()
}

fn neighbours(network: &Network, settings: &str) -> [Computer; 2] {
    let named = |(number, name)| network.local(number, &format!("guest-name='{name}'\n{settings}"));
    [(1, "Ann"), (2, "<b>Bob")].map(named)
}

/// The first invites, and the second joins by the link, which is returned too.
fn meet([host, guest]: &[Computer; 2]) -> ([Wuzi<'_>; 2], String) {
    let mut host = Wuzi::launch(&host.desktop, &["--invite"], PAGE);
    let link = printed_invitation(&mut host);
    let guest = Wuzi::launch(&guest.desktop, &[&link], "Join the Game?");
    guest.await_words("Ann invites you");
    guest.keys("Return");
    let pair = [host, guest];
    await_contact(&pair);
    (pair, link)
}

fn await_contact(pair: &[Wuzi; 2]) {
    for wuzi in pair {
        wuzi.await_window("Wuzi");
        wuzi.await_words("Connected");
    }
}

/// Plays those of the moves that have not been played. `black` is an index into the pair.
fn play(pair: &[Wuzi; 2], black: usize, moves: &str) {
    let moves: Vec<_> = moves.split(' ').collect();
    let played = pair[0].await_game(AUTOSAVE, "the game", |_| true).position().moves().len();
    for index in played..moves.len() {
        let mover = &pair[(black + index) % 2];
        mover.await_text("Your turn");
        mover.cell(moves[index]).activate();
        pair.iter().for_each(|wuzi| _ = wuzi.await_moves(&moves[..=index].join(" ")));
    }
}

fn open_page(computer: &Computer) -> Wuzi<'_> {
    let wuzi = Wuzi::launch(&computer.desktop, &[], "New Game");
    [PAGE, "Invite or Join"].into_iter().for_each(|name| wuzi.press(name));
    wuzi.await_layout(PAGE);
    wuzi
}

#[test]
fn a_link_leads_to_a_whole_game_and_a_rematch_and_lets_nobody_else_in() {
    let network = Network::new();
    let computers = neighbours(&network, "");
    assert!(!computers[0].has_route_to("203.0.113.99"));
    let (pair, link) = meet(&computers);
    let [ann, bob] = &pair;
    assert!(ann.sees("Hint").is_none() && !Actions::on(ann.desktop).named("analyse").is_enabled);

    let third = network.local(3, "");
    let late = Wuzi::launch(&third.desktop, &[&link], "Join the Game?");
    late.press("Join");
    late.await_words("has been used or withdrawn");
    assert_eq!(third.desktop.read(AUTOSAVE), "");
    drop(late);

    play(&pair, 0, "h8 o15");
    bob.keys("ctrl+z");
    ann.await_text("<b>Bob asks to undo");
    ann.press("Accept");
    pair.iter().for_each(|wuzi| _ = wuzi.await_moves("h8"));
    ann.keys("F9");
    bob.keys("ctrl+l");
    bob.type_text("<i>thanks &");
    bob.keys("Return");
    ann.await_text("<b>Bob: <i>thanks &");

    play(&pair, 0, FIRST_WINS);
    ann.await_text("You win!");
    bob.await_text("Ann wins");
    for (wuzi, count) in [(ann, r#""wins": 1"#), (bob, r#""losses": 1"#)] {
        assert!(wuzi.desktop.read(".local/share/wuzi/players.json").contains(count));
        assert_eq!(fs::read_dir(wuzi.desktop.path(ARCHIVE)).unwrap().count(), 1);
        let key = fs::metadata(wuzi.desktop.path(".local/share/wuzi/online.key")).unwrap();
        assert_eq!(key.permissions().mode() & 0o777, 0o600);
    }

    bob.press("Rematch");
    ann.await_text("<b>Bob would like a rematch");
    ann.press("Rematch");
    pair.iter().for_each(|wuzi| _ = wuzi.await_move_count(0));
    play(&pair, 1, "g7 h8");
    assert_eq!(bob.await_move_count(2).seats.series.wins, [0, 1]);
}

#[test]
fn somebody_nearby_is_let_in_and_can_later_be_challenged_with_no_link() {
    let network = Network::new();
    let computers = neighbours(&network, "");
    let pair = computers.each_ref().map(open_page);
    let [ann, bob] = &pair;
    ann.keys("Tab space");
    bob.await_text("Ann");
    bob.press("Join");
    bob.await_text("Ann has yet to let you in");
    ann.await_text("<b>Bob");
    ann.press("Accept");
    await_contact(&pair);
    play(&pair, 0, FIRST_WINS);
    bob.await_text("Ann wins");
    drop(pair);

    let pair = computers.each_ref().map(open_page);
    pair[1].press("Challenge");
    pair[0].await_words("Challenges you");
    pair[0].press("Play");
    await_contact(&pair);
    play(&pair, 1, "g7 h8");
}

#[cfg(feature = "test-peers")]
#[test]
fn two_who_cannot_reach_each_other_play_through_a_relay() {
    let network = Network::new();
    let (_relay, url) = network.relay();
    let settings = format!("relay='{url}'\nguest-name='Ann'\nclock='per-game'");
    let computers = [1, 2].map(|number| network.remote(number, &settings));
    assert!(!computers[0].has_route_to("203.0.113.2") && !computers[1].has_route_to("203.0.113.1"));
    let (pair, _) = meet(&computers);
    pair.iter().for_each(|wuzi| _ = wuzi.await_text("Connected through a relay"));
    play(&pair, 0, FIRST_WINS);
    pair[1].await_text("Ann wins");
}

#[cfg(feature = "test-peers")]
#[test]
fn a_peer_that_talks_nonsense_is_dropped_with_the_reason_and_the_game_is_kept() {
    let network = Network::new();
    let [host, rogue] = neighbours(&network, "");
    let nonsense = [
        ("{\"version\": 7}\n", "1", "speaks version 7"),
        ("hello\n", "1", "something unreadable"),
        ("x", "100000", "too long a message"),
        ("{\"version\": 1, \"type\": \"wait\"}\n", "1000", "too many messages"),
    ];
    for (text, count, reason) in nonsense {
        let mut wuzi = Wuzi::launch(&host.desktop, &["--invite"], PAGE);
        let link = printed_invitation(&mut wuzi);
        let heard = rogue.run(&[env!("CARGO_BIN_EXE_test-rogue"), &link, text, count]);
        assert!(
            heard.ends_with("{\"version\":1,\"type\":\"refuse\",\"reason\":\"objection\"}\n"),
            "{heard}"
        );
        wuzi.await_words(reason);
        wuzi.await_game(AUTOSAVE, "the game", |game| game.seats.friends_seat().is_some());
    }
}

#[test]
fn a_game_outlasts_a_dropped_line_a_new_address_and_a_kill_on_each_side() {
    let network = Network::new();
    let computers = neighbours(&network, "");
    let (pair, link) = meet(&computers);
    play(&pair, 0, "h8 a1");

    network.set_plugged(2, false);
    pair[0].cell("i8").activate();
    pair[1].await_words("Ann is away");
    computers[1].move_to(7);
    network.set_plugged(2, true);
    pair[1].await_moves("h8 a1 i8");

    let [ann, bob] = pair;
    drop(bob);
    let bob = Wuzi::launch(&computers[1].desktop, &[&link], "Continue the Game?");
    bob.keys("Return");
    let pair = [ann, bob];
    await_contact(&pair);
    play(&pair, 0, "h8 a1 i8 a2");

    let [ann, bob] = pair;
    drop(ann);
    let ann = Wuzi::launch(&computers[0].desktop, &[], "New Game");
    ann.press("Continue");
    let pair = [ann, bob];
    await_contact(&pair);
    play(&pair, 0, FIRST_WINS);
}

#[test]
fn a_clock_runs_behind_a_dialog_and_a_friend_who_has_left_loses_by_a_claim() {
    let network = Network::new();
    let computers = neighbours(&network, "clock='per-move'\nmove-seconds=uint32 8");
    let (pair, _) = meet(&computers);
    let ended_by = |wuzi: &Wuzi, ending| {
        wuzi.await_game(AUTOSAVE, "the end", |game| {
            game.outcome().is_some_and(|it| it.ending() == ending)
        });
    };
    pair[0].keys("F1");
    pair.iter().for_each(|wuzi| ended_by(wuzi, Ending::Time));
    pair[0].close_dialogs(&Display::of(pair[0].desktop));

    let [ann, mut bob] = pair;
    [&bob, &ann].into_iter().for_each(|wuzi| wuzi.press("Rematch"));
    bob.await_text("Your turn");
    ann.await_words("is thinking");
    bob.keys("ctrl+q");
    bob.press("Leave");
    bob.await_exit();
    ann.await_words("you can claim the win");
    ann.press("Claim the Win");
    ended_by(&ann, Ending::Forfeit);
    ann.await_text("You win!");
}

#[test]
fn nothing_that_the_friend_does_takes_the_keys_from_the_chat_in_a_narrow_window() {
    let network = Network::new();
    let computers = neighbours(&network, "window-width=360\nwindow-height=640");
    let (pair, link) = meet(&computers);
    let [ann, bob] = &pair;
    play(&pair, 0, "h8");
    bob.keys("ctrl+l");
    bob.type_text("I like ");
    ann.keys("ctrl+d");
    bob.await_text("Ann offers a draw");
    bob.type_text("e5");
    bob.keys("Return Escape");
    ann.await_text("<b>Bob: I like e5");
    bob.type_moves("f6");
    ann.await_moves("h8 f6");
    ann.keys("ctrl+r");
    ann.press("Resign");
    bob.await_text("Black resigned");

    assert!(ann.desktop.command(PROGRAM, &[&link]).status().unwrap().success());
    ann.await_words("your own invitation");
}

/// The sweep, for the states that take two.
#[test]
fn every_action_is_survived_while_a_friend_waits_for_an_answer() {
    let network = Network::new();
    let computers = neighbours(&network, "online-help=true");
    let (pair, link) = meet(&computers);
    play(&pair, 0, "h8");
    let [ann, bob] = &pair;
    let (actions, display) = (Actions::on(bob.desktop), Display::of(bob.desktop));
    ann.keys("ctrl+d");
    bob.await_text("Ann offers a draw");
    let mut all = actions.all();
    all.retain(|it| {
        it.is_enabled && !["quit", "accept", "decline", "offer-draw"].contains(&&*it.name)
    });
    assert!(all.len() > 30);
    for action in all {
        eprintln!("firing {}", action.name);
        actions.fire(&action.name, action.parameters().remove(0));
        bob.close_dialogs(&display);
        if bob.sees("Ann offers a draw").is_none() {
            assert!(bob.desktop.command(PROGRAM, &[&link]).status().unwrap().success());
            bob.press("Continue");
            bob.await_text("Ann offers a draw");
        }
    }
    bob.press("Accept");
    pair.iter().for_each(|wuzi| _ = wuzi.await_text("The players agreed to a draw"));
}

#[test]
fn a_damaged_invitation_and_a_mistyped_relay_are_named() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::launch(&desktop, &[&OLD_INVITATION[..90]], "Could Not Join");
    wuzi.await_words("cut short");
    wuzi.press("Close");
    wuzi.await_window("New Game");

    drop(wuzi);
    crate::player::set_settings(&desktop, "relay='relay.example'");
    let wuzi = Wuzi::launch(&desktop, &["--invite"], "Could Not Go Online");
    wuzi.await_words("“relay.example”");
    wait_for("the page to close", || wuzi.windows().into_iter().find(|it| it.name() == "Wuzi"));
    assert_eq!(wuzi.windows().len(), 2, "nothing may cover the error");
    wuzi.press("Close");
    wuzi.await_window("New Game");
}
