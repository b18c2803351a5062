use std::time::{Duration, Instant, SystemTime};

use rand::{Rng, SeedableRng, rngs::StdRng, seq::IndexedRandom};

use super::{testing::*, *};
use crate::{
    game::{Action, Game, OpeningRule, Player, TimeControl},
    rules::{Move, Rule, Size},
};

/// Written by the first release that played online. Every later one must read it the same.
const LINK: &str = "wuzi://join/aeqacaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibaeaqcaibczuhi5dqom5c6l3smvwgc6jomv4gc3lqnrss6aiayaaaeb6qqybqceajbeeqscijbeeqscijbeeqscijanaw43qfojsw42tvb4cxg53boazkyaqbamaqbmvk";
const REPORT: &str = r#"{"version":1,"type":"report","id":"09090909090909090909090909090909","number":0,"take_backs":[],"actions":[["h8",1200]],"end":null,"turn_ms":0,"wishes":{"agrees":["draw",{"take-back":"first"}]},"chat":[{"id":7,"text":"Hello"}]}"#;

fn conditions() -> Conditions {
    let (base, increment) = (Duration::from_secs(300), Duration::from_secs(3));
    Conditions {
        rule: Rule::Renju,
        opening: OpeningRule::Swap2,
        time_control: Some(TimeControl::PerGame { base, increment }),
        guest_opens: true,
        ..Conditions::default()
    }
}

fn invitation() -> Invitation {
    let sockets = vec!["192.0.2.7:50000".parse().unwrap()];
    Invitation {
        address: Address { key: KEYS[0], relay: Some("https://relay.example/".into()), sockets },
        secret: Some(ID),
        offer: GameOffer { name: name("Ann"), conditions: conditions() },
    }
}

fn guests_game(conditions: Conditions) -> (Game, Link) {
    let game = meeting(conditions, false).game(Player::default(), None).unwrap();
    let mut link = Link::of(&game).unwrap();
    link.begin(None);
    (game, link)
}

#[test]
fn a_link_is_read_however_a_letter_has_dressed_it() {
    assert_eq!(invitation().to_string(), LINK);
    let (start, rest) = LINK.split_at(70);
    let dressed = [
        LINK.to_uppercase(),
        format!("Play me!\r\n\r\n<{LINK}>."),
        format!("五子棋：{LINK}。"),
        format!("> {start}\n> {rest}\n\nSee you at eight"),
        format!("{LINK}/"),
    ];
    for text in dressed {
        assert_eq!(text.parse(), Ok(invitation()), "{text}");
    }
}

#[test]
fn a_link_that_is_cut_short_or_has_a_wrong_letter_is_never_taken_for_another() {
    for index in "wuzi://join/".len()..LINK.len() {
        let error = LINK[..index].parse::<Invitation>().unwrap_err().to_string();
        assert!(error.contains("cut short"), "{error}");
        let changed = format!("{}7{}", &LINK[..index], &LINK[index + 1..]);
        assert!(changed.parse().into_iter().all(|it: Invitation| it == invitation()), "{changed}");
    }
    assert!("h8 i9".parse::<Invitation>().unwrap_err().to_string().contains("not an invitation"));
}

#[test]
fn another_version_is_named_in_a_link_and_in_a_packet() {
    let error = "wuzi://join/aiaaaaaa".parse::<Invitation>().unwrap_err().to_string();
    assert!(error.contains("version 2") && error.contains("version 1"), "{error}");
    let packet = br#"{"version": 2, "type": "anything", "of": ["any shape"]}"#;
    assert_eq!(Packet::decode(packet), Err(Objection::Version(2)));
}

#[test]
fn the_longest_name_is_cut_to_fit_a_listing() {
    let offer = GameOffer { name: name(&"🀄".repeat(50)), conditions: conditions() };
    let listing = offer.clone().listing();
    let read = GameOffer::from_listing(&listing).unwrap();
    assert!(listing.len() <= 245 && read.conditions == offer.conditions);
    assert!(read.name.given().unwrap().chars().count() > 30);
}

#[test]
fn a_name_from_elsewhere_is_one_short_line_of_text() {
    let name: Name = serde_json::from_str(r#"" <b>A\u0000n\u001b[2J\n\u202en ""#).unwrap();
    assert_eq!(name.given(), Some("<b>A n [2J n"));
}

#[test]
fn a_released_report_is_written_as_it_is_read() {
    assert_eq!(Packet::decode(REPORT.as_bytes()).unwrap().encode(), REPORT);
}

#[test]
fn the_largest_honest_report_fits_a_packet() {
    let (game, mut link) = guests_game(Conditions { size: Size::MAX, ..Conditions::default() });
    (0..20).for_each(|id| link.say(u32::MAX - id, &"🀄".repeat(500)));
    let mut report = link.report(&game, Instant::now()).unwrap();
    let last = (Action::Move("v22".parse::<Move>().unwrap()), u32::MAX);
    report.actions = vec![last; 2 * 22 * 22];
    report.take_backs = vec![crate::game::Seat::Second; 200];
    assert!(Packet::Report(report).encode().len() < LONGEST_PACKET / 2);
    assert_eq!(Packet::decode(&[b' '; LONGEST_PACKET + 1]), Err(Objection::TooLong));
}

#[test]
fn a_flood_is_objected_to_and_steady_talk_is_not() {
    let now = Instant::now();
    let (mut steady, mut flooded) = (Throttle::new(now), Throttle::new(now));
    assert!((0..1000).all(|count| steady.admit(now + count * Duration::from_millis(50)).is_ok()));
    assert_eq!((0..1000).try_for_each(|_| flooded.admit(now)), Err(Objection::TooMany));
}

fn mutated(text: &str, rng: &mut StdRng) -> Vec<u8> {
    let words = [
        "null",
        "[]",
        "{}",
        "-1",
        "1",
        "4294967295",
        "1e99",
        r#""pass""#,
        r#""z99""#,
        r#""second""#,
        r#""rematch""#,
        r#""draw""#,
        r#""board""#,
        r#"{"absent":"second"}"#,
        r#"["first"]"#,
        r#"{"resigned":"first"}"#,
        r#"{"out-of-time":"second"}"#,
        r#""declare 255""#,
        r#"[["h8",0],["i9",0]]"#,
    ];
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.random_range(1..3) {
        let at = rng.random_range(0..bytes.len());
        match rng.random_range(0..5) {
            0 => bytes[at] = rng.random(),
            1 => bytes.truncate(at + 1),
            _ => {
                let next = |from: usize, marks: &[u8]| {
                    (from..bytes.len()).find(|&index| marks.contains(&bytes[index]))
                };
                let Some(start) = next(at, b":[") else { continue };
                let end = next(start + 1, b",}]").unwrap_or(bytes.len());
                bytes.splice(start + 1..end, words.choose(rng).unwrap().bytes());
            }
        }
    }
    bytes
}

#[test]
fn no_packet_panics_or_acts_for_this_side_and_a_refused_one_leaves_the_game_whole() {
    let (rng, now) = (&mut StdRng::seed_from_u64(1), (Instant::now(), SystemTime::now()));
    let (offer, conditions) = (invitation().offer, conditions());
    let others = [
        Packet::Join { secret: Some(ID), offer: offer.clone() },
        Packet::Welcome { id: ID, offer: offer.clone() },
        Packet::Here { challenge: Some((ID, offer)) },
    ];
    let samples = [others.map(|it| it.encode()).to_vec(), vec![REPORT.to_owned(); 6]].concat();
    let (mut followed, mut refused) = (0, 0);
    for _ in 0..80_000 {
        GameOffer::from_listing(&String::from_utf8_lossy(&mutated(&LINK[12..], rng)));
        String::from_utf8_lossy(&mutated(LINK, rng)).parse::<Invitation>().ok();
        let Ok(packet) = Packet::decode(&mutated(samples.choose(rng).unwrap(), rng)) else {
            continue;
        };
        assert_eq!(Packet::decode(packet.encode().as_bytes()).as_ref(), Ok(&packet));
        let Packet::Report(report) = packet else { continue };
        let plain = Conditions { time_control: conditions.time_control, ..Conditions::default() };
        let (mut game, mut link) = guests_game(plain);
        let before = game.clone();
        if link.hear(&mut game, &report, now, false).is_ok() {
            followed += 1;
            assert!(game.position().moves().len() <= 1, "{report:?}");
            let winner = game.outcome().map(|it| it.winner().map(|side| game.seats.seat(side)));
            assert!(winner.is_none_or(|seat| seat == Some(link.own_seat())), "{report:?}");
        } else {
            refused += 1;
            assert_eq!(game, before);
        }
    }
    assert!(followed > 500 && refused > 500, "{followed} followed and {refused} refused");
}
