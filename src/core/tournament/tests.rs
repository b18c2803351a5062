use std::{collections::HashMap, time::Duration};

use super::{Score::*, *};
use crate::{
    formats::{Assumed, Collection},
    game::{Action, Choice, OpeningRule, Seat, TimeControl},
    testing::{moves, position},
};

fn among(names: &[&str], games_per_pair: usize) -> Tournament {
    let named = |name: &&str| Player { name: Some((*name).to_owned()), ..Player::default() };
    let (entrants, terms) = (names.iter().map(named).collect(), position(Rule::Renju, ""));
    Tournament::new("Cup [1]", entrants, games_per_pair, Game::new(terms), Duration::ZERO).unwrap()
}

/// A game for each pair of letters: `A>B` is a win, and `A=B` a draw.
fn with_results(names: &str, results: &str) -> Tournament {
    let mut tournament = among(&names.split(' ').collect::<Vec<_>>(), 1);
    for result in results.split(' ') {
        let (one, other) = result.split_once(['>', '=']).unwrap();
        let names = |number| tournament.players(number).map(|it| it.label().unwrap());
        let is_theirs = |&number: &usize| [[one, other], [other, one]].contains(&names(number));
        let number = tournament.pending().find(is_theirs).unwrap();
        let win = if names(number)[0] == one { FirstWins } else { SecondWins };
        tournament.type_in(number, Some(if result.contains('=') { Draw } else { win }));
    }
    tournament
}

fn places(tournament: &Tournament) -> String {
    let name = |line: &Standing| tournament.entrants()[line.entrant].label().unwrap();
    let lines = tournament.standings().into_iter();
    lines.map(|line| format!("{}{}", line.place, name(&line))).collect::<Vec<_>>().join(" ")
}

fn won_by_black(tournament: &Tournament, number: usize) -> Game {
    let mut game = tournament.new_game(number, None);
    moves("a1 a2 b1 b2 c1 c2 d1 d2 e1").into_iter().for_each(|it| game.record(it).unwrap());
    game
}

#[test]
fn six_players_meet_as_the_berger_table_has_it() {
    let schedule = Schedule::new(6, 1);
    let pair = |number| schedule.pairing(number).seats.map(|it| (it + 1).to_string()).concat();
    let round = |round| schedule.games_of(round).map(pair).collect::<Vec<_>>().join(" ");
    assert_eq!(
        (0..schedule.round_count()).map(round).collect::<Vec<_>>(),
        ["16 25 34", "64 53 12", "26 31 45", "65 14 23", "36 42 51"]
    );
}

#[test]
fn in_any_field_all_meet_all_and_the_seats_are_shared_fairly() {
    for (count, cycles) in (2..=MOST_ENTRANTS).flat_map(|count| (1..=4).map(move |it| (count, it)))
    {
        let (schedule, case) = (Schedule::new(count, cycles), format!("{count} × {cycles}"));
        let (mut meetings, mut seats_of) = (HashMap::new(), vec![String::new(); count]);
        for round in 0..schedule.round_count() {
            let mut present = Vec::from_iter(schedule.bye(round));
            for pairing in schedule.games_of(round).map(|number| schedule.pairing(number)) {
                *meetings.entry(pairing.seats).or_insert(0_usize) += 1;
                seats_of[pairing.seats[0]].push('1');
                seats_of[pairing.seats[1]].push('2');
                present.extend(pairing.seats);
            }
            present.sort();
            assert_eq!(present, Vec::from_iter(0..count), "{case}");
        }
        assert_eq!(schedule.game_count(), cycles * count * (count - 1) / 2, "{case}");
        for (&[first, second], &there) in &meetings {
            let back = meetings.get(&[second, first]).copied().unwrap_or_default();
            assert_eq!((there + back, there.abs_diff(back)), (cycles, cycles % 2), "{case}");
        }
        for seats in seats_of {
            assert!(seats.matches('1').count().abs_diff(seats.matches('2').count()) <= 1, "{case}");
            assert!(!seats.contains("111") && !seats.contains("222"), "{case}: {seats}");
        }
    }
}

#[test]
fn sonneborn_berger_comes_before_the_direct_encounter() {
    let tournament = with_results("A B C D E", "A>B B>C C>D C>E");
    let lines = tournament.standings();
    assert_eq!(places(&tournament), "1C 2B 3A 4D 4E");
    assert_eq!(
        lines.iter().map(|it| it.sonneborn_berger).collect::<Vec<_>>(),
        [0., 2., 1., 0., 0.]
    );
}

#[test]
fn the_direct_encounter_comes_next_and_then_the_wins() {
    // A and B each have 2 points, and 2½ by Sonneborn-Berger. A has more wins.
    let tournament = with_results("A B C D E F G H", "B>A A>C A>D B=E B=F C>G D>G C=H");
    assert!(tournament.standings()[..2].iter().all(|line| line.sonneborn_berger == 2.5));
    assert!(places(&tournament).starts_with("1B 2A"));

    // A and B each have 1 point, and ½ by Sonneborn-Berger.
    assert_eq!(places(&with_results("A B C D E F", "A=C A=D B>E E=F")), "1B 2A 3C 3D 5E 5F");
}

#[test]
fn a_result_goes_by_the_seats_whatever_the_colours_became() {
    let mut tournament = among(&["A", "B"], 1);
    tournament.terms = Game::new(position(Rule::Freestyle, ""));
    tournament.terms.set_opening(OpeningRule::Swap, []).unwrap();
    let mut game = tournament.new_game(0, None);
    game.act(Some(Seat::First), Action::Move(moves("h8")[0])).unwrap();
    game.act(Some(Seat::Second), Action::Choose(Choice::Black)).unwrap();
    assert!(Entry::of(&game).is_none());
    game.act(Some(Seat::First), Action::Resign).unwrap();
    tournament.enter(0, Entry::of(&game).unwrap());
    assert_eq!(places(&tournament), "1B 2A");
    let sgf = String::from_utf8(tournament.to_sgf().unwrap()).unwrap();
    assert!(sgf.contains("PB[B]PW[A]") && sgf.contains("RE[B+R]"), "{sgf}");
}

#[test]
fn a_played_result_never_replaces_another_but_a_typed_one_does() {
    let mut tournament = among(&["A", "B"], 1);
    let played = Entry::of(&won_by_black(&tournament, 0)).unwrap();
    let state = |it: &Tournament| it.result(0).map(|entry| (entry.score, entry.has_game()));
    tournament.type_in(0, Some(BothLose));
    tournament.enter(0, played.clone());
    tournament.enter(1, played.clone());
    assert_eq!((state(&tournament), tournament.result_count()), (Some((BothLose, false)), 1));
    tournament.type_in(0, None);
    tournament.enter(0, played);
    tournament.type_in(0, Some(FirstWins));
    assert_eq!(state(&tournament), Some((FirstWins, true)));
    tournament.type_in(0, Some(Draw));
    assert_eq!(state(&tournament), Some((Draw, false)));
}

#[test]
fn only_a_game_with_a_person_has_the_clock_and_is_rated() {
    let mut tournament = among(&["A", "B", "C"], 1);
    tournament.entrants[1..].fill(Player::of_level("guard"));
    tournament.terms.time_control = Some(TimeControl::PerMove(Duration::from_secs(9)));
    let games = [0, 1].map(|number| tournament.new_game(number, None));
    assert_eq!(tournament.next_between_computers(), Some(0));
    assert_eq!(games.map(|it| [it.time_control.is_some(), it.is_rated]), [[false; 2], [true; 2]]);
}

#[test]
fn names_stay_text_in_the_table() {
    let mut tournament = among(&["=1+1", "五, \"子\"\n", " @x"], 1);
    tournament.type_in(0, Some(Draw));
    tournament.type_in(1, Some(FirstWins));
    let csv = tournament.to_csv(|it| it.label().unwrap().into(), Message::to_string);
    let expected = [
        "\u{feff}Place,Player,Points,Games,Sonneborn-Berger,Direct Encounter,Wins,\
         '=1+1,\"五, \"\"子\"\"\\n\",' @x",
        "1,'=1+1,1,1,0.5,0,1,,1,",
        "2,\"五, \"\"子\"\"\\n\",0.5,2,0.25,0.5,0,0,,0.5",
        "2,' @x,0.5,1,0.25,0.5,0,,0.5,",
    ];
    assert_eq!(String::from_utf8(csv).unwrap().lines().collect::<Vec<_>>(), expected);
}

#[test]
fn the_file_keeps_the_games_and_the_collection_names_their_event_and_round() {
    let mut tournament = among(&["A]\\", "五", "C"], 1);
    tournament.type_in(1, Some(Draw));
    for number in [0, 2] {
        tournament.enter(number, Entry::of(&won_by_black(&tournament, number)).unwrap());
    }
    let reread = Tournament::read(tournament.to_json().as_bytes()).unwrap();
    assert!(reread.is_same_event(&tournament) && reread.standings() == tournament.standings());
    let games = Collection::of(reread.to_sgf().unwrap(), None, Assumed::default()).unwrap();
    let details = games.game(1).unwrap().game.details();
    assert_eq!((games.game_count(), details.rule), (2, Rule::Renju));
    assert_eq!([details.event, details.round], ["Cup [1]", "3"]);
    assert_eq!(details.names, ["C", "A]\\"]);
}

#[test]
fn a_file_that_no_schedule_fits_is_damaged() {
    let mut tournament = among(&["A", "B"], 1);
    tournament.type_in(0, Some(Draw));
    for (sound, flawed) in [
        ("\"0\": {", "\"1\": {"),
        ("\"games_per_pair\": 1", "\"games_per_pair\": 18446744073709551615"),
        ("\"name\": \"A\"", "\"level\": \"nobody\""),
        ("\"moves\": []", "\"moves\": [\"h8\"]"),
        ("\"renju\"", "\"chess\""),
    ] {
        let read = Tournament::read(tournament.to_json().replace(sound, flawed).as_bytes());
        assert!(read.is_err_and(|cause| cause.to_string().contains("damaged")), "{flawed}");
    }
}
