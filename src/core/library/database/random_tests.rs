//! The explorer against a plain replay of every game.

use std::collections::{BTreeMap, BTreeSet};

use rand::{
    Rng, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{tests::Rig, *};
use crate::{
    formats::Format,
    game::{Concession, Game, Outcome},
    rules::{Move, Point, Position, Rule, Side, Symmetry},
    testing::size,
};

/// Few points, so that games meet, by other orders and in other views too.
fn random_game(rng: &mut StdRng) -> Game {
    let (size, view) =
        (size(*[7, 7, 7, 6].choose(rng).unwrap()), *Symmetry::ALL.choose(rng).unwrap());
    let rule = *[Rule::Renju, Rule::Renju, Rule::Renju, Rule::Caro].choose(rng).unwrap();
    let mut game = Game::new(Position::new(rule, size));
    for _ in 0..rng.random_range(0..7) {
        let point: Point = ["d4", "d5", "e5", "d3", "c4"].choose(rng).unwrap().parse().unwrap();
        let played = if rng.random_bool(0.1) { Move::Pass } else { Move::Place(point) };
        game.record(view.apply_to_move(size, played)).ok();
    }
    for player in &mut game.seats.players {
        player.name = ["Ann", "Bob", "Cy"].choose(rng).map(|&name| name.into());
    }
    game.date = rng
        .random_bool(0.8)
        .then(|| format!("{}-0{}-01", rng.random_range(2000..2004), rng.random_range(1..4)));
    let ends = Side::BOTH.map(Concession::Resigned).into_iter().chain([Concession::DrawAgreed]);
    ends.choose(rng).filter(|_| rng.random_bool(0.9)).inspect(|&end| game.concede(end));
    game
}

fn random_filter(rng: &mut StdRng) -> Filter {
    let date = |rng: &mut StdRng| {
        ["2001", "2002", "2002-02"]
            .choose(rng)
            .filter(|_| rng.random_bool(0.25))
            .and_then(|it| days_of(it))
    };
    Filter {
        player: Who::matching(["", "", "ann"].choose(rng).unwrap()),
        side: Side::BOTH.choose(rng).copied().filter(|_| rng.random()),
        since: date(rng).map(|days| *days.start()),
        until: date(rng).map(|days| *days.end()),
        scope: if rng.random_bool(0.15) { Scope::Own } else { Scope::All },
        ..Filter::default()
    }
}

fn passes(filter: &Filter, game: &Game, is_own: bool) -> bool {
    let is_ann = |side| {
        game.seats.player(side).label() == Some("Ann") && filter.side.is_none_or(|it| it == side)
    };
    let day = game.date.as_ref().map(|date| date.replace('-', "").parse::<u32>().unwrap());
    (filter.player.is_none() || Side::BOTH.into_iter().any(is_ann))
        && (filter.scope == Scope::All || is_own)
        && filter.since.is_none_or(|since| day.is_some_and(|day| day >= since))
        && filter.until.is_none_or(|until| day.is_some_and(|day| day <= until))
}

/// If the game reaches the position: its next move there, in each view that makes the two agree.
fn replay(game: &Game, wanted: &Position) -> Option<BTreeSet<String>> {
    let (mut position, size) = (game.start().clone(), wanted.size());
    (position.rule() == wanted.rule() && position.size() == size).then_some(())?;
    for next in game.position().moves().iter().map(Some).chain([None]) {
        let agrees = |view: &&Symmetry| {
            let stone_at = |point| wanted.board().stone_at(view.apply(size, point));
            position.next_mover() == wanted.next_mover()
                && size.points().all(|point| position.board().stone_at(point) == stone_at(point))
        };
        let views: Vec<_> = Symmetry::ALL.iter().filter(agrees).collect();
        if !views.is_empty() {
            let turned = |view: &Symmetry| Some(view.apply_to_move(size, *next?).to_string());
            return Some(views.into_iter().filter_map(turned).collect());
        }
        position.play(*next?).unwrap();
    }
    None
}

fn count(score: &mut Outcomes, game: &Game) {
    score.games += 1;
    match game.outcome().map(Outcome::winner) {
        Some(Some(Side::Black)) => score.black_wins += 1,
        Some(Some(Side::White)) => score.white_wins += 1,
        Some(None) => score.draws += 1,
        None => {}
    }
}

#[test]
fn the_explorers_counts_are_those_of_a_plain_replay() {
    let (rng, mut rig, mut games) = (&mut StdRng::seed_from_u64(15), Rig::new(), Vec::new());
    for name in ["a", "gone", "b"] {
        let mut some: Vec<_> = (0..150).map(|_| random_game(rng)).collect();
        some.iter_mut().for_each(|game| game.event = Some(name.into()));
        let text: String =
            some.iter().map(|game| Format::Sgf.write(game).unwrap().text()).collect();
        rig.import(name, text);
        games.extend(some.into_iter().filter(|_| name != "gone").map(|game| (game, false)));
    }
    rig.database.remove("gone").unwrap();
    for number in 0..40 {
        let game = random_game(rng);
        rig.write(&format!("{OWN_GAMES}/{number}.json"), Format::Json.write(&game).unwrap().bytes);
        games.push((game, true));
    }
    rig.database.index_own_games().unwrap();

    let mut crowded = 0;
    for _ in 0..600 {
        let (position, filter) = (random_game(rng).position().clone(), random_filter(rng));
        let (mut score, mut by_move) = (Outcomes::default(), BTreeMap::<_, Outcomes>::new());
        for (game, _) in games.iter().filter(|(game, is_own)| passes(&filter, game, *is_own)) {
            let Some(next) = replay(game, &position) else { continue };
            count(&mut score, game);
            (!next.is_empty()).then(|| count(by_move.entry(next).or_default(), game));
        }
        let found = rig.database.explore(&position, &filter).unwrap();
        assert_eq!(
            (found.score, found.moves.len()),
            (score, by_move.len()),
            "{position:?} {filter:?}"
        );
        assert!(found.moves.iter().rev().is_sorted_by_key(|it| it.score.games));
        for Continuation { played, score } in found.moves {
            let equal = by_move.iter().find(|(twins, _)| twins.contains(&played.to_string()));
            assert_eq!(equal.map(|(_, &expected)| expected), Some(score));
        }
        let ids = rig.database.games_at(&position, &filter, 5).unwrap();
        assert_eq!(ids.len(), score.games.min(5));
        for game in ids.into_iter().map(|id| rig.database.game(id).unwrap().game.unwrap()) {
            let (node, view) = turn_to_match(&game, &position).unwrap();
            let is_there = |(at, side)| {
                position.board().stone_at(view.apply(position.size(), at)) == Some(side)
            };
            assert!(game.position_at(node).board().stones().all(is_there));
        }
        crowded += usize::from(filter.is_coarse() && score.games >= collections::TALLIED);
    }
    assert!(crowded > 50, "only {crowded} answers came from the tallies");
}
