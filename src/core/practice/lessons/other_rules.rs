//! What the standard, caro and renju rules change.

use super::{Chapter, Lesson, Term, lesson::stones};
use crate::{
    coach::threats::Tactic::*,
    message,
    practice::{Goal::*, puzzles::Theme},
    rules::Rule::*,
};

pub fn all() -> Vec<Lesson> {
    vec![exactly_five(), fouls(), forcing_a_foul()]
}

fn exactly_five() -> Lesson {
    Lesson {
        id: "exactly-five",
        chapter: Chapter::OtherRules,
        title: message!("Exactly Five"),
        summary: message!("The standard and Caro rules"),
        teaches: &[Term::Rule(Standard), Term::Rule(Caro)],
        theme: None,
        steps: vec![
            stones("c8 d8 e8 g8 h8 e4 f4 g4 h4", "d4 d7 f7 g9 e5 h6 i7 f3 c6").under(Standard).ask(
                Make(Five),
                "i4",
                message!("Under the standard rule, six in a row wins nothing. Make exactly five."),
            ),
            stones("d8 e8 g8 h8 e4 f4 g4 h4", "c8 i8 d4 f7 e5 h6 g9 f3").under(Caro).ask(
                Make(Five),
                "i4",
                message!("In Caro, five does not win if the opponent’s stones close both ends. Make a five that counts."),
            ),
        ],
    }
}

fn fouls() -> Lesson {
    Lesson {
        id: "fouls",
        chapter: Chapter::Renju,
        title: message!("Renju’s Fouls"),
        summary: message!("Three moves that Black may not make"),
        teaches: &[Term::Rule(Renju), Term::Foul, Term::Overline],
        theme: None,
        steps: vec![
            stones("e5 f5 g6 g7", "f6 e7 h8 e3").under(Renju).ask(
                FindFoul,
                "g5",
                message!("Moving first is a big advantage, so Renju forbids Black some moves. One is a double three. Play on the point where Black would make two open threes."),
            ),
            stones("d4 e4 f4 g5 g6 g7", "c4 g8 e7 f6 h5 d7").under(Renju).ask(
                FindFoul,
                "g4",
                message!("Black may not make two fours with one stone either. Find that point."),
            ),
            stones("c6 d6 e6 g6 h6", "d7 e5 g7 h5 f8").under(Renju).ask(
                FindFoul,
                "f6",
                message!("The third foul is the overline: six or more in a row. Find that point."),
            ),
            stones("d7 e7 f7 g6 g5 e4 f4", "c7 e6 f5 h8 d8 i5 d2").under(Renju).ask(
                WinBy(FourThree),
                "g7 h7 g8 g9 g4",
                message!("One four with one three is allowed, so that is how Black wins in Renju. Crosses mark the forbidden points. Win with a four-three."),
            ),
        ],
    }
}

fn forcing_a_foul() -> Lesson {
    Lesson {
        id: "forcing-a-foul",
        chapter: Chapter::Renju,
        title: message!("Forcing a Foul"),
        summary: message!("White’s weapon in Renju"),
        teaches: &[],
        theme: Some(Theme::Foul),
        steps: vec![
            stones("d5 e5 f4 f3 i8", "e4 g6 h7 e7").under(Renju).for_white().marked().ask(
                Win,
                "d3 f5",
                message!("You have White, and nothing is forbidden to you. Black may not play on the cross, even to block. Make a four that can be blocked only there."),
            ),
            stones("h6 g5 h5 g6 i4 e5", "f8 f4 h4 g4 f7").under(Renju).for_white().ask(
                Win,
                "e4 d4 f5 f6",
                message!("This time the trap is not ready. First use a four to force a black stone that makes a point forbidden. Then aim a four at that point."),
            ),
        ],
    }
}
