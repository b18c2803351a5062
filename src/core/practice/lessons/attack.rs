//! Two threats at once, and wins that take several moves.

use super::{Chapter, Lesson, Term, lesson::stones};
use crate::{
    coach::threats::Tactic::*,
    message,
    practice::{Goal::*, puzzles::Theme},
};

pub fn all() -> Vec<Lesson> {
    vec![double_three(), four_three(), continuous_fours(), threes_and_fours(), watch_the_block()]
}

fn double_three() -> Lesson {
    Lesson {
        id: "double-three",
        chapter: Chapter::Attack,
        title: message!("Two Open Threes"),
        summary: message!("Two threats with one stone"),
        teaches: &[Term::Tactic(DoubleThree)],
        theme: Some(Theme::DoubleThree),
        steps: vec![
            stones("d5 e5 f6 f7", "e6 g7 d8 g3").ask(
                WinBy(DoubleThree),
                "f5 g5 f4 f3 f8",
                message!("One stone can make two open threes where two lines cross. White can block only one of them. Make this double three, and win."),
            ),
            stones("f6 e4 h9 i5", "e7 f7 g6 g5").ask(
                Defend,
                "g7",
                message!("White is about to make a double three. Find the point where White’s lines cross, and spoil the plan."),
            ),
        ],
    }
}

fn four_three() -> Lesson {
    Lesson {
        id: "four-three",
        chapter: Chapter::Attack,
        title: message!("Four-Three"),
        summary: message!("The classic way to win"),
        teaches: &[Term::Tactic(FourThree), Term::Tactic(DoubleFour)],
        theme: Some(Theme::FourThree),
        steps: vec![
            stones("d5 e5 f5 g6 g7", "c5 e6 f7 h8 e3").ask(
                WinBy(FourThree),
                "g5 h5 g4 g3 g8",
                message!("Make a four and an open three with one stone. White must block the four, and your three then becomes an open four."),
            ),
            stones("d4 e5 f6 h6 i5", "c3 c7 c8 c9 g5").marked().ask(
                WinBy(FourThree),
                "g7 h8 f8 e9 j4",
                message!("White has an open three, but a four-three is faster, because the four must be answered first. Do not block: win."),
            ),
            stones("d4 e4 f4 g5 g6 g7", "c4 g8 e7 f6 h5 d7").ask(
                WinBy(DoubleFour),
                "g4 h4 g3",
                message!("Two fours with one stone win sooner still. Make a double four."),
            ),
        ],
    }
}

fn continuous_fours() -> Lesson {
    Lesson {
        id: "continuous-fours",
        chapter: Chapter::Attack,
        title: message!("Continuous Fours"),
        summary: message!("Leave your opponent no choice"),
        teaches: &[Term::Vcf],
        theme: Some(Theme::ContinuousFours),
        steps: vec![
            stones("c4 d4 e4 g5 h6 g7 h7", "b4 e3 c9 d9 e9 g6 i5").marked().ask(
                Win,
                "f4 g4 i7 j8 f7 e7 j7",
                message!("White has an open three, but no time to use it while you make fours. Make a four that prepares another, and keep going until you win."),
            ),
            stones("f7 e5 d6 d7 d5 f5 e4", "e6 f6 f4 c7 d4 c5 c4").ask(
                Win,
                "h5 g5 d9 d8 g6 e8 h7 i8 d3",
                message!("A four has only one answer, so you can work out the whole chain before you start. Players call this VCF: victory by continuous fours. Find it."),
            ),
        ],
    }
}

fn threes_and_fours() -> Lesson {
    Lesson {
        id: "threes-and-fours",
        chapter: Chapter::Attack,
        title: message!("Threes and Fours"),
        summary: message!("One threat after another"),
        teaches: &[Term::Vct],
        theme: Some(Theme::ThreesAndFours),
        steps: vec![
            stones("d4 e4 f4 e6 f6 g7", "c4 e5 f5 e7 d8 h8").ask(
                Win,
                "g6 h6 g4 h4 g5 g3 g8",
                message!("An open three forces an answer too, so it can place a stone for free. Make one that prepares a four-three, and win."),
            ),
            stones("g5 e6 g6 i6 h7", "h5 f6 g4 h6 f5").ask(
                Win,
                "g8 f9 f7 h9 g7 g9 e7 i7 d7",
                message!("A win by threes and fours is called VCT: victory by continuous threats. A three has several answers, so check each one. Start with a three, and win."),
            ),
        ],
    }
}

fn watch_the_block() -> Lesson {
    Lesson {
        id: "watch-the-block",
        chapter: Chapter::Attack,
        title: message!("Watch the Block"),
        summary: message!("Your opponent’s answer is a stone too"),
        teaches: &[],
        theme: Some(Theme::ThreesAndFours),
        steps: vec![
            stones("d5 e5 f5 f7 g6 g7 h9 i7", "c4 c5 e8 f6 h6 h7 h8 i9").ask(
                WinBy(FourThree),
                "g8 e6 g5 g9 g4",
                message!("You can make a four-three in two places. In one of them, White’s block would make a white four and spoil it. Choose the other, and win."),
            ),
            stones("d4 d5 e5 f5 f8 g6 g7 h9 i8", "c3 c5 d3 e6 g9 h6 h7 h8 i6").ask(
                Win,
                "h5 g5 f7 e8 f6 f9 f4",
                message!("A closed three can become a four in two ways, so you decide where White must block. Do not give White a four. Pick the right way, and win."),
            ),
        ],
    }
}
