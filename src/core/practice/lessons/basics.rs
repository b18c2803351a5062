//! Fives, fours and threes.

use super::{Chapter, Lesson, Term, lesson::stones};
use crate::{
    coach::threats::Tactic::*,
    message,
    practice::{Goal::*, puzzles::Theme},
    rules::Rule::Freestyle,
};

pub fn all() -> Vec<Lesson> {
    vec![five(), fours(), open_fours(), open_threes(), closed_threes()]
}

fn five() -> Lesson {
    Lesson {
        id: "five",
        chapter: Chapter::Basics,
        title: message!("Five in a Row"),
        summary: message!("How a game is won"),
        teaches: &[Term::Tactic(Five), Term::Rule(Freestyle)],
        theme: Some(Theme::Five),
        steps: vec![
            stones("d6 e6 f6 g6", "c6 e7 f5 g8").ask(
                Make(Five),
                "h6",
                message!("Stones go where the lines cross, and the first to get five in a row wins. You have the black stones. Add the fifth."),
            ),
            stones("d4 e5 g7 h8", "e6 f5 g5 f8").ask(
                Make(Five),
                "f6",
                message!("A row can also go up or slant, and its last stone can fill a gap. Make five."),
            ),
        ],
    }
}

fn fours() -> Lesson {
    Lesson {
        id: "fours",
        chapter: Chapter::Basics,
        title: message!("Fours"),
        summary: message!("One stone away from five"),
        teaches: &[Term::Tactic(Four)],
        theme: Some(Theme::BlockFour),
        steps: vec![
            stones("c7 e6 f5 g6", "d7 e7 f7 g7").marked().ask(
                Defend,
                "h7",
                message!("Stones that need only one more to make five are called a four. It must be blocked at once. Put your stone where White would win."),
            ),
            stones("e5 f7 g7 e4", "d8 e7 g5 h4").ask(
                Defend,
                "f6",
                message!("A four with a gap is harder to see, and just as dangerous. Find it and block it."),
            ),
            stones("e4 e5 e6 e7 h3", "e3 h4 h5 h6 h7").ask(
                Make(Five),
                "e8",
                message!("Both sides have a four, but it is your turn. Never block when you can win."),
            ),
        ],
    }
}

fn open_fours() -> Lesson {
    Lesson {
        id: "open-fours",
        chapter: Chapter::Basics,
        title: message!("Open Fours"),
        summary: message!("A four that cannot be stopped"),
        teaches: &[Term::Tactic(OpenFour)],
        theme: Some(Theme::OpenFour),
        steps: vec![
            stones("e6 f6 g6", "f7 e5 h4").ask(
                WinBy(OpenFour),
                "h6 i6 d6",
                message!("A four with room at both ends is an open four. White can block only one end. Make an open four, and then make five."),
            ),
            stones("d7 e7 f7 e3 g5 h6", "c7 e6 f8 g3 d5 h8").ask(
                WinBy(OpenFour),
                "f4 i7 d2",
                message!("You have three stones in two lines, but only one of them can become an open four. Choose well, and win."),
            ),
        ],
    }
}

fn open_threes() -> Lesson {
    Lesson {
        id: "open-threes",
        chapter: Chapter::Basics,
        title: message!("Open Threes"),
        summary: message!("The danger that beginners miss"),
        teaches: &[Term::Tactic(OpenThree), Term::Threat],
        theme: Some(Theme::BlockThree),
        steps: vec![
            stones("f6 g6", "f7 e4").ask(
                Make(OpenThree),
                "e6",
                message!("Three stones that one more would turn into an open four are an open three. Like a four, it is a threat: your opponent has to answer it. Make an open three."),
            ),
            stones("f5 e7 h6", "e5 f6 g7").marked().ask(
                Defend,
                "h8",
                message!("White has an open three. If you wait, it becomes an open four and you lose. Block it now."),
            ),
            stones("e5 f7 h5", "d6 f6 g6").ask(
                Defend,
                "e6",
                message!("An open three can have a gap too. Block it in the gap, or at either end."),
            ),
        ],
    }
}

fn closed_threes() -> Lesson {
    Lesson {
        id: "closed-threes",
        chapter: Chapter::Basics,
        title: message!("Closed Threes"),
        summary: message!("Which threes can wait"),
        teaches: &[Term::ClosedThree],
        theme: None,
        steps: vec![
            stones("c7 f5 g5", "d7 e7 f7").ask(
                Make(OpenThree),
                "h5",
                message!("White’s three is blocked at one end. This is a closed three: it cannot become an open four, so it can wait. Use your turn to make an open three."),
            ),
            stones("c7 e6 f8 h4 g5 h6", "d7 e7 f7 i3 i4 i5").ask(
                Defend,
                "i6",
                message!("White has two threes, but only one is open. Block the one that cannot wait."),
            ),
            stones("a6 b6 c6 f5 g6 h7", "b5 c7 f6 g5 e8 i5").ask(
                WinBy(OpenFour),
                "e4 i8 d3",
                message!("The edge of the board closes a three too. Find your open three, make it an open four, and win."),
            ),
        ],
    }
}
