//! Random games through every writer, and damaged files through every reader.

use rand::{
    Rng, SeedableRng,
    rngs::StdRng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::*;
use crate::{
    game::{Concession::*, NodeId, Tree},
    rules::{Board, Move, Position, Side},
    testing::size,
};

fn text(rng: &mut StdRng) -> String {
    let pieces =
        ["<b>&]\\", "五子", "(;B[aa])", "\n", ":", " ", "[Key \"x\"]", "{", "Piskvorky 9x9"];
    (0..4).fold("x".to_owned(), |text, _| text + pieces.choose(rng).unwrap())
}

fn random_game(rng: &mut StdRng) -> Game {
    let size = size(rng.random_range(5..=22));
    let mut board = Board::new(size);
    let is_set_up = rng.random_bool(0.3);
    for point in size.points().choose_multiple(rng, if is_set_up { 4 } else { 0 }) {
        board.put(point, *Side::BOTH.choose(rng).unwrap()).unwrap();
    }
    let first = Side::BOTH[usize::from(is_set_up && rng.random())];
    let start = Position::from_setup(*Rule::ALL.choose(rng).unwrap(), board, first).unwrap();

    let (mut tree, mut nodes) = (Tree::default(), vec![NodeId::ROOT]);
    for _ in 0..rng.random_range(1..60) {
        let parent =
            if rng.random_bool(0.8) { nodes[nodes.len() - 1] } else { *nodes.choose(rng).unwrap() };
        let point = size.points().choose(rng).unwrap();
        nodes.push(
            tree.add(parent, if rng.random_bool(0.02) { Move::Pass } else { Move::Place(point) }),
        );
        match rng.random_range(0..20) {
            0 => tree.add_comment(parent, &text(rng)),
            1 => tree.set_label(parent, point, text(rng)),
            _ => {}
        }
    }
    let head = tree.line_from(NodeId::ROOT).choose(rng).unwrap();
    let (mut game, _) = Game::from_tree(start, tree, head);
    [game.seats.players[0].name, game.seats.players[1].name, game.date, game.event] =
        [(); 4].map(|()| rng.random_bool(0.7).then(|| text(rng)));
    let side = *Side::BOTH.choose(rng).unwrap();
    if let Some(&concession) =
        [Resigned(side), OutOfTime(side), Forfeited(side), Unexplained(side), DrawAgreed]
            .get(rng.random_range(0..8))
    {
        game.concede(concession);
    }
    game
}

#[test]
fn what_is_written_reads_back_equal() {
    let (mut rng, mut single_lines) = (StdRng::seed_from_u64(3), 0);
    for _ in 0..1_000 {
        let game = random_game(&mut rng);
        let assumed = Assumed::terms(game.start().rule(), game.start().size());
        for format in [Format::Json, Format::Sgf] {
            let written = format.write(&game).unwrap();
            let (text, warnings) = (written.text(), written.warnings);
            let again = read(text.as_bytes(), Assumed::default()).unwrap();
            assert!(
                again.game == game && again.warnings.is_empty() && warnings.is_empty(),
                "{text}"
            );
        }
        if let Ok(written) = Format::RenLib.write(&game) {
            assert_eq!(
                read(&written.bytes[..], assumed).unwrap().game.tree().move_count(),
                game.tree().move_count()
            );
        }
        for written in
            [Format::Psq, Format::MoveText].into_iter().flat_map(|format| format.write(&game))
        {
            assert_eq!(read(&written.bytes[..], assumed).unwrap().game.position(), game.position());
            single_lines += 1;
        }
    }
    assert!(single_lines > 500);
}

#[test]
fn a_mutated_file_is_refused_or_gives_a_game_that_can_be_saved() {
    let (mut rng, mut accepted) = (StdRng::seed_from_u64(4), 0);
    for _ in 0..3_000 {
        let game = random_game(&mut rng);
        let written = Format::ALL
            .into_iter()
            .filter_map(|format| Some((format, format.write(&game).ok()?.bytes)));
        let only_read = [
            (
                Format::PlayOk,
                &b"[Black \"a\"]\n[GameType \"61,15\"]\n\n1. h8 i9 2. j8 white 3. -- a1 1-0"[..],
            ),
            (Format::RenLib, b"\x78\x08T\x08B\0\x68\x81\x00\x01A\0\x00\x40\x01\x60old\x80"),
            (Format::Pos, b"\x04\x70\xf0\x01\xe0"),
        ];
        for (format, mut bytes) in
            written.chain(only_read.map(|(format, bytes)| (format, bytes.to_vec())))
        {
            for _ in 0..rng.random_range(1..4) {
                let [from, to] = [(); 2].map(|()| rng.random_range(0..bytes.len()));
                bytes[to] = if rng.random_bool(0.8) { bytes[from] } else { rng.random() };
            }
            if let Ok(opened) = Collection::read(&bytes[..], Some(format), Assumed::default())
                .and_then(|file| file.game(0))
            {
                let saved = Format::Json.write(&opened.game).unwrap().text();
                assert!(
                    read(saved.as_bytes(), Assumed::default()).unwrap().game == opened.game,
                    "{saved}"
                );
                accepted += 1;
            }
        }
    }
    assert!(accepted > 5_000);
}
