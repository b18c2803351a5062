//! What the standard and caro rules change, and the swap openings.

use super::{
    Chapter, Lesson, Term,
    lesson::{not_named, stones},
};
use crate::{coach::threats::Tactic::*, message, practice::Goal::*, rules::Rule::*};

pub fn all() -> Vec<Lesson> {
    vec![exactly_five(), swap_openings()]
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

fn swap_openings() -> Lesson {
    Lesson {
        id: "swap-openings",
        chapter: Chapter::OtherRules,
        title: message!("Swap Openings"),
        summary: message!("One cuts the cake, the other chooses"),
        teaches: &[Term::Swap],
        theme: None,
        steps: vec![
            stones("", "").choose(
                "b6",
                message!("In Swap, you place the first black stone, and then your opponent picks a colour. So make it neither strong nor weak. Which is fairest: f6, b6 or a1?"),
                ("f6 a1", message!("The centre is so strong that your opponent would take Black. The corner is so weak that they would take White.")),
                not_named(),
            ),
            stones("f6", "g7").choose(
                "j6",
                message!("In Swap2, you place three stones before your opponent picks a colour. Two are there already. Which black stone keeps the game even: f5, j6 or k1?"),
                ("f5 k1", message!("Two black stones together in the middle favour Black, and a stone lost in the corner favours White. Your opponent would take the better side.")),
                not_named(),
            ),
        ],
    }
}
