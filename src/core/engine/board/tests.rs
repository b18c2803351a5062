use super::*;
use crate::{
    engine::testing::crowded_game,
    rules::{Move, Point},
    testing::{point, stones},
};

fn positions(sizes: impl IntoIterator<Item = u8> + Clone, games: u64) -> Vec<Position> {
    let games = |rule| {
        let sizes = sizes.clone().into_iter();
        sizes.flat_map(move |lines| {
            (0..games)
                .flat_map(move |game| crowded_game(rule, lines, 100 * game + u64::from(lines)))
        })
    };
    Rule::ALL.into_iter().flat_map(games).collect()
}

fn after(position: &Position, point: Point) -> Position {
    let mut next = position.clone();
    next.play(Move::Place(point)).unwrap();
    next
}

/// By the referee alone: whether the side to move can make five within this many plies.
fn wins_within(position: &Position, plies: u32) -> bool {
    let Some(side) = position.to_move() else { return false };
    position.board().free_points().any(|point| position.wins_at(point, side))
        || plies > 1
            && position.legal_points().any(|p| loses_within(&after(position, p), plies - 1))
}

fn loses_within(position: &Position, plies: u32) -> bool {
    position.to_move().is_some()
        && position.legal_points().all(|point| wins_within(&after(position, point), plies - 1))
}

#[test]
fn fives_and_fouls_agree_with_the_referee_under_every_rule_and_size() {
    for position in positions(5..=22, 1) {
        let mut board = PatternBoard::new(&position);
        for point in position.board().free_points() {
            let fives =
                Side::BOTH.map(|side| board.threat(point.into(), side) == ThreatLevel::Five);
            assert_eq!(fives, Side::BOTH.map(|side| position.wins_at(point, side)), "{position:?}");
            assert_eq!(board.is_foul(point.into()), position.foul_at(point).is_some());
        }
    }
}

#[test]
fn threes_that_are_not_real_make_no_foul() {
    let mut false_alarms = 0;
    for position in (0..150).flat_map(|seed| crowded_game(Rule::Renju, 15, seed)) {
        let mut board = PatternBoard::new(&position);
        for cell in board.free() {
            if board.pattern(cell, board.to_move()).may_be_foul() {
                let is_foul = position.foul_at(cell.point()).is_some();
                assert_eq!(board.is_foul(cell), is_foul, "{} in {position:?}", cell.point());
                false_alarms += usize::from(!is_foul);
            }
        }
    }
    assert!(false_alarms > 100, "only {false_alarms} points needed the recursion");
}

#[test]
fn moves_and_undos_leave_what_a_fresh_look_finds() {
    for position in positions([5, 9, 15, 22], 1) {
        let mut board = PatternBoard::new(&position);
        let key = board.key();
        for cell in board.near().into_iter().step_by(7) {
            let expected = board.key_after(cell);
            board.play(cell);
            assert_eq!(board.key(), expected);
            board.undo();
        }
        assert_eq!(board.key(), key);
        for side in Side::BOTH {
            for cell in board.free() {
                let shapes = board.shapes(cell, side);
                assert_eq!(shapes.all(), board.bitboard.shapes(cell, side));
                assert_eq!(board.pattern(cell, side), board.tables[side as usize].get(shapes));
            }
            let threats = || board.free().into_iter().map(|cell| (cell, board.threat(cell, side)));
            let fours = threats().filter(|&(_, threat)| threat >= ThreatLevel::Four);
            assert_eq!(board.fours(side), fours.map(|(cell, _)| cell).collect());
            for counted in [
                ThreatLevel::DoubleThree,
                ThreatLevel::FourThree,
                ThreatLevel::Unstoppable,
                ThreatLevel::Five,
            ] {
                let count = threats().filter(|&(_, threat)| threat == counted).count();
                assert_eq!(board.count(side, counted), count as u64);
            }
        }
    }
}

#[test]
fn an_unstoppable_threat_is_just_one_that_wins_in_three_plies() {
    let mut wins = 0;
    for position in positions([6, 8], 4) {
        let (board, side) = (PatternBoard::new(&position), position.to_move().unwrap());
        if Side::BOTH.into_iter().any(|side| board.has(side, ThreatLevel::Five)) {
            continue;
        }
        for point in position.legal_points() {
            let is_claimed = board.threat(point.into(), side) == ThreatLevel::Unstoppable;
            // In renju a plain four can win too, by a foul, and that is left to the search.
            if is_claimed || position.rule() != Rule::Renju {
                assert_eq!(loses_within(&after(&position, point), 2), is_claimed, "{position:?}");
            }
            wins += usize::from(is_claimed);
        }
    }
    assert!(wins > 50, "only {wins} wins were tried");
}

#[test]
fn every_move_that_is_left_out_of_the_defences_loses() {
    let mut tried = [0; Danger::COUNT];
    for position in positions([7, 8], 12) {
        let board = PatternBoard::new(&position);
        let has_five = Side::BOTH.into_iter().any(|side| board.has(side, ThreatLevel::Five));
        let Some(defences) = (!has_five).then(|| board.defences()).flatten() else { continue };
        let attacker = board.to_move().other();
        let (threat, plies) = match board.danger() {
            Danger::Unstoppable => (ThreatLevel::Unstoppable, 2),
            _ => (ThreatLevel::FourThree, 4),
        };
        for point in position.legal_points().filter(|&point| !defences.contains(point.into())) {
            let next = after(&position, point);
            let mut attacks = board.cells_with(attacker, threat).map(Cell::point);
            let wins = |attack| attack != point && loses_within(&after(&next, attack), plies);
            assert!(attacks.any(wins), "{point} holds in {position:?}");
            tried[board.danger() as usize] += 1;
        }
    }
    assert!(tried[1..].iter().all(|&count| count > 300), "too few were tried: {tried:?}");
}

#[test]
fn a_caro_four_can_be_stopped_beyond_its_free_end() {
    let board = PatternBoard::new(&stones(Rule::Caro, "c8", "d8 e8 f8 g8"));
    assert_eq!(board.blocks()[..], ["h8", "i8"].map(|name| Cell::from(point(name))));
}

#[test]
fn patterns_come_in_the_order_of_their_ranks() {
    assert!(patterns().map(|pattern| rank(&pattern)).eq(0..3876));
}
