//! The daily puzzle and the three-minute run.

use std::collections::HashSet;

use super::*;
use crate::{
    practice::{
        testing::{right_move, settle, solve},
        *,
    },
    rules::Rule,
};

/// 4 January 2027.
const MONDAY: u32 = 20_822;

/// Plays one move, with its search but none of its pauses.
fn play(run: &mut Sprint, is_right: bool) -> Vec<DrillEffect> {
    let corner = run.attempt().position().legal_points().next().unwrap();
    let effects =
        run.apply(DrillCommand::Play(if is_right { right_move(run.attempt()) } else { corner }));
    match effects.iter().find(|effect| matches!(effect, DrillEffect::Ask(..))) {
        Some(DrillEffect::Ask(ticket, asked)) => {
            run.apply(DrillCommand::Ruled(*ticket, asked.answer()))
        }
        _ => effects,
    }
}

fn solve_one(run: &mut Sprint) -> &'static Puzzle {
    let (puzzle, score) = (run.puzzle(), run.score());
    while run.score() == score {
        let play = DrillCommand::Play(right_move(run.attempt()));
        settle(&mut |command| run.apply(command), play);
    }
    puzzle
}

#[test]
fn every_release_has_the_same_puzzle_on_a_day() {
    let year: Vec<_> = (MONDAY..MONDAY + 364).map(|day| Day(day).puzzle()).collect();
    let digest = year.iter().flat_map(|it| it.id.bytes());
    assert_eq!(
        digest.fold(0_u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())),
        1_164_795_525
    );
    assert_eq!(year.iter().map(|it| &it.id).collect::<HashSet<_>>().len(), 364);
    assert!(year.iter().all(|it| it.rule == Rule::Freestyle));
    assert!(year.chunks(7).all(|week| week.is_sorted_by_key(|it| it.rating)));
    assert_eq!(Day(MONDAY + 364).puzzle(), year[0]);
}

#[test]
fn a_streak_counts_each_day_once_and_ends_at_a_gap() {
    let after = |solved: &[u32], today| {
        let mut streak = Streak::default();
        solved.iter().for_each(|day| streak.extend_to(Day(MONDAY + day)));
        (streak.days(Day(MONDAY + today)), streak.has(Day(MONDAY + today)))
    };
    assert_eq!(after(&[], 0), (0, false));
    assert_eq!(after(&[0, 0, 1, 2], 2), (3, true));
    assert_eq!(after(&[0, 1, 2], 3), (3, false));
    assert_eq!(after(&[0, 1, 2], 4), (0, false));
    assert_eq!(after(&[0, 1, 3], 3), (1, true));
    assert_eq!(after(&[0, 1, 0], 0), (2, true), "a journey to the west");
    assert_eq!(after(&[900, 0, 1], 1), (2, true), "a clock that was wrong");
}

#[test]
fn the_daily_puzzle_counts_once_it_is_played_through_and_is_not_rated() {
    let mut run = DailyRun::new(Progress::default(), Day(MONDAY));
    settle(&mut |command| run.apply(command), DrillCommand::Reveal);
    assert_eq!((run.streak(), run.advance()), (0, vec![DrillEffect::Began]));
    assert!(solve(&mut run).contains(&DrillEffect::Save(Advance::SolvedDaily(Day(MONDAY)))));
    assert_eq!((run.streak(), run.progress().rating), (1, Progress::default().rating));
}

#[test]
fn a_run_gets_harder_and_keeps_its_best_score_as_it_goes() {
    let mut run = Sprint::new(Progress::default(), 1);
    let ratings: Vec<_> = (0..30).map(|_| solve_one(&mut run).rating).collect();
    let sums: Vec<u32> = ratings.chunks(5).map(|five| five.iter().sum()).collect();
    assert!(sums.is_sorted() && ratings[0] < 250 && ratings[29] > 1200, "{ratings:?}");
    assert_eq!((run.progress().best_run, run.progress().tried), (30, 0));
}

#[test]
fn a_run_lasts_three_minutes_from_its_first_stone_less_ten_seconds_a_miss() {
    let mut run = Sprint::new(Progress::default(), 1);
    assert_eq!((run.tick(), run.apply(DrillCommand::Hint)), (vec![], vec![]));
    assert!(play(&mut run, true).contains(&DrillEffect::Tick));
    let DrillEffect::Pause(ticket) = run.attempt().pause() else { panic!("no pause") };
    assert_eq!(run.apply(DrillCommand::PauseOver(ticket)), [DrillEffect::Began]);
    assert!(play(&mut run, false).contains(&DrillEffect::Failed));
    assert_eq!(run.seconds_left(), 170);
    (1..170).for_each(|_| assert_eq!(run.tick(), [DrillEffect::Tick]));
    assert_eq!((run.tick(), run.tick()), (vec![DrillEffect::TimeUp], vec![]));
    assert_eq!(run.facts()[1].to_string(), "That is your best run yet!");
    assert_eq!(play(&mut run, true), []);

    run.advance();
    assert_eq!((run.seconds_left(), run.score(), run.progress().best_run), (180, 0, 1));
    assert_eq!(run.tick(), []);
}
