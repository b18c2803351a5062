use rand::{
    Rng, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::*;
use crate::{
    formats::{self, Assumed, Format},
    game::{Excerpt, Game, NodeId},
    rules::{Move, Position, PositionKey, Rule},
    testing::{moves, point, size},
};

fn open(text: &str) -> Game {
    formats::read(text.as_bytes(), Assumed::default()).unwrap().game
}

fn borrowed_after(game: &mut Game, line: &str) -> Borrowed {
    let node = game.add_line(NodeId::ROOT, &moves(line));
    borrowed(game, node, &game.position_at(node))
}

#[test]
fn a_position_by_another_order_or_mirrored_gets_the_librarys_moves_and_words() {
    let mut game = open("(;B[hh];W[ig];B[ii];W[ji]C[After I7, j9 or K8!]LB[jg:a](;B[gg])(;B[jg]))");
    let same = borrowed_after(&mut game, "i7 j7 h8 i9");
    assert_eq!((same.moves, &*same.comments[0]), (moves("g9 j9"), "After I7, j9 or K8!"));
    let mirrored = borrowed_after(&mut game, "h8 g9 g7 f7");
    assert_eq!((mirrored.moves, &*mirrored.comments[0]), (moves("i9 f9"), "After I7, f9 or E8!"));
    assert_eq!(mirrored.labels[&point("f9")], "a");
    assert_eq!(borrowed_after(&mut game, "i9 h8 j7 i7"), Borrowed::default());
}

fn random_node(game: &Game, rng: &mut StdRng) -> NodeId {
    game.tree().walk().map(|(node, _)| node).chain([NodeId::ROOT]).choose(rng).unwrap()
}

/// Its moves keep to the middle of a small board, so that it is full of twins.
fn random_edit(game: &mut Game, rng: &mut StdRng) {
    let (node, played) =
        (random_node(game, rng), *moves("b2 b3 b4 c2 c3 c4 d2 d3 d4 pass").choose(rng).unwrap());
    match rng.random_range(0..20) {
        0 if node != NodeId::ROOT && game.tree().path_to(node).len() > 2 => game.delete(node),
        1 => game.promote(node),
        2 | 3 => game.annotate(node, |notes| {
            notes.comment = ["", "a", "b"].choose(rng).unwrap().to_string()
        }),
        _ => _ = game.add_line(node, &[played]),
    }
}

fn random_library(edits: usize, rng: &mut StdRng) -> Game {
    let mut game = Game::new(Position::new(Rule::Freestyle, size(5)));
    game.make_study();
    (0..edits).for_each(|_| random_edit(&mut game, rng));
    game.bookmark = Some(NodeId::ROOT);
    game
}

#[test]
fn a_position_borrows_a_move_to_each_position_that_a_twin_leads_to() {
    let (game, mut with_twins) = (random_library(600, &mut StdRng::seed_from_u64(1)), 0);
    let key = |node| PositionKey::of(&game.position_at(node)).0;
    let nodes: Vec<_> =
        game.tree().walk().map(|(node, length)| (node, (key(node), length))).collect();
    for &(node, own) in &nodes {
        let position = game.position_at(node);
        let own_moves = game.tree().children(node).map(|child| game.tree().played(child));
        let after = |played: Move| {
            let mut after = position.clone();
            after.play(played).unwrap();
            PositionKey::of(&after).0
        };
        let lent = borrowed(&game, node, &position).moves;
        with_twins += usize::from(!lent.is_empty());
        let mut found: Vec<_> = own_moves.chain(lent).map(after).collect();
        let twins = nodes.iter().filter(|&&(_, other)| other == own);
        let mut wanted: Vec<_> =
            twins.flat_map(|&(twin, _)| game.tree().children(twin)).map(key).collect();
        for keys in [&mut found, &mut wanted] {
            keys.sort();
            keys.dedup();
        }
        assert_eq!(found, wanted);
    }
    assert!(with_twins > 20, "{with_twins}");
}

#[test]
fn edits_are_taken_back_made_again_and_laid_over_the_library_exactly() {
    for seed in 0..40 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let library = random_library(120, rng);
        let (mut game, mut history) = (library.clone(), Vec::new());
        for _ in 0..25 {
            let before = game.clone();
            let ((), mut change) = game.edit(|game| random_edit(game, rng));
            if rng.random_bool(0.2) {
                let after = game.clone();
                game.revert(&mut change);
                assert_eq!(
                    (&game, game.tree().move_count()),
                    (&before, before.tree().walk().count())
                );
                game.revert(&mut change);
                assert_eq!(game, after);
            }
            history.push(change);
            if let Some(mut change) = history.pop_if(|_| rng.random_bool(0.2)) {
                game.revert(&mut change);
            }

            let Excerpt { game: part, ends } = game.excerpt(usize::MAX).unwrap();
            let reread = open(&Format::Json.write(&part).unwrap().text());
            let whole = Excerpt { game: reread, ends }.laid_over(library.clone(), true).unwrap();
            assert_eq!(whole, game);
            assert_eq!(
                whole.excerpt(usize::MAX).unwrap().laid_over(library.clone(), true).unwrap(),
                game
            );
        }
        history.iter_mut().rev().for_each(|change| game.revert(change));
        assert_eq!(game, library);
    }
}

#[test]
fn a_deleted_branch_takes_all_its_moves_and_notes_whatever_was_done_to_it_before() {
    for seed in 0..20 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut game = open(&Format::Json.write(&random_library(60, rng)).unwrap().text());
        for _ in 0..20 {
            let several = |game: &mut Game| (0..3).for_each(|_| random_edit(game, rng));
            let ((), mut change) = game.edit(several);
            (0..rng.random_range(0..3)).for_each(|_| game.revert(&mut change));
            for (node, _) in game.tree().walk() {
                let mut tree = game.tree().clone();
                tree.remove(node);
                assert_eq!(tree.move_count(), tree.walk().count());
                assert!(tree.all_notes().all(|(noted, _)| tree.contains(noted)));
            }
        }
    }
}

#[test]
fn edits_laid_over_a_library_that_has_changed_remove_nothing() {
    let mut game = open("h8 i9 (g7) j10");
    game.edit(|game| game.add_line(NodeId::ROOT, &moves("h8 a1")));
    let whole = game.excerpt(9).unwrap().laid_over(open("h8 i9 (g7 g8) (b2) j10"), false);
    assert_eq!(whole.unwrap().tree(), open("h8 i9 (g7 g8) (a1) (b2) j10").tree());
    assert!(game.excerpt(3).is_none());
}

#[test]
fn a_merge_adds_only_what_is_new() {
    let mut game = open("h8 {Centre} i9 (g7) j10");
    let other = open("h8 {Centre} g7 {Slow} (a1) g8");
    assert_eq!(merge(&mut game, [other.clone(), open("size 19\nh8"), other]).len(), 1);
    assert_eq!(game.tree(), open("h8 {Centre} i9 (g7 {Slow} g8) (a1) j10").tree());
}

#[test]
fn comments_are_found_by_their_words_in_either_case() {
    let game = open("h8 {Чёрные win} i9 {WIN for White} j10");
    let count = |query| commented(game.tree(), query).len();
    assert_eq!(["win", "чёрные", "white win", "draw"].map(count), [2, 1, 1, 0]);
}
