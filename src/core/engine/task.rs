//! All that the computer can be asked in a game: a move, a step of the opening, or a draw.

use std::sync::atomic::AtomicBool;

use rand::{SeedableRng, rngs::StdRng};

use super::{
    Limits, Memory, Request, SearchProgress, choose_move,
    draw::accepts_draw,
    judge::Judge,
    player::choose_among,
    renju::Negotiator,
    swap::{lay_stone, pick_side},
};
use crate::{
    game::{Action, Choice, Game, Stage, Step},
    rules::{Move, Side},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    Take(Step),
    /// Take a step of one of renju's tournament openings.
    Negotiate(Stage),
    /// Say whether this side takes a draw.
    WeighDraw(Side),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Move(Move),
    Choice(Choice),
    Draw { accepted: bool },
}

impl Task {
    /// That of whoever has to act.
    pub fn of(game: &Game) -> Option<Self> {
        let (step, course) = (game.step()?, game.course());
        Some(match course.rule().is_for_renju() && course.is_opening() {
            true => Self::Negotiate(course.stage()),
            false => Self::Take(step),
        })
    }
}

impl Answer {
    /// What a seat does with it in the game.
    pub fn action(self) -> Option<Action> {
        match self {
            Self::Move(played) => Some(Action::Move(played)),
            Self::Choice(choice) => Some(Action::Choose(choice)),
            Self::Draw { .. } => None,
        }
    }
}

/// Does a task as the request's level would. Setting `stop` ends it early.
pub fn answer(
    task: &Task,
    request: &Request,
    memory: &Memory,
    stop: &AtomicBool,
    report: &mut dyn FnMut(SearchProgress),
) -> Answer {
    let Request { position, level, seed, time_limit } = request;
    let rng = &mut StdRng::seed_from_u64(*seed);
    let judge = || {
        Judge::new(level.build(), level.judging_nodes(), time_limit.map(Limits::safe_time), stop)
    };
    let mut lay = |is_last| {
        let point = lay_stone(position, is_last, &mut judge(), rng);
        Answer::Move(point.map_or(Move::Pass, Move::Place))
    };
    match *task {
        Task::Negotiate(ref stage) => match Negotiator::new(judge()).decide(stage, position, rng) {
            Action::Choose(choice) => Answer::Choice(choice),
            Action::Move(played) => Answer::Move(played),
            Action::Resign => Answer::Move(Move::Pass),
        },
        Task::Take(Step::Move | Step::Declare { .. } | Step::Offer { .. } | Step::Pick) => {
            Answer::Move(choose_move(request, memory, stop, report))
        }
        Task::Take(Step::Within(1)) => Answer::Move(Move::Place(position.size().centre())),
        Task::Take(step @ (Step::Within(_) | Step::Outside(_))) => {
            let allowed = position.legal_points().filter(|&at| !step.bars(at, position.size()));
            Answer::Move(choose_among(allowed.collect(), request, stop))
        }
        Task::Take(Step::Deal) => lay(false),
        Task::Take(Step::Lay { left }) => lay(left == 1),
        Task::Take(Step::Choose(options)) => {
            Answer::Choice(pick_side(position, options, &mut judge(), rng))
        }
        Task::WeighDraw(side) => {
            Answer::Draw { accepted: accepts_draw(position, side, &mut judge()) }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{
        engine::Level,
        rules::{Position, Rule},
        testing::{board, point, position, size},
    };

    fn ask(task: Task, position: &Position, seed: u64) -> Answer {
        let (position, level) = (position.clone(), Level::Guard);
        let request = Request { position, level, seed, time_limit: None };
        answer(&task, &request, &Memory::default(), &AtomicBool::new(false), &mut |_| {})
    }

    fn choice(moves: &str) -> Answer {
        let options = &[Choice::Black, Choice::White, Choice::AddTwo];
        let step = Step::Choose(options);
        ask(Task::Take(step), &position(Rule::Freestyle, moves), 0)
    }

    #[test]
    fn the_chooser_takes_the_better_side() {
        assert_eq!(choice("h8 a1 h9"), Answer::Choice(Choice::Black));
        assert_eq!(choice("a1 h8 o15"), Answer::Choice(Choice::White));
    }

    #[test]
    fn the_openers_three_stones_vary_and_a_deeper_search_finds_them_even() {
        let (stop, mut seen, mut lead) = (AtomicBool::new(false), HashSet::new(), 0.0);
        for (seed, rule) in (0..8).zip(Rule::ALL.into_iter().cycle()) {
            let mut laid = position(rule, "");
            for left in [3, 2, 1] {
                let task = Task::Take(Step::Lay { left });
                let Answer::Move(stone) = ask(task, &laid, 3 * seed + left as u64) else {
                    panic!("no stone")
                };
                laid.play(stone).unwrap();
            }
            let score = Judge::new(Level::Guard.build(), 200_000, None, &stop).score(&laid, 1);
            lead += (crate::engine::score::win_chance(score) - 0.5).abs() / 8.0;
            seen.insert(laid.moves().to_vec());
        }
        assert!(seen.len() == 8 && lead < 0.1, "{} openings, {lead} from even", seen.len());
    }

    #[test]
    fn the_second_black_stone_keeps_out_of_the_barred_square_but_close_to_it() {
        for seed in 0..5 {
            let moved = ask(Task::Take(Step::Outside(7)), &position(Rule::Renju, "h8 h9"), seed);
            let Answer::Move(Move::Place(at)) = moved else { panic!("no move") };
            assert!((4..=5).contains(&at.distance(point("h8"))), "{at}");
        }
    }

    fn takes_draw(position: &Position) -> [bool; 2] {
        Side::BOTH
            .map(|side| ask(Task::WeighDraw(side), position, 0) == Answer::Draw { accepted: true })
    }

    #[test]
    fn only_the_losing_side_takes_a_draw_and_nobody_at_the_start() {
        assert_eq!(takes_draw(&position(Rule::Freestyle, "h8 a1 i8 a3 j8 a5")), [false, true]);
        assert_eq!(takes_draw(&position(Rule::Freestyle, "h8 h9")), [false, false]);
    }

    #[test]
    fn both_sides_take_a_draw_when_little_is_left_to_play_for() {
        let stones = board(size(5), "a1 b3 c5 d2 e4", "a2 b4 c1 d3");
        let blocked = Position::from_setup(Rule::Freestyle, stones, Side::White).unwrap();
        assert_eq!(takes_draw(&blocked), [true, true]);
    }
}
