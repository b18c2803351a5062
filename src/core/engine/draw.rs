//! Whether the computer takes a draw.

use super::{
    judge::Judge,
    score::{LOGIT, is_loss, is_win},
};
use crate::rules::{Position, Side};

/// With no more places than this left for its five, a side has little to play for.
const FEW_PROSPECTS: usize = 6;

/// It takes a draw when it is lost or cannot win, when it is clearly worse after the opening, and
/// when it is no better in a long game. Otherwise it plays on.
pub fn accepts_draw(position: &Position, side: Side, judge: &mut Judge) -> bool {
    let score = judge.score(position, 1);
    let score = if position.to_move() == Some(side) { score } else { -score };
    let (stones, area) = (position.board().stones().count(), position.size().area());
    let is_past_opening = stones >= (area / 3).min(20);
    let is_long = stones >= (area / 2).min(60);
    !is_win(score)
        && (is_loss(score)
            || is_past_opening && (score < -LOGIT || position.prospects(side) <= FEW_PROSPECTS)
            || is_long && score < LOGIT / 2)
}
