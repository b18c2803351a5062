//! What a lesson is made of.

use std::sync::LazyLock;

use super::{Chapter, Term, attack, basics, defence, other_rules, renju, strategy};
use crate::{
    message,
    message::Message,
    practice::{Choice, Exercise, Goal, puzzles::Theme},
    rules::{Board, Point, Position, Rule, Side, Size},
};

const LINES: u64 = 11;
const CHECKED: &str = "a test builds every lesson";

pub struct Lesson {
    /// Progress files hold it.
    pub id: &'static str,
    pub chapter: Chapter,
    pub title: Message,
    pub summary: Message,
    /// The terms that it is the first to use, and explains.
    pub teaches: &'static [Term],
    /// The puzzles that train it.
    pub theme: Option<Theme>,
    pub steps: Vec<LessonStep>,
}

pub struct LessonStep {
    /// Teaches one thing, and asks for a move that uses it.
    pub text: Message,
    pub exercise: Exercise,
    /// Whether the threats and Black's forbidden points are marked before the first move.
    pub is_marked: bool,
}

impl Lesson {
    /// In the order to take them.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Lesson>> = LazyLock::new(|| {
            let chapters = [
                basics::all,
                attack::all,
                defence::all,
                strategy::all,
                other_rules::all,
                renju::all,
            ];
            chapters.into_iter().flat_map(|lessons| lessons()).collect()
        });
        &ALL
    }

    pub fn with_id(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|lesson| lesson.id == id)
    }
}

/// A position in the making, with the names of Black's stones and White's.
pub(super) struct Diagram {
    rule: Rule,
    stones: [&'static str; 2],
    player: Side,
    is_marked: bool,
}

pub(super) fn stones(black: &'static str, white: &'static str) -> Diagram {
    Diagram { rule: Rule::Freestyle, stones: [black, white], player: Side::Black, is_marked: false }
}

impl Diagram {
    pub fn under(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    pub fn for_white(self) -> Self {
        Self { player: Side::White, ..self }
    }

    pub fn marked(self) -> Self {
        Self { is_marked: true, ..self }
    }

    pub fn ask(self, goal: Goal, solution: &str, text: Message) -> LessonStep {
        let mut board = Board::new(Size::try_from(LINES).expect(CHECKED));
        for (side, names) in Side::BOTH.into_iter().zip(self.stones) {
            points(names).into_iter().for_each(|point| board.put(point, side).expect(CHECKED));
        }
        let position = Position::from_setup(self.rule, board, self.player).expect(CHECKED);
        let exercise = Exercise { position, goal, solution: points(solution) };
        LessonStep { text, exercise, is_marked: self.is_marked }
    }

    /// A step that takes any of the `right` moves, of which a hint gives the first.
    pub fn choose(
        self,
        right: &str,
        text: Message,
        (tempting, why_not_tempting): (&str, Message),
        why_not_others: Message,
    ) -> LessonStep {
        let choice = Choice {
            right: points(right),
            tempting: points(tempting),
            why_not_tempting,
            why_not_others,
        };
        let first = choice.right[0].to_string();
        // The lessons are built once, and last as long as the program.
        self.ask(Goal::Choose(Box::leak(Box::new(choice))), &first, text)
    }
}

/// The answer to any other move, in a step that names the points to choose from.
pub(super) fn not_named() -> Message {
    message!("Choose one of the points that the question names.")
}

fn points(names: &str) -> Vec<Point> {
    names.split_whitespace().map(|name| name.parse().expect(CHECKED)).collect()
}
