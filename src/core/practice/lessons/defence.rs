//! Where to block, and when to strike back.

use super::{Chapter, Lesson, lesson::stones};
use crate::{
    message,
    practice::{Goal::*, puzzles::Theme},
};

pub fn all() -> Vec<Lesson> {
    vec![defence(), which_side(), stop_it_early(), counter_fours()]
}

fn defence() -> Lesson {
    Lesson {
        id: "defence",
        chapter: Chapter::Defence,
        title: message!("Defending"),
        summary: message!("Look one move further"),
        teaches: &[],
        theme: Some(Theme::Defence),
        steps: vec![
            stones("g5 f7 h9 d4 e3", "e6 f6 g6 i7 i8").marked().ask(
                Defend,
                "h6",
                message!("Either end stops White’s open three, but one block leaves White a four-three. Choose the right end."),
            ),
            stones("c5 e6 f7 h8 e3", "d5 e5 f5 g6 g7").ask(
                Defend,
                "g5",
                message!("There is no open three or four here, yet White threatens to win. Before each move, ask what your opponent would play next. Find the danger and stop it."),
            ),
        ],
    }
}

fn which_side() -> Lesson {
    Lesson {
        id: "which-side",
        chapter: Chapter::Defence,
        title: message!("Which Side to Block"),
        summary: message!("One end is often better"),
        teaches: &[],
        theme: Some(Theme::BlockThree),
        steps: vec![
            stones("d7 e5 e8 h4", "e6 f6 g6 i5").marked().choose(
                "h6",
                message!("A blocked three can still grow at its other end. So block on the side where White has more stones waiting. Which side is that?"),
                ("d6", message!("Now White’s row can grow to the right, towards the stone at i5, and join a new attack there.")),
                message!("That leaves White’s open three free. Block it at one of its ends."),
            ),
            stones("d4 d5 e3", "e6 f6 g5 g6").marked().choose(
                "d6",
                message!("The best block also helps your own stones. Block White’s open three at the end where you build a line too."),
                ("h6", message!("That blocks, but your stone stands alone and White attacks again. At the other end it would make your own open three.")),
                message!("That leaves White’s open three free. Block it at one of its ends."),
            ),
        ],
    }
}

fn stop_it_early() -> Lesson {
    Lesson {
        id: "stop-it-early",
        chapter: Chapter::Defence,
        title: message!("Stop It Early"),
        summary: message!("Break a chain before it starts"),
        teaches: &[],
        theme: Some(Theme::Defence),
        steps: vec![
            stones("c5 d3 e3 e7 f4 f6 g4", "c4 d5 e4 e5 f5 g6 h6").ask(
                Defend,
                "g5",
                message!("Once White starts making fours, you get no free move. White is ready to win that way. Find the first four of the chain, and spoil it now."),
            ),
            stones("c4 e3 e5 e7 g3 g6", "d4 d8 e4 e6 f4 f6").ask(
                Defend,
                "g4",
                message!("White plans a four and then a double three. Follow the plan in your head, and take a point that it needs."),
            ),
        ],
    }
}

fn counter_fours() -> Lesson {
    Lesson {
        id: "counter-fours",
        chapter: Chapter::Defence,
        title: message!("Striking Back"),
        summary: message!("Gain a move with a four"),
        teaches: &[],
        theme: Some(Theme::Defence),
        steps: vec![
            stones("c8 d8 e7 e8 f3 g4 h6", "b8 f4 f5 f6 f7 g5 h5").marked().ask(
                Defend,
                "f8 g8 e5",
                message!("White has made a four-three, but all is not lost. Your block makes a four of your own, which White must answer. Then you have time to stop the three. Choose its end with care."),
            ),
            stones("c7 d7 e5 e7 g5 h3", "b7 f4 f5 f6 g4 h4").marked().ask(
                Defend,
                "f7 g7 e4",
                message!("White has two open threes. Block one with a stone that makes a four. That gains you a move to block the other."),
            ),
        ],
    }
}
