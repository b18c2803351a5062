//! Stands in for the window, and checks claims against the engine.

use super::{Attempt, Drill, DrillCommand, DrillEffect, Phase, Prover, after};
use crate::rules::{Point, Position};

/// Dozens of times what the miner allows, so that tuning the engine breaks no proof.
pub const AMPLE_NODES: u64 = 3_000_000;

/// Applies a command, and at once all that comes of its searches and pauses.
pub fn settle(
    apply: &mut impl FnMut(DrillCommand) -> Vec<DrillEffect>,
    command: DrillCommand,
) -> Vec<DrillEffect> {
    let mut effects = apply(command);
    for effect in effects.clone() {
        effects.extend(match effect {
            DrillEffect::Ask(ticket, asked) => {
                settle(apply, DrillCommand::Ruled(ticket, asked.answer()))
            }
            DrillEffect::Pause(ticket) => settle(apply, DrillCommand::PauseOver(ticket)),
            _ => Vec::new(),
        });
    }
    effects
}

/// The move that a hint would give.
pub fn right_move(attempt: &Attempt) -> Point {
    attempt.exercise.solution[0]
}

pub fn solve(drill: &mut impl Drill) -> Vec<DrillEffect> {
    let mut effects = Vec::new();
    while drill.attempt().phase() == Phase::Asking {
        let play = DrillCommand::Play(right_move(drill.attempt()));
        effects.extend(settle(&mut |command| drill.apply(command), play));
    }
    assert_eq!(drill.attempt().phase(), Phase::Solved);
    effects
}

pub fn is_lost(prover: &mut Prover, position: &Position) -> bool {
    let outlook = prover.outlook(position, AMPLE_NODES);
    outlook.and_then(|line| line.win_in()).is_some_and(|plies| plies < 0)
}

/// Whether the line ends the game, and each move of the side to move wins against every defence.
pub fn wins_by_force(prover: &mut Prover, position: &Position, line: &[Point]) -> bool {
    // From the end, so that each proof can use the one before.
    let mut defenders_turns = (1..line.len()).step_by(2).rev();
    after(position, line).to_move().is_none()
        && defenders_turns.all(|plies| is_lost(prover, &after(position, &line[..plies])))
}
