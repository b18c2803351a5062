//! Which puzzles a player is given, and what is kept of the results.

use std::collections::HashSet;

use super::*;
use crate::{
    formats::Stored,
    practice::{
        testing::{settle, solve},
        *,
    },
    rules::{Position, Rule, Side},
    testing::{board, point, position, size},
};

fn newcomer() -> PuzzleRun {
    PuzzleRun::new(Progress::default(), Topic::Any)
}

fn give_up(run: &mut PuzzleRun) {
    settle(&mut |command| run.apply(command), DrillCommand::Reveal);
}

/// The next puzzles, of which those with these indexes are missed.
fn take(run: &mut PuzzleRun, count: usize, missed: &[usize]) -> Vec<&'static Puzzle> {
    let turn = |index| {
        let puzzle = run.puzzle().unwrap();
        if missed.contains(&index) {
            give_up(run)
        } else {
            _ = solve(run)
        }
        run.advance();
        puzzle
    };
    (0..count).map(turn).collect()
}

fn unblocked_four() -> Problem {
    let position = position(Rule::Renju, "h8 g8 i8 a1 j8 a3 k8");
    Problem::new(&position, Theme::BlockFour, &[point("l8")]).unwrap()
}

#[test]
fn a_newcomers_first_fourteen_are_easy_varied_new_and_freestyle_whichever_are_missed() {
    let all: Vec<_> = (0..14).collect();
    for missed in [&[0, 2, 3, 6, 7, 10, 12][..], &[1, 4, 8, 9, 13], &[3, 7, 11], &all] {
        let puzzles = take(&mut newcomer(), 14, missed);
        let told: Vec<_> = puzzles.iter().map(|it| (it.theme, it.rating)).collect();
        assert_eq!(puzzles[0].theme, Theme::Five);
        assert!(puzzles[..3].iter().all(|it| it.solution.len() <= 3), "{told:?}");
        assert!(puzzles.iter().all(|it| it.rule == Rule::Freestyle && it.rating < 800), "{told:?}");
        assert!(puzzles.windows(2).all(|two| two[0].theme != two[1].theme), "{told:?}");
        assert!(puzzles.iter().map(|it| it.theme).collect::<HashSet<_>>().len() >= 3, "{told:?}");
        assert_eq!(puzzles.iter().map(|it| &it.id).collect::<HashSet<_>>().len(), 14);
    }
}

#[test]
fn the_first_miss_costs_little_whenever_it_comes() {
    for solved in 0..6 {
        let mut run = newcomer();
        take(&mut run, solved, &[]);
        give_up(&mut run);
        assert!((-32..0).contains(&run.gain()), "{}", run.gain());
    }
}

#[test]
fn puzzles_get_harder_while_they_are_solved_and_easier_when_missed() {
    let mut run = newcomer();
    let peak = take(&mut run, 16, &[])[15].rating;
    assert!(peak > 1200, "{peak}");
    take(&mut run, 6, &[0, 1, 2, 3, 4, 5]);
    assert!(run.puzzle().unwrap().rating < peak - 100);
}

#[test]
fn a_hinted_solve_counts_as_such_until_it_is_solved_without() {
    let mut run = newcomer();
    let puzzle = run.puzzle().unwrap();
    run.apply(DrillCommand::Hint);
    assert!(solve(&mut run).contains(&DrillEffect::Save(Advance::Graded(puzzle, Grade::Helped))));
    let mut progress = run.progress().clone();
    assert_eq!((progress.solved_count(), progress.hinted_count(), run.gain()), (1, 1, 0));
    progress.advance(Advance::Graded(puzzle, Grade::Solved));
    assert_eq!((progress.solved_count(), progress.hinted_count()), (1, 0));
}

#[test]
fn a_missed_puzzle_comes_back_unrated_and_later_each_time() {
    let mut run = newcomer();
    let puzzles = take(&mut run, 90, &[0, 23]);
    let turns: Vec<_> = (0..90).filter(|&turn| puzzles[turn] == puzzles[0]).collect();
    assert_eq!(turns, [0, 23, 65]);

    let mut run = newcomer();
    take(&mut run, 23, &[0]);
    solve(&mut run);
    assert_eq!(run.gain(), 0);
}

#[test]
fn a_rule_joins_the_puzzles_after_its_lesson_or_once_it_has_been_chosen() {
    let rules = |advances: &[Advance]| {
        let mut progress = Progress::default();
        advances.iter().for_each(|advance| progress.advance(advance.clone()));
        let puzzles = take(&mut PuzzleRun::new(progress, Topic::Any), 30, &[2, 5, 8, 11, 14]);
        Rule::ALL
            .into_iter()
            .filter(|&rule| puzzles.iter().any(|it| it.rule == rule))
            .collect::<Vec<_>>()
    };
    let chosen = |rule| Advance::Filtered(Filter { rule, ..Filter::default() });
    assert_eq!(rules(&[]), [Rule::Freestyle]);
    assert_eq!(rules(&[Advance::Learned("fouls")]), [Rule::Freestyle, Rule::Renju]);
    assert_eq!(rules(&[chosen(Some(Rule::Caro))]), [Rule::Caro]);
    assert_eq!(rules(&[chosen(Some(Rule::Caro)), chosen(None)]), [Rule::Freestyle, Rule::Caro]);
}

#[test]
fn every_filter_gives_a_puzzle_of_its_kind_and_of_its_difficulty_if_there_is_one() {
    let progress = Progress::default();
    for theme in Theme::ALL.map(Some).into_iter().chain([None]) {
        for rule in Rule::ALL.map(Some).into_iter().chain([None]) {
            for difficulty in Difficulty::ALL {
                let filter = Filter { theme, rule, difficulty: Some(difficulty) };
                let puzzle = progress.next_puzzle(filter);
                let fits = |it: &Puzzle| difficulty.ratings().contains(&it.rating);
                let is_alike = |it: &&Puzzle| filter.admits(it) && it.rule == puzzle.rule;
                assert!(filter.admits(puzzle), "{filter:?}");
                assert_eq!(
                    fits(puzzle),
                    Puzzle::all().iter().filter(is_alike).any(fits),
                    "{filter:?}"
                );
            }
        }
    }
}

#[test]
fn a_filter_holds_even_after_its_last_new_puzzle() {
    let filter = Filter { theme: Some(Theme::OpenFour), rule: Some(Rule::Caro), difficulty: None };
    let mut run = newcomer();
    run.set_filter(filter);
    assert!(take(&mut run, 40, &[]).into_iter().all(|puzzle| filter.admits(puzzle)));
    let all = Puzzle::all().iter().filter(|puzzle| filter.admits(puzzle)).count();
    assert_eq!(run.progress().solved_count(), all);
}

#[test]
fn a_run_of_one_theme_leaves_the_filter_alone_and_its_misses_mark_the_theme_as_weak() {
    let mut run = PuzzleRun::new(Progress::default(), Topic::Theme(Theme::BlockThree));
    assert!(take(&mut run, 3, &[0]).iter().all(|it| it.theme == Theme::BlockThree));
    assert_eq!(
        (run.progress().filter(), run.progress().weak_themes()),
        (Filter::default(), vec![])
    );
    take(&mut run, 1, &[0]);
    assert_eq!(run.progress().weak_themes(), [Theme::BlockThree]);
    take(&mut run, 3, &[]);
    assert_eq!(run.progress().weak_themes(), []);
}

#[test]
fn a_mistake_from_a_game_comes_back_among_the_puzzles_until_it_is_put_right() {
    let mut progress = Progress::default();
    progress.advance(Advance::Erred(unblocked_four()));
    let mut run =
        PuzzleRun::new(Progress::read(progress.to_json().as_bytes()).unwrap(), Topic::Any);
    take(&mut run, 2, &[]);
    assert_eq!((run.puzzle(), run.attempt().position().last_point()), (None, Some(point("k8"))));
    assert_eq!(run.facts()[0].to_string(), "This position is from one of your own games.");
    solve(&mut run);
    assert_eq!((run.gain(), run.progress().mistake_count()), (0, 0));

    let mut progress = run.progress().clone();
    progress.advance(Advance::Erred(unblocked_four()));
    assert_eq!(progress.mistake_count(), 0, "the same game was reviewed again");
}

#[test]
fn a_run_of_mistakes_asks_each_once_on_its_own_board() {
    let small =
        Position::from_setup(Rule::Caro, board(size(9), "a1", "c5 d5 e5"), Side::White).unwrap();
    // The line stops short of five, at the opponent's move.
    let win = Problem::new(&small, Theme::OpenFour, &["f5", "g5"].map(point)).unwrap();
    let mut progress = Progress::default();
    [win, unblocked_four()].into_iter().for_each(|it| progress.advance(Advance::Erred(it)));
    let mut run = PuzzleRun::new(progress, Topic::Mistakes);
    assert_eq!((run.attempt().position(), run.has_more()), (&small, true));
    solve(&mut run);
    run.advance();
    give_up(&mut run);
    assert_eq!((run.has_more(), run.advance(), run.progress().mistake_count()), (false, vec![], 1));
}

#[test]
fn a_mistake_that_cannot_be_played_is_kept_in_the_file_but_never_asked() {
    let start = position(Rule::Freestyle, "h8");
    assert_eq!(Problem::new(&start, Theme::Defence, &[]), None);
    assert_eq!(Problem::new(&start, Theme::Defence, &[point("h8")]), None);
    let mut progress = Progress::default();
    progress.advance(Advance::Erred(unblocked_four()));
    for (old, new) in
        [("l8", "z99"), ("l8", "h8"), ("block-four", "later"), ("renju", "pente"), ("15", "5")]
    {
        let progress = Progress::read(progress.to_json().replace(old, new).as_bytes()).unwrap();
        assert!(progress.to_json().contains(new) && progress.mistake_count() == 0, "{new}");
        assert!(PuzzleRun::new(progress, Topic::Mistakes).puzzle().is_some());
    }
}

#[test]
fn learning_goes_on_after_the_furthest_lesson_and_then_fills_the_gaps() {
    let (all, mut progress) = (lessons::Lesson::all(), Progress::default());
    let mut after_taking = |index: usize| {
        progress.advance(Advance::Learned(all[index].id));
        progress.next_lesson().map(|lesson| lesson.id)
    };
    assert_eq!(after_taking(3), Some(all[4].id));
    assert_eq!(after_taking(all.len() - 1), Some(all[0].id));
    assert_eq!((0..all.len()).map(after_taking).fold(None, |_, next| next), None);
}

const VERSION_1: &str = r#"{"format": "wuzi-progress", "version": 1, "rating": 812, "tried": 9,
    "streak": 2, "theme": "defence", "rule": null, "lessons": ["five"], "later": true,
    "missed": {"0000aaaa": {"times": 1, "due": 7}}, "solved": ["0000bbbb", "0000cccc"]}"#;

#[test]
fn version_1_of_the_progress_opens_and_keeps_ids_that_it_does_not_know() {
    let progress = Progress::read(VERSION_1.as_bytes()).unwrap();
    assert_eq!((progress.rating, progress.tried, progress.solved_count()), (812, 9, 2));
    assert_eq!(progress.next_puzzle(progress.filter()).theme, Theme::Defence);
    assert!(progress.to_json().contains("0000aaaa"));
    assert_eq!(Progress::read(progress.to_json().as_bytes()), Ok(progress.clone()));
    assert_eq!(Progress::read(format!("\u{feff}{VERSION_1}").as_bytes()), Ok(progress));
}

#[test]
fn progress_that_is_damaged_foreign_or_newer_is_refused_with_the_cause() {
    for (text, cause) in [
        (&VERSION_1[..90], "ends too soon"),
        (&VERSION_1.replace("812", "-1"), "wrong kind"),
        (&VERSION_1.replace("wuzi-progress", "wuzi"), "(format)"),
        (&VERSION_1.replace(r#""version": 1"#, r#""version": 2"#), "version 2"),
    ] {
        let error = Progress::read(text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
