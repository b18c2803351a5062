//! Games between two sessions.

mod pair;
mod random;

use std::time::Duration;

use pair::{GUEST, HOST, Pair};

use super::{Command, Effect, Preferences, Walk, WithFriend};
use crate::{
    formats::move_text,
    game::{Concession, Ending, Outcome, Seat, TimeControl},
    online::{Conditions, Contact, Matter, Packet, Pact},
    players::{Opponent, Roster},
    rules::Side,
};

const YES: Command = Command::Answer { accepted: true };
const HOST_WINS: &str = "a1 a2 b1 b2 c1 c2 d1 d2 e1";

fn untimed() -> Pair {
    Pair::new(Conditions::default())
}

fn timed(seconds: u64) -> Pair {
    let time_control = Some(TimeControl::PerMove(Duration::from_secs(seconds)));
    Pair::new(Conditions { time_control, ..Conditions::default() })
}

fn moves(pair: &Pair, side: usize) -> String {
    move_text(pair.game(side).position().moves())
}

#[track_caller]
fn assert_ended(pair: &Pair, concession: Concession) {
    pair.assert_same();
    assert_eq!(pair.game(HOST).outcome(), Some(Outcome::Conceded(concession)));
}

/// The guest's latest report, with some of its text changed.
fn forged(pair: &Pair, from: &str, to: &str) -> String {
    let told = pair.effects[GUEST].iter().rev().find_map(|effect| match effect {
        Effect::Tell(report) => Some(Packet::Report(*report.clone()).encode()),
        _ => None,
    });
    told.filter(|it| it.contains(from)).unwrap().replace(from, to)
}

#[test]
fn a_result_goes_to_both_records_and_a_rematch_needs_both_and_keeps_the_score() {
    let mut pair = untimed();
    pair.play(HOST_WINS);
    for (side, name, wins) in [(HOST, "Bob", 1), (GUEST, "Ann", 0)] {
        let mut roster = Roster::default();
        for effect in &pair.effects[side] {
            if let Effect::Count(finish) = effect {
                assert_eq!(roster.enter(finish), []);
            }
        }
        let (opponent, record) = roster.results(None).records().next().unwrap();
        assert!(matches!(opponent, Opponent::Friend { name: Some(it), .. } if it == name));
        assert_eq!((record.wins, record.losses), (wins, 1 - wins));
    }
    pair.tell(GUEST, WithFriend::Rematch);
    pair.pass(0);
    assert_eq!(
        (pair.footing(HOST).question, &*moves(&pair, HOST)),
        (Some(Matter::Rematch), HOST_WINS)
    );
    pair.tell(HOST, WithFriend::Rematch);
    pair.pass(0);
    pair.assert_same();
    assert_eq!(pair.sessions[GUEST].play().person_to_move(), Some(Side::Black));
    assert_eq!(pair.game(GUEST).seats.series.wins, [0, 1]);
    assert_eq!(pair.game(GUEST).seats[Seat::Second].name.as_deref(), Some("Ann"));
}

#[test]
fn a_move_is_taken_back_only_with_consent_and_asked_for_only_once() {
    let mut pair = untimed();
    pair.play("h8 i9 j10");
    pair.send(HOST, Command::Undo);
    pair.pass(0);
    pair.send(GUEST, Command::Answer { accepted: false });
    pair.pass(0);
    assert_eq!(pair.footing(HOST).proposal, Some((Matter::TakeBack(Seat::First), true)));
    assert!(!pair.sessions[HOST].can_undo() && moves(&pair, HOST) == "h8 i9 j10");

    pair.send(GUEST, Command::Undo);
    pair.pass(0);
    pair.send(HOST, YES);
    pair.pass(0);
    assert_eq!([HOST, GUEST].map(|side| moves(&pair, side)), ["h8", "h8"]);
}

#[test]
fn what_crosses_on_the_line_ends_the_same_way_on_both_sides() {
    let slow = |moves| {
        let mut pair = untimed();
        pair.delay = Duration::from_millis(200);
        pair.play(moves);
        pair
    };
    let mut pair = slow("h8");
    [HOST, GUEST].into_iter().for_each(|side| pair.send(side, Command::OfferDraw));
    pair.pass(1000);
    assert_ended(&pair, Concession::DrawAgreed);

    let mut pair = slow("h8");
    [HOST, GUEST].into_iter().for_each(|side| pair.resign(side));
    pair.pass(1000);
    assert_ended(&pair, Concession::Resigned(Side::White));

    let mut pair = slow("h8");
    pair.resign(HOST);
    pair.play("i9");
    pair.pass(1000);
    assert_ended(&pair, Concession::Resigned(Side::Black));

    let mut pair = slow("h8");
    pair.send(GUEST, Command::OfferDraw);
    pair.pass(200);
    pair.send(HOST, YES);
    pair.play("i9");
    pair.assert_same();
    assert_eq!((pair.game(HOST).outcome(), pair.footing(HOST).proposal), (None, None));
}

#[test]
fn the_lines_delay_is_charged_to_nobody_and_both_see_a_flag_fall() {
    let mut pair = timed(5);
    pair.delay = Duration::from_secs(2);
    pair.send(HOST, Command::Place("h8".parse().unwrap()));
    pair.pass(2000 + 4900);
    pair.send(GUEST, Command::Place("i9".parse().unwrap()));
    pair.pass(2000);
    assert_eq!(pair.actions(HOST)[1].1, Duration::from_millis(4900));
    assert_eq!(pair.game(HOST).time_left(Side::Black), Some(Duration::from_secs(5)));

    pair.send(HOST, Command::Pause);
    pair.pass(6000);
    assert_eq!(pair.game(GUEST).outcome(), None);
    pair.pass(2000);
    assert_ended(&pair, Concession::OutOfTime(Side::Black));
}

#[test]
fn a_timed_game_can_be_claimed_once_the_friend_has_been_away_for_long() {
    let mut pair = timed(60);
    pair.play("h8");
    pair.cut();
    pair.send(GUEST, Command::Place("i9".parse().unwrap()));
    pair.kill(GUEST);
    pair.pass(15_000);
    pair.tell(HOST, WithFriend::Claim);
    assert_eq!((&pair.footing(HOST).contact, pair.game(HOST).outcome()), (&Contact::Lost, None));

    pair.pass(50_000);
    assert!(!pair.footing(GUEST).can_claim && pair.sessions[GUEST].play().is_board_hidden());
    pair.tell(HOST, WithFriend::Claim);
    pair.reconnect();
    pair.pass(0);
    assert_ended(&pair, Concession::Forfeited(Side::White));
}

#[test]
fn an_untimed_game_waits_for_another_day_and_an_end_that_was_not_delivered_is_still_owed() {
    let mut pair = untimed();
    pair.play("a1 a2 b1 b2 c1 c2 d1 d2");
    pair.cut();
    pair.pass(600_000);
    assert!(!pair.footing(HOST).can_claim);
    pair.play("e1");
    [HOST, GUEST].into_iter().for_each(|side| pair.kill(side));
    assert!(Pact::has_news(pair.game(HOST)));
    pair.reconnect();
    pair.pass(0);
    assert_eq!(pair.game(GUEST).outcome().map(Outcome::ending), Some(Ending::Five));
    assert!(!Pact::has_news(pair.game(HOST)));
}

#[test]
fn a_friend_who_cheats_is_dropped_with_a_reason_and_the_game_is_kept() {
    let (moved, end) = (r#"["h8",0]"#, r#""end":null"#);
    let cheats = [
        (moved, r#"["h8",0],["h8",0]"#, "broke the rules"),
        (moved, r#"["h8",0],["i9",60000]"#, "broke the rules"),
        (moved, r#"["h8",0],["i9",0],["a1",0]"#, "different copies"),
        (moved, r#"["a1",0]"#, "different copies"),
        (r#""take_backs":[]"#, r#""take_backs":["first"]"#, "different copies"),
        (r#""number":0"#, r#""number":1"#, "different copies"),
        (end, r#""end":"draw""#, "different copies"),
        (end, r#""end":"board""#, "different copies"),
        (end, r#""end":{"resigned":"first"}"#, "different copies"),
        (end, r#""end":{"out-of-time":"first"}"#, "different copies"),
        (end, r#""end":{"absent":"first"}"#, "had not left"),
    ];
    for (from, to, reason) in cheats {
        let mut pair = timed(60);
        pair.play("h8");
        pair.hear(HOST, &forged(&pair, from, to));
        let Contact::Dropped(given) = &pair.footing(HOST).contact else { panic!("{to} was taken") };
        assert!(given.to_string().contains(reason), "{to}: {given}");
        assert_eq!((&*moves(&pair, HOST), pair.game(HOST).outcome()), ("h8", None));
        assert!(pair.effects[HOST].contains(&Effect::Objected));
    }
}

#[test]
fn a_friend_whose_clock_never_runs_is_dropped_and_the_game_can_be_claimed() {
    let mut pair = timed(10);
    pair.play("h8");
    let frozen = forged(&pair, "h8", "h8");
    pair.cut();
    for _ in 0..30 {
        pair.hear(HOST, &frozen);
        pair.pass(2000);
    }
    assert!(
        matches!(pair.footing(HOST).contact, Contact::Dropped(_)) && pair.footing(HOST).can_claim
    );
}

#[test]
fn a_friend_who_feigns_not_to_have_had_a_move_is_away_and_the_claim_outlasts_a_kill() {
    let mut pair = timed(10);
    let stale = forged(&pair, "actions", "actions");
    pair.cut();
    pair.play("h8");
    for _ in 0..11 {
        pair.hear(HOST, &stale);
        pair.pass(2000);
    }
    pair.kill(HOST);
    pair.tell(HOST, WithFriend::Claim);
    assert_eq!(pair.game(HOST).outcome().and_then(Outcome::winner), Some(Side::Black));
}

#[test]
fn a_claim_is_heard_only_just_after_a_silence_and_takes_no_earlier_move_away() {
    let claim = |seconds_later: u64| {
        let mut pair = timed(100);
        let claim = forged(&pair, r#""end":null"#, r#""end":{"absent":"first"}"#);
        pair.play("h8 i9 j10");
        pair.cut();
        pair.pass(20_000);
        pair.reconnect();
        pair.pass(1000 * seconds_later);
        pair.hear(HOST, &claim);
        (moves(&pair, HOST), pair.game(HOST).outcome().is_some())
    };
    assert_eq!([claim(1), claim(15)], [("h8 i9".into(), true), ("h8 i9 j10".into(), false)]);
}

#[test]
fn a_claim_that_crosses_with_a_win_is_shown_as_a_dispute() {
    let mut pair = timed(20);
    pair.play("a1 a2 b1 b2 c1 c2 d1 d2");
    pair.cut();
    pair.play("e1");
    pair.pass(21_000);
    pair.tell(GUEST, WithFriend::Claim);
    pair.reconnect();
    pair.pass(0);
    assert!(pair.footing(HOST).is_disputed && pair.footing(GUEST).is_disputed);
}

#[test]
fn no_clock_runs_until_the_guest_has_come() {
    let time_control = Some(TimeControl::PerMove(Duration::from_secs(5)));
    let mut pair = Pair::apart(Conditions { time_control, ..Conditions::default() });
    pair.pass(60_000);
    pair.reconnect();
    pair.pass(1000);
    assert_eq!(pair.game(HOST).time_left(Side::Black), Some(Duration::from_secs(4)));
}

#[test]
fn there_is_no_help_until_the_end_unless_both_agreed_to_it() {
    for allows_help in [false, true] {
        let mut pair = Pair::new(Conditions { allows_help, ..Conditions::default() });
        pair.send(
            HOST,
            Command::Prefer(Preferences { show_threats: true, ..Preferences::default() }),
        );
        pair.play("a1 a2 b1 b2 c1 c2 d1 d2");
        let session = &pair.sessions[HOST];
        let helps = [
            session.can_hint(),
            session.can_analyse(),
            session.can_review(),
            session.can_play_from_here(),
            session.is_coached(),
        ];
        assert_eq!(helps, [allows_help; 5]);
        pair.send(HOST, Command::Look(Walk::Back));
        assert_eq!(pair.sessions[HOST].placing_side().is_some(), allows_help);

        pair.send(HOST, Command::Look(Walk::Head));
        pair.play("e1");
        assert!(pair.sessions[HOST].can_review() && !pair.sessions[HOST].can_undo());
    }
}

#[test]
fn chat_arrives_once_even_over_a_break_and_not_while_it_is_muted() {
    let mut pair = untimed();
    pair.cut();
    pair.tell(HOST, WithFriend::Say(" <b>good\nluck ".into()));
    pair.reconnect();
    pair.pass(10_000);
    pair.send(GUEST, Command::Prefer(Preferences { mute_chat: true, ..Preferences::default() }));
    pair.tell(HOST, WithFriend::Say("boo".into()));
    pair.pass(0);
    pair.send(GUEST, Command::Prefer(Preferences::default()));
    pair.pass(10_000);
    let lines = pair.sessions[GUEST].play().link().unwrap().chat().lines();
    assert_eq!(lines.map(|line| &line.text).collect::<Vec<_>>(), ["<b>good luck"]);
}
