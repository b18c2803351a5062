//! Picks out of a game the positions that make fair puzzles.

use wuzi_core::{
    coach::threats::{Tactic, tactic},
    engine::{Limits, Line, Threats},
    practice::{
        Prover, after, forced_foul,
        puzzles::{Puzzle, Theme, threats_in},
    },
    rules::{Move, Point, Position, Rule},
};

use crate::{fingerprint::fingerprint, quota::Quota};

pub const FEWEST_STONES: usize = 8;
const GLANCE_NODES: u64 = 1_000;
const PROOF_NODES: u64 = 40_000;
/// A search that finds no win within this is taken to mean that there is none.
const DOUBT_NODES: u64 = 80_000;
/// Above this chance, a move that is not proved to win may well do so, and a player could not be
/// told that it is wrong.
const CLEARLY_NO_WIN: f64 = 0.7;
/// Below this chance, the only defence may well lose too.
const CLEARLY_HOLDS: f64 = 0.33;
/// Two open twos alone give several ways to win.
const MOST_ANSWERS: usize = 6;
const MOST_TRIES_A_GAME: usize = 6;
const MOST_COUNTERATTACKS: usize = 2;

/// At most one win and one defence, since positions of one game are much alike.
pub fn puzzles_in(game: &[Position], quota: &Quota) -> Vec<Puzzle> {
    let prover = &mut Prover::default();
    let (mut wins, mut defences) = (Vec::new(), Vec::new());
    for (position, next) in game.iter().zip(&game[1..]).skip(FEWEST_STONES) {
        if has_five_point(position) {
            continue;
        }
        let need = |theme, plies| quota.need(position.rule(), theme, plies);
        for candidate in counterattacks(prover, position).into_iter().chain([position.clone()]) {
            if let Some(line) = glance(prover, &candidate) {
                let need = Theme::of_win(&candidate, &line).map(|theme| need(theme, line.len()));
                wins.extend(need.filter(|&need| need > 0.0).map(|need| (need, candidate)));
            }
        }
        // The move that the game chose lost, so there was something to find.
        if need(Theme::Defence, 1) > 0.0
            && glance(prover, position).is_none()
            && glance(prover, next).is_some()
        {
            defences.push(position);
        }
    }
    wins.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut wins = wins.iter().take(MOST_TRIES_A_GAME);
    let win = wins.find_map(|(_, position)| as_win(prover, position, quota));
    win.into_iter().chain(defences.into_iter().find_map(as_defence)).collect()
}

/// The positions after the side to move has overlooked a win by fours and made an open three of
/// its own. They make the sharpest puzzles, since any slow move then loses.
fn counterattacks(prover: &mut Prover, position: &Position) -> Vec<Position> {
    let (side, mut passed) = (position.mover(position.moves().len()), position.clone());
    passed.play(Move::Pass).expect("the game is not over");
    if prover.engine.solve(&passed, Threats::Fours, GLANCE_NODES).is_none() {
        return Vec::new();
    }
    let is_three = |&point: &Point| tactic(position, point, side) == Some(Tactic::OpenThree);
    let threes = position.board().free_points().filter(is_three);
    threes.step_by(2).take(MOST_COUNTERATTACKS).map(|point| after(position, &[point])).collect()
}

fn has_five_point(position: &Position) -> bool {
    let sides = [position.mover(0), position.mover(1)];
    position.board().free_points().any(|at| sides.iter().any(|&side| position.wins_at(at, side)))
}

/// Some winning line, as a cheap guess at the theme.
fn glance(prover: &mut Prover, position: &Position) -> Option<Vec<Point>> {
    let mut solve = |threats| prover.engine.solve(position, threats, GLANCE_NODES);
    let win = solve(Threats::Fours).or_else(|| solve(Threats::ThreesAndFours))?;
    let line = win.points();
    let before_last_defence = &line[..line.len().saturating_sub(2)];
    Some(match forced_foul(&after(position, before_last_defence)) {
        Some(foul) => [before_last_defence, &[foul]].concat(),
        None => line.to_vec(),
    })
}

fn as_win(prover: &mut Prover, position: &Position, quota: &Quota) -> Option<Puzzle> {
    let mut answers = Vec::new();
    has_few_answers(prover, position, &mut answers, 2 * GLANCE_NODES).then_some(())?;
    let solution = Prover::default().play_out(position, &Limits::nodes(PROOF_NODES))?;
    let theme = Theme::of_win(position, &solution)?;
    // A defender's fours that only put off the end make a puzzle longer, not better.
    let delays = solution.len() / 2 - threats_in(position, &solution[..solution.len() - 1])?.len();
    let is_fair = quota.need(position.rule(), theme, solution.len()) > 0.0
        && delays <= usize::from(solution.len() > 5)
        && needs_its_theme(position, theme, &solution)
        && has_few_answers(prover, position, &mut answers, DOUBT_NODES);
    is_fair.then(|| puzzle(position, theme, solution))?
}

/// Whether the solver proves the win, and finds none by plainer means.
pub fn needs_its_theme(position: &Position, theme: Theme, solution: &[Point]) -> bool {
    let solves = |position: &Position, threats| {
        Prover::default().engine.solve(position, threats, PROOF_NODES).is_some()
    };
    match theme {
        Theme::DoubleThree | Theme::ThreesAndFours => {
            !solves(position, Threats::Fours) && solves(position, Threats::ThreesAndFours)
        }
        Theme::Foul => {
            let no_fouls = Position::new(Rule::Freestyle, position.size());
            let start = after(&no_fouls, &points_of(position).unwrap_or_default());
            let outlook = Prover::default().outlook(&after(&start, &solution[..1]), PROOF_NODES);
            let wins_anyway = outlook.and_then(|line| line.win_in()).is_some_and(|plies| {
                plies < 0 && plies.unsigned_abs() as usize <= solution.len() + 2
            });
            !wins_anyway && solves(position, Threats::ThreesAndFours)
        }
        Theme::ContinuousFours => solves(position, Threats::Fours),
        _ => solves(position, Threats::ThreesAndFours),
    }
}

/// Whether few first moves win, and all the others clearly do not. It adds to the known `answers`.
fn has_few_answers(
    prover: &mut Prover,
    position: &Position,
    answers: &mut Vec<Point>,
    nodes: u64,
) -> bool {
    while let Some(line) = prover.outlook_without(position, answers, nodes) {
        if !is_win(&line) || answers.len() == MOST_ANSWERS {
            return line.win_chance() <= CLEARLY_NO_WIN;
        }
        answers.push(line.first());
    }
    true
}

fn as_defence(position: &Position) -> Option<Puzzle> {
    let prover = &mut Prover::default();
    let defence = prover.outlook(position, 10 * GLANCE_NODES)?.first();
    let others = Prover::default().outlook_without(position, &[defence], PROOF_NODES / 2)?;
    others.win_in().filter(|&plies| plies < 0)?;
    let defended = after(position, &[defence]);
    let mut holds = |nodes| {
        let chance = prover.outlook(&defended, nodes).map(|reply| 1.0 - reply.win_chance());
        chance.is_some_and(|chance| (CLEARLY_HOLDS..CLEARLY_NO_WIN).contains(&chance))
    };
    let is_fair = holds(10 * GLANCE_NODES)
        && holds(DOUBT_NODES)
        && prover.engine.solve(&defended, Threats::ThreesAndFours, PROOF_NODES).is_none();
    is_fair.then(|| puzzle(position, Theme::Defence, vec![defence]))?
}

fn is_win(line: &Line) -> bool {
    line.win_in().is_some_and(|plies| plies > 0)
}

/// There are none if the game has a pass.
fn points_of(position: &Position) -> Option<Vec<Point>> {
    position.moves().iter().map(|played| played.point()).collect()
}

pub fn puzzle(position: &Position, theme: Theme, solution: Vec<Point>) -> Option<Puzzle> {
    let (id, rule) = (fingerprint(position.board()), position.rule());
    Some(Puzzle { id, rule, theme, rating: 0, moves: points_of(position)?, solution })
}
