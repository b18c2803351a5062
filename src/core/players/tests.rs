use rand::{SeedableRng, rngs::StdRng};

use super::*;
use crate::{
    engine::Level,
    game::{Concession, Game, Seats},
    rules::{Position, Rule, Side},
    testing::size,
};

fn rng() -> StdRng {
    StdRng::seed_from_u64(0)
}

fn roster_of_two() -> (Roster, [Player; 2]) {
    let (mut roster, rng) = (Roster::default(), &mut rng());
    let players = ["Ann", "Bo"].map(|name| Player::of_profile(&roster.add(name, "", rng).unwrap()));
    (roster, players)
}

/// A rated game, which the first player has won.
fn win(winner: &Player, loser: &Player) -> Game {
    let mut game = Game::new(Position::new(Rule::Freestyle, size(15)));
    (game.seats, game.is_rated) = (Seats::new(winner.clone(), loser.clone()), true);
    game.concede(Concession::Resigned(Side::White));
    game
}

fn enter(roster: &mut Roster, game: &Game) -> Vec<RatingChange> {
    roster.enter(&Finish::of(game, &mut rand::rng()).unwrap())
}

fn results<'a>(roster: &'a Roster, player: &Player) -> &'a Results {
    roster.results(player.profile())
}

#[test]
fn a_game_between_profiles_moves_both_ratings_and_enters_both_records() {
    let (mut roster, [ann, bo]) = roster_of_two();
    let changes = enter(&mut roster, &win(&ann, &bo));
    let gains: Vec<_> = changes.iter().map(|it| it.after.points() - it.before.points()).collect();
    assert!(gains[0] > 0 && gains[1] == -gains[0], "{gains:?}");
    let lost_once = Record { losses: 1, ..Record::default() };
    assert_eq!(
        results(&roster, &bo).records().collect::<Vec<_>>(),
        [(Opponent::Person(ann.profile()), lost_once)]
    );
}

#[test]
fn help_an_engine_a_guest_or_a_small_board_leaves_the_rating_alone_but_not_the_record() {
    let (mut roster, [ann, _]) = roster_of_two();
    let guard = Player::of_level("guard");
    let mut helped = win(&ann, &guard);
    helped.is_rated = false;
    let mut small = Game::new(Position::new(Rule::Freestyle, size(5)));
    (small.seats, small.is_rated) = (Seats::new(ann.clone(), guard), true);
    small.concede(Concession::DrawAgreed);
    let others = [Player::of_engine("Rapfi"), Player::default()].map(|other| win(&ann, &other));
    for game in [helped, small].iter().chain(&others) {
        assert_eq!(enter(&mut roster, game), []);
    }
    let records = results(&roster, &ann).records();
    assert_eq!(records.map(|(_, it)| it.wins + it.draws).collect::<Vec<_>>(), [2, 1, 1]);
    assert_eq!(results(&roster, &ann).rating, Rating::default());
}

#[test]
fn a_result_that_is_offered_again_after_a_restart_is_entered_once() {
    let (mut roster, [ann, bo]) = roster_of_two();
    let finish = Finish::of(&win(&ann, &bo), &mut rng()).unwrap();
    roster.enter(&finish);
    let mut reread = Roster::read(roster.to_json().as_bytes()).unwrap();
    assert_eq!(reread.enter(&finish), []);
    assert_eq!(results(&reread, &ann).rated_games, 1);
}

#[test]
fn two_guests_and_strangers_leave_no_trace() {
    let mut roster = Roster::default();
    let stranger = Player { name: Some("Nakamura".into()), ..Player::default() };
    enter(&mut roster, &win(&Player::default(), &Player::default()));
    enter(&mut roster, &win(&stranger, &Player::of_level("sage")));
    assert_eq!(roster, Roster::default());
}

/// The share of 400 games against Auto that a player of this strength wins, after the first 20.
fn play_auto(roster: &mut Roster, strength: f64, is_rated: bool) -> f64 {
    let rng = &mut rng();
    let mut wins = (0..420).map(|_| {
        let mut players =
            [Player::default(), PlayerKind::Level { id: String::new(), is_auto: true }.into()];
        roster.prepare(&mut players, rng);
        let level: Level = players[1].level().unwrap().parse().unwrap();
        let odds = 10_f64.powf((f64::from(level.rating()) - strength) / 400.0);
        let has_won = rng.random_bool(1.0 / (1.0 + odds));
        let mut game = win(&players[usize::from(!has_won)], &players[usize::from(has_won)]);
        game.is_rated = is_rated;
        enter(roster, &game);
        has_won
    });
    wins.by_ref().take(20).for_each(drop);
    wins.filter(|&has_won| has_won).count() as f64 / 400.0
}

#[test]
fn auto_loses_about_half_its_games_to_anybody_and_the_rating_finds_their_strength() {
    for (strength, is_rated) in
        [500.0, 1070.0, 1630.0, 2300.0].into_iter().zip([true, false, true, true])
    {
        let mut roster = Roster::default();
        let share = play_auto(&mut roster, strength, is_rated);
        assert!((0.44..0.56).contains(&share), "{strength} won {share}");
        let rating = roster.results(None).rating;
        let is_near = (f64::from(rating.points()) - strength).abs() < 150.0;
        assert_eq!((is_near, rating.is_provisional()), (is_rated, !is_rated), "{rating:?}");
    }
}

#[test]
fn a_name_is_tidied_and_must_be_given_and_unique() {
    let (mut roster, [ann, _]) = roster_of_two();
    for bad in [" \n", "ANN", &"x".repeat(41)] {
        assert!(roster.add(bad, "", &mut rng()).is_err(), "{bad}");
    }
    let id = ann.profile().unwrap().to_owned();
    roster.edit(&id, " ann\t<b>& ", "cat").unwrap();
    assert_eq!(roster.name_of(&id), Some("ann <b>&"));
}

#[test]
fn a_deleted_player_keeps_a_name_in_records_becomes_the_guest_and_can_be_restored() {
    let (mut roster, mut players) = roster_of_two();
    enter(&mut roster, &win(&players[0], &players[1]));
    let (whole, ann) = (roster.clone(), players[0].profile().unwrap().to_owned());
    roster.delete(&ann);
    assert_eq!((roster.profiles().count(), roster.name_of(&ann)), (1, Some("Ann")));
    roster.prepare(&mut players, &mut rng());
    assert_eq!(players.map(|player| player.name), [None, Some("Bo".into())]);
    roster.restore(&ann).unwrap();
    assert_eq!(roster, whole);
}

#[test]
fn the_file_reads_back_and_a_damaged_or_newer_one_is_refused() {
    let (mut roster, [ann, bo]) = roster_of_two();
    enter(&mut roster, &win(&ann, &bo));
    let text = roster.to_json();
    let read = Roster::read(text.as_bytes()).unwrap();
    assert_eq!(read.profiles().map(Profile::name).collect::<Vec<_>>(), ["Ann", "Bo"]);
    assert_eq!(results(&read, &ann).rating.points(), results(&roster, &ann).rating.points());
    for (good, bad) in [
        ("\"version\": 1", "\"version\": 2"),
        ("wuzi-players", "wuzi"),
        (ann.profile().unwrap(), "../x"),
        ("350.0", "0"),
        ("]", ""),
    ] {
        assert!(Roster::read(text.replace(good, bad).as_bytes()).is_err(), "{bad}");
    }
}

#[test]
fn the_ladder_leads_up_after_a_win_and_down_only_to_a_level_not_yet_beaten() {
    let (mut roster, [ann, bo]) = roster_of_two();
    let next = |roster: &Roster, winner: &Player, loser: &Player| {
        let mut game = win(winner, loser);
        game.is_counted = true;
        roster.next_opponent(&game)
    };
    let [sprout, novice, sage] = ["sprout", "novice", "sage"].map(Player::of_level);
    assert_eq!(next(&roster, &ann, &sprout), Some(Level::Novice));
    assert_eq!(next(&roster, &novice, &ann), Some(Level::Sprout));
    enter(&mut roster, &win(&ann, &sprout));
    assert_eq!(next(&roster, &novice, &bo), Some(Level::Sprout));
    for (winner, loser) in [(&novice, &ann), (&ann, &sage), (&sprout, &bo), (&ann, &bo)] {
        assert_eq!(next(&roster, winner, loser), None);
    }
}

#[test]
fn the_history_has_the_first_rating_and_then_the_latest() {
    let (mut roster, [ann, _]) = roster_of_two();
    let game = win(&ann, &Player::of_level("guard"));
    let change = enter(&mut roster, &game)[0];
    assert_eq!(results(&roster, &ann).history(), [change.before.points(), change.after.points()]);
    (0..250).for_each(|_| _ = enter(&mut roster, &game));
    let results = results(&roster, &ann);
    assert_eq!((results.history().len(), results.history()[199]), (200, results.rating.points()));
}

#[test]
fn a_game_has_a_reason_for_being_unrated_exactly_when_it_moves_no_rating() {
    let (roster, [ann, bo]) = roster_of_two();
    let all = [ann, bo, Player::default(), Player::of_level("guard"), Player::of_engine("Rapfi")];
    for person in &all[..3] {
        for other in &all {
            let game = win(person, other);
            let is_unmoved = enter(&mut roster.clone(), &game).is_empty();
            assert_eq!(roster.why_unrated(&game).is_some(), is_unmoved, "{person:?}, {other:?}");
        }
    }
}
