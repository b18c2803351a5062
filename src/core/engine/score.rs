//! The worth of a position to the side to move: an estimate, or a proved win or loss.

pub type Score = i32;

/// An estimate is the logarithm of the odds of winning, times this.
pub const LOGIT: Score = 200;
/// What [`LOGIT`] comes to in the results of games, by `tune chances`.
const FITTED_LOGIT: Score = 250;
pub const MAX_ESTIMATE: Score = 3000;
pub const DRAW: Score = 0;

const WIN: Score = 30_000;
/// No game is long enough to bring a win below this.
const SLOWEST_WIN: Score = WIN - 1000;
pub const INFINITE: Score = WIN + 1;

/// The five is made with this move, counting the first move from the root as 1.
pub const fn win_in(plies: usize) -> Score {
    WIN - plies as Score
}

pub const fn loss_in(plies: usize) -> Score {
    -win_in(plies)
}

pub const fn is_win(score: Score) -> bool {
    score >= SLOWEST_WIN
}

pub const fn is_loss(score: Score) -> bool {
    score <= -SLOWEST_WIN
}

pub const fn is_proved(score: Score) -> bool {
    is_win(score) || is_loss(score)
}

/// The plies to the end of the game, negative for a loss.
pub fn plies_to_end(score: Score) -> Option<i32> {
    is_proved(score).then(|| score.signum() * WIN - score)
}

/// The same outcome, counted from a root that lies `plies` further back.
pub fn delayed(score: Score, plies: i32) -> Score {
    if is_proved(score) { score - score.signum() * plies } else { score }
}

/// The expected result of a search's score, from 0 for a loss to 1 for a win.
pub fn win_chance(score: Score) -> f64 {
    logistic(score, FITTED_LOGIT)
}

/// A winning chance for a player to read. Only a proof is 0 or 100.
pub fn percent(chance: f64) -> u8 {
    let rounded = (chance * 100.0).round() as u8;
    if chance == 0.0 || chance == 1.0 { rounded } else { rounded.clamp(1, 99) }
}

/// The expected result, if a score of `scale` means odds of e to 1.
pub fn logistic(score: Score, scale: Score) -> f64 {
    if is_proved(score) {
        f64::from(is_win(score))
    } else {
        1.0 / (1.0 + (-f64::from(score) / f64::from(scale)).exp())
    }
}
