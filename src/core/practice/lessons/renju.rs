//! Black’s fouls, and how both sides play with them.

use super::{
    Chapter, Lesson, Term,
    lesson::{not_named, stones},
};
use crate::{
    coach::threats::Tactic::*,
    message,
    practice::{Goal::*, puzzles::Theme},
    rules::Rule::Renju,
};

pub fn all() -> Vec<Lesson> {
    vec![fouls(), foul_or_not(), forcing_a_foul(), avoiding_fouls(), tournament_openings()]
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
                message!("Moving first is a big advantage, so Renju forbids Black some moves, called fouls. One is a double three. Play on the point where Black would make two open threes."),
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

fn foul_or_not() -> Lesson {
    Lesson {
        id: "foul-or-not",
        chapter: Chapter::Renju,
        title: message!("Foul or Not?"),
        summary: message!("Moves that only look forbidden"),
        teaches: &[],
        theme: None,
        steps: vec![
            stones("d6 e6 g6 h6 f7 f8 e5 d4", "c6 e7 g8 h5 d5 i7 g4 c8").under(Renju).ask(
                Make(Five),
                "f6",
                message!("A move that makes exactly five is never a foul, even if it makes two open threes as well. Do not be afraid: make five."),
            ),
            stones("d4 e4 f5 f6 g8 h8 i9", "b4 e7 g5 g7 g9 h3 h4").under(Renju).ask(
                FindFoul,
                "f8",
                message!("A three counts only if it has room to become an open four. Two points here look like a double three, but only one is. Find the real foul."),
            ),
            stones("d7 e5 g7 h5 f8 b6", "c6 d6 e6 g6 h6").under(Renju).for_white().ask(
                Make(Five),
                "f6",
                message!("White has no fouls at all, and wins even with an overline. You have White. Win with one move."),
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

fn avoiding_fouls() -> Lesson {
    Lesson {
        id: "avoiding-fouls",
        chapter: Chapter::Renju,
        title: message!("Avoiding Fouls"),
        summary: message!("How Black stays out of the trap"),
        teaches: &[],
        theme: None,
        steps: vec![
            stones("d5 e5 f4 f3 i8", "e4 g6 h7 e7 c8").under(Renju).marked().ask(
                Defend,
                "d3",
                message!("You have Black again. White is about to make a four that you could block only on the cross. Stop that four before it is made."),
            ),
            stones("e5 f5 f8 g6 g7 h6", "d7 d8 e7 e9 f7 i7").under(Renju).ask(
                Win,
                "i5 j4 g5 h5 g4 g8 g3",
                message!("The cross is a double three. With one more stone in one of its lines, it would be a four-three, which is allowed. Get that stone with a four, and win."),
            ),
        ],
    }
}

fn tournament_openings() -> Lesson {
    Lesson {
        id: "tournament-openings",
        chapter: Chapter::Renju,
        title: message!("Tournament Openings"),
        summary: message!("Three stones, a swap, and fifth moves on offer"),
        teaches: &[Term::Offer],
        theme: None,
        steps: vec![
            stones("f6", "f7").under(Renju).choose(
                "h8",
                message!("In a tournament one player places the first three stones: in the centre, next to it, and within two lines of it. The other may then swap colours, so keep it even. Which third stone is fairest: g7, g6 or h8?"),
                ("g7 g6", message!("That is so strong for Black that your opponent would swap, and leave you with White.")),
                not_named(),
            ),
            stones("f6 f4", "f7 f5").under(Renju).choose(
                "g6",
                message!("White has placed the fourth stone. Black now offers two or more fifth moves, of which none may mirror another. If one offer is g5, which can be another: e5 or g6?"),
                ("e5", message!("The stones are the same on the left as on the right, so e5 gives the same position as g5.")),
                not_named(),
            ),
            stones("f6 g7", "f7 e5").under(Renju).choose(
                "c9",
                message!("White picks which offer stays on the board, and then play is free. So every offer must be good. Black has offered g6, g5 and c9. Pick for White."),
                ("g6 g5", message!("That stone works with Black’s others. Leave Black with the one that does least.")),
                not_named(),
            ),
        ],
    }
}
