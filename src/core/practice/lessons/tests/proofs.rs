//! The engine and the referee confirm what each step claims.

use super::{exercise, passed, ruling};
use crate::{
    coach::{
        Markup,
        threats::{Tactic, tactic},
    },
    engine::Threats,
    practice::{
        Exercise, Goal, Miss, Prover, Ruling, after,
        lessons::Lesson,
        puzzles::{Theme, threats_in},
        testing::{AMPLE_NODES, wins_by_force},
    },
    rules::{Foul, Position, Side},
    testing::point,
};

#[test]
fn every_solution_does_what_its_step_asks() {
    let prover = &mut Prover::default();
    for step in Lesson::all().iter().flat_map(|lesson| &lesson.steps) {
        let Exercise { position, goal, solution } = &step.exercise;
        let made = tactic(position, solution[0], step.exercise.player());
        let mut is_attacked = |position: &Position, nodes| {
            prover.engine.solve(position, Threats::ThreesAndFours, nodes).is_some()
        };
        let holds = match *goal {
            Goal::Make(wanted) => made == Some(wanted),
            Goal::FindFoul => position.forbidden().map(|(at, _)| at).eq(solution.iter().copied()),
            Goal::Block => crate::practice::blocks(position, solution[0]),
            Goal::Defend => {
                is_attacked(&passed(position), AMPLE_NODES)
                    && !is_attacked(&after(position, solution), 200_000)
            }
            Goal::WinBy(wanted) => {
                made == Some(wanted) && wins_by_force(prover, position, solution)
            }
            Goal::Choose(choice) => choice.right.contains(&solution[0]),
            Goal::Win => wins_by_force(prover, position, solution),
        };
        assert!(holds, "{}", step.text);
    }
}

#[test]
fn no_board_has_a_threat_that_it_is_not_meant_to() {
    let mut found = Vec::new();
    for lesson in Lesson::all() {
        for (number, step) in (1..).zip(&lesson.steps) {
            let threats = Markup::of_threats(&step.exercise.position).threats;
            found.extend(threats.iter().map(|threat| {
                format!("{} {number}: {:?} {:?}", lesson.id, threat.side, threat.kind)
            }));
        }
    }
    assert_eq!(
        found,
        [
            "five 1: Black Four",
            "five 2: Black Four",
            "fours 1: White Four",
            "fours 2: White Four",
            "fours 3: Black Four",
            "fours 3: White Four",
            "open-fours 1: Black OpenThree",
            "open-fours 2: Black OpenThree",
            "open-threes 2: White OpenThree",
            "open-threes 3: White OpenThree",
            "closed-threes 2: White OpenThree",
            "closed-threes 3: Black OpenThree",
            "four-three 2: White OpenThree",
            "continuous-fours 1: White OpenThree",
            "continuous-fours 2: White OpenThree",
            "defence 1: White OpenThree",
            "which-side 1: White OpenThree",
            "which-side 2: White OpenThree",
            "counter-fours 1: White Four",
            "counter-fours 1: White OpenThree",
            "counter-fours 2: White OpenThree",
            "counter-fours 2: White OpenThree",
            "initiative 3: White OpenThree",
            "exactly-five 1: Black Four",
            "exactly-five 2: Black Four",
            "foul-or-not 1: Black Four",
            "foul-or-not 3: White Four",
            "forcing-a-foul 2: Black OpenThree"
        ]
    );
}

#[test]
fn the_fouls_and_chains_are_the_ones_that_the_texts_name() {
    let foul = |step| exercise("fouls", step).position.forbidden().map(|(_, foul)| foul).next();
    let expected = [Foul::DoubleThree, Foul::DoubleFour, Foul::Overline, Foul::DoubleThree];
    assert_eq!([0, 1, 2, 3].map(foul), expected.map(Some));

    let chain = |id, step| {
        let Exercise { position, solution, .. } = exercise(id, step);
        threats_in(position, &solution[..solution.len() - 1]).unwrap()
    };
    let theme =
        |id, step| Theme::of_win(&exercise(id, step).position, &exercise(id, step).solution);
    assert_eq!(chain("continuous-fours", 0), [Tactic::Four, Tactic::FourThree, Tactic::OpenFour]);
    assert_eq!(theme("continuous-fours", 1), Some(Theme::ContinuousFours));
    assert_eq!(chain("threes-and-fours", 0)[..2], [Tactic::OpenThree, Tactic::FourThree]);
    assert_eq!(chain("threes-and-fours", 1)[0], Tactic::OpenThree);
    assert_eq!(theme("threes-and-fours", 1), Some(Theme::ThreesAndFours));

    assert_eq!([0, 1].map(|step| theme("forcing-a-foul", step)), [Some(Theme::Foul); 2]);
    let is_ready = |step| {
        let Exercise { position, solution, .. } = exercise("forcing-a-foul", step);
        passed(position).foul_at(*solution.last().unwrap()).is_some()
    };
    assert_eq!([0, 1].map(is_ready), [true, false]);

    let danger = |id, step| {
        let Exercise { position, solution, .. } = exercise(id, step);
        tactic(position, solution[0], Side::White)
    };
    assert_eq!(danger("double-three", 1), Some(Tactic::DoubleThree));
    assert_eq!(danger("defence", 1), Some(Tactic::FourThree));

    let plan = |step, line: [&str; 3]| {
        threats_in(&passed(&exercise("stop-it-early", step).position), &line.map(point)).unwrap()
    };
    assert_eq!(plan(0, ["h5", "g5", "h7"]), [Tactic::Four, Tactic::FourThree]);
    assert_eq!(plan(1, ["g4", "h4", "f5"]), [Tactic::Four, Tactic::DoubleThree]);
}

#[test]
fn a_hasty_four_throws_the_win_away_where_a_text_says_so() {
    for (id, step, name) in [
        ("watch-the-block", 0, "g5"),
        ("watch-the-block", 1, "g5"),
        ("saving-fours", 1, "g5"),
        ("saving-fours", 1, "h5"),
    ] {
        let position = after(&exercise(id, step).position, &[point(name)]);
        let reply = Prover::default().outlook(&position, 100_000).unwrap();
        assert!(reply.win_chance() > 0.3, "{id} {name}");
    }
}

#[test]
fn the_other_answers_that_a_text_allows_are_right_and_its_traps_are_wrong() {
    for (id, step, name) in [
        ("open-fours", 0, "d6"),
        ("open-threes", 0, "i6"),
        ("open-threes", 1, "d4"),
        ("open-threes", 2, "c6"),
        ("open-threes", 2, "h6"),
        ("closed-threes", 1, "i2"),
    ] {
        assert!(matches!(ruling(exercise(id, step), name), Ruling::Right(_)), "{id} {name}");
    }
    for (id, step, name, expected) in [
        ("fours", 0, "h8", Miss::Loses),
        ("fours", 2, "h8", Miss::NotAsked),
        ("open-fours", 1, "g7", Miss::NotAsked),
        ("closed-threes", 1, "g7", Miss::Loses),
        ("closed-threes", 2, "d6", Miss::NotAsked),
        ("defence", 0, "d6", Miss::Loses),
        ("counter-fours", 1, "e4", Miss::Loses),
        ("foul-or-not", 1, "f4", Miss::NotAsked),
        ("exactly-five", 0, "f8", Miss::NotAsked),
        ("exactly-five", 1, "f8", Miss::NotAsked),
    ] {
        let ruling = ruling(exercise(id, step), name);
        assert!(matches!(ruling, Ruling::Wrong(fault, _) if fault == expected), "{id} {name}");
    }
}
