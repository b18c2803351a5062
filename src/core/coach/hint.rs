//! A hint in words. It never praises a move that cannot save the game.

use std::sync::atomic::AtomicBool;

use super::{
    Markup, Remark,
    threats::{self, Tactic, ThreatKind},
};
use crate::{
    engine::{Engine, Level, Limits},
    message,
    rules::{Point, Position, Side},
};

/// As many as the hint itself took.
const NODES: u64 = 150_000;

/// `is_lost` is what [`loses_by_force`] found. A loss at once needs no search.
pub fn hint(position: &Position, point: Point, is_lost: bool) -> Remark {
    let (winner, after) = (position.next_mover().other(), position.with_stone(point));
    let threat = after.to_move().and_then(|_| threats::on_board(&after, winner).into_iter().next());
    let remark = match threat.filter(|threat| threat.kind >= ThreatKind::Four) {
        Some(four) => {
            let five = four.completions[0];
            let words = match winner {
                _ if position.foul_at(five).is_some() => {
                    message!(
                        "Hint: try {point}, but White wins at {five}, where Black may not play"
                    )
                }
                Side::Black => message!("Hint: try {point}, but Black wins at {five}"),
                Side::White => message!("Hint: try {point}, but White wins at {five}"),
            };
            let winning_points = vec![(five, winner, Tactic::Five)];
            let markup = Markup { winning_points, ..Markup::of_threat(&four) };
            Remark::new(words.with("point", point).with("five", five), markup)
        }
        None if is_lost => {
            let words = match winner {
                Side::Black => message!("Hint: try {point}, but Black can force a win"),
                Side::White => message!("Hint: try {point}, but White can force a win"),
            };
            words.with("point", point).into()
        }
        None => Remark::on_move(position, point)
            .within(message!("Hint: try {point}. {purpose}", point = point), "purpose"),
    };
    remark.marking(Markup::of_target(point))
}

/// Whether the opponent is proved to win after a move at this point.
pub fn loses_by_force(position: &Position, point: Point, stop: &AtomicBool) -> bool {
    let (after, limits) = (position.with_stone(point), Limits::nodes(NODES));
    let mut engine = Engine::fitting(Level::HINT.build(), &limits);
    let analysis = engine.analyse(&after, &limits, stop, &mut |_| {});
    analysis.lines.first().and_then(|line| line.win_in()).is_some_and(|plies| plies > 0)
}
