//! From the winning chances before and after a move to its verdict.

use super::opinion::Opinion;
use crate::{
    game::{Judgement, Verdict},
    rules::{Move, Position, Side},
};

/// The least fall in the winning chance that earns each verdict.
const FALLS: [(f64, Verdict); 3] =
    [(0.3, Verdict::Blunder), (0.18, Verdict::Mistake), (0.1, Verdict::Inaccuracy)];
/// A side that is far behind, as White is from the start of a free game, has no such points to
/// lose. It is inaccurate if it keeps less than this share of a chance that is still worth having.
const LEAST_SHARE_KEPT: f64 = 0.2;
const WORTH_HAVING: f64 = 0.03;
/// Below this chance a position is probably lost, though no proof was found.
const HOPELESS: f64 = 0.05;
/// With this chance left, a win has probably only become too slow to prove.
const STILL_WINNING: f64 = 0.95;
/// A loss within this many plies is an oversight however bad the position was.
const OVERSIGHT: usize = 3;
/// With this chance, a player is still in the game.
const IN_THE_GAME: f64 = 0.3;

pub fn judge(before: &Opinion, played: Move, after: &Opinion) -> Judgement {
    let is_best = played == before.best;
    // A proof holds whether or not the next search finds it again.
    let is_foregone = before.is_lost() || is_best && before.is_won();
    let win_chance = thousandths(if is_foregone { before.chance } else { 1.0 - after.chance });
    let best_chance = if is_best { win_chance } else { thousandths(before.chance).max(win_chance) };

    let gives_up_win = before.is_won() && win_chance < STILL_WINNING;
    let was_sound = before.chance >= HOPELESS || after.line.len() <= OVERSIGHT;
    let walks_into_loss = after.is_won() && !before.is_lost() && was_sound;
    let is_as_quick = after.is_lost() && after.line.len() < before.line.len();
    let verdict = match by_fall(best_chance, win_chance) {
        _ if is_best || is_as_quick && before.is_won() => Verdict::Best,
        verdict if gives_up_win || walks_into_loss => verdict.max(Verdict::Mistake),
        verdict => verdict,
    };
    let line_if_won =
        |opinion: &Opinion| if opinion.is_won() { opinion.line.clone() } else { Vec::new() };
    Judgement {
        played,
        verdict,
        win_chance,
        best: before.best,
        best_chance,
        win_before: line_if_won(before),
        loss_after: line_if_won(after),
        rulings: Vec::new(),
    }
}

pub fn by_fall(best_chance: f64, chance: f64) -> Verdict {
    match FALLS.into_iter().find(|&(fall, _)| best_chance - chance >= fall) {
        Some((_, verdict)) => verdict,
        None if best_chance >= WORTH_HAVING && chance < best_chance * LEAST_SHARE_KEPT => {
            Verdict::Inaccuracy
        }
        None => Verdict::Good,
    }
}

/// For a stone of the opening. It has the chance of the position in which free play begins.
pub fn excuse(played: Move, first_free: &Opinion, stones_between: usize) -> Judgement {
    let is_to_move = stones_between % 2 == 1;
    let chance = thousandths(if is_to_move { first_free.chance } else { 1.0 - first_free.chance });
    Judgement {
        played,
        verdict: Verdict::Good,
        win_chance: chance,
        best: played,
        best_chance: chance,
        win_before: Vec::new(),
        loss_after: Vec::new(),
        rulings: Vec::new(),
    }
}

pub fn thousandths(chance: f64) -> f64 {
    (chance * 1000.0).round() / 1000.0
}

/// A side's winning chance after the move with this index.
pub fn chance_for(side: Side, game: &Position, index: usize, judged: &Judgement) -> f64 {
    if game.mover(index) == side { judged.win_chance } else { 1.0 - judged.win_chance }
}

/// The index of the move that decided the game: the last by which the side that ended behind threw
/// away a fair chance, or else the last by which it walked into a forced loss, or else the costliest.
pub fn turning_point(game: &Position, judgements: &[Judgement]) -> Option<usize> {
    let (last, earlier) = judgements.split_last()?;
    let bad = judgements.iter().enumerate().filter(|(_, judged)| judged.verdict.is_bad());
    let ends_behind =
        |index| chance_for(game.mover(index), game, earlier.len(), last) < IN_THE_GAME;
    let is_decisive = |&(index, judged): &(usize, &Judgement)| {
        ends_behind(index) && judged.best_chance >= IN_THE_GAME
    };
    let cost = |judged: &Judgement| judged.best_chance - judged.win_chance;
    let costliest = bad.clone().max_by(|one, other| cost(one.1).total_cmp(&cost(other.1)));
    let is_fatal = |&(index, judged): &(usize, &Judgement)| {
        ends_behind(index) && judged.best_chance > 0.0 && !judged.loss_after.is_empty()
    };
    bad.clone()
        .rfind(is_decisive)
        .or(bad.clone().rfind(is_fatal))
        .or(costliest)
        .map(|(index, _)| index)
}
