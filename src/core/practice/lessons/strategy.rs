//! What to play when nobody threatens anything.

use super::{
    Chapter, Lesson, Term,
    lesson::{not_named, stones},
};
use crate::{
    message,
    practice::{Goal::*, puzzles::Theme},
};

pub fn all() -> Vec<Lesson> {
    vec![first_moves(), open_twos(), saving_fours(), initiative()]
}

fn first_moves() -> Lesson {
    Lesson {
        id: "first-moves",
        chapter: Chapter::Strategy,
        title: message!("First Moves"),
        summary: message!("Start in the middle, and stay close"),
        teaches: &[],
        theme: None,
        steps: vec![
            stones("", "").choose(
                "f6 e5 e6 e7 f5 f7 g5 g6 g7",
                message!("A stone in the middle has room to make five in every direction. Play on the centre point, or right next to it."),
                ("a1 a11 k1 k11", message!("Only three rows of five pass through a corner. Twenty pass through the centre!")),
                message!("Come closer to the centre, where your lines have the most room."),
            ),
            stones("f6", "").for_white().choose(
                "g6 e5 e6 e7 f5 f7 g5 g7",
                message!("Now you have White. Black is a move ahead, so get in the way at once. Play right next to Black’s stone."),
                ("c3 c9 i3 i9 a1 a11 k1 k11", message!("From so far away you cannot get in the way, and Black builds freely.")),
                message!("Come closer, so that your stone touches Black’s and closes one of its lines."),
            ),
        ],
    }
}

fn open_twos() -> Lesson {
    Lesson {
        id: "open-twos",
        chapter: Chapter::Strategy,
        title: message!("Open Twos"),
        summary: message!("Where every attack begins"),
        teaches: &[Term::OpenTwo],
        theme: None,
        steps: vec![
            stones("f6 g6", "d6 e6").choose(
                "g5 f5 f7 g7",
                message!("Two stones that one more would turn into an open three are an open two. The more you have, the more threats you can make later. Make two open twos with one stone."),
                ("h6 i6 j6", message!("That makes only a closed three, because White has blocked this row. Start new lines instead.")),
                message!("Look for a point that touches both of your stones and starts two new lines."),
            ),
            stones("f5 f7 g8", "e6 f6 f8").choose(
                "g6",
                message!("Your opponent’s open twos matter too. Block White’s open two with a stone that makes open twos for you."),
                ("d6 c6", message!("That blocks, but it builds little for you. Try the other end.")),
                message!("Find White’s two stones side by side, and block right next to them."),
            ),
        ],
    }
}

fn saving_fours() -> Lesson {
    Lesson {
        id: "saving-fours",
        chapter: Chapter::Strategy,
        title: message!("Save Your Fours"),
        summary: message!("Build first, strike later"),
        teaches: &[],
        theme: Some(Theme::ThreesAndFours),
        steps: vec![
            stones("d4 d5 e5 f5 f6", "c3 c5 e7 f4 g7").choose(
                "g6",
                message!("A closed three makes a four only once, so keep it until it helps you win. Until then, build new lines near it. Which is best now: g5, h5 or g6?"),
                ("g5 h5", message!("White blocks, and your four is gone for good. You have no win yet, so save it and build.")),
                not_named(),
            ),
            stones("d5 d6 e5 f5 f6 g6", "c5 c6 d4 f7 h6 h7").ask(
                Win,
                "g3 f4 g5 h5 g4 g7 g2",
                message!("Here a four at once would throw the win away. First make an open three that brings a new stone near. Then use your saved four in a four-three."),
            ),
        ],
    }
}

fn initiative() -> Lesson {
    Lesson {
        id: "initiative",
        chapter: Chapter::Strategy,
        title: message!("The Initiative"),
        summary: message!("Be the one who makes the threats"),
        teaches: &[Term::Initiative],
        theme: Some(Theme::ThreesAndFours),
        steps: vec![
            stones("d5 e6 g5 g6 h7 h8", "c5 c7 d8 e8 f6 f7").ask(
                Win,
                "f5 e4 g4 g7 h3 d7 i2",
                message!("While you make threats and your opponent only answers, you have the initiative. White has big plans here, but it is your turn. Strike first, and win."),
            ),
            stones("e6 f6 f7 g5", "d6 d7 e5 e7").choose(
                "f8",
                message!("A careless threat gives the initiative away. Before you make an open three, picture the block. Which three keeps the initiative: c4 or f8?"),
                ("c4", message!("White blocks at d5 and makes an open three with the same stone. Now you are the one who must answer.")),
                not_named(),
            ),
            stones("e5 e7 g7 h5", "d6 d8 f6 g6 i4").marked().choose(
                "e6",
                message!("Now White has the initiative. Take it back: block the open three with a stone that makes a threat of your own."),
                ("c6 h6", message!("That blocks, but it threatens nothing, so White attacks again.")),
                message!("That leaves White’s open three free. Block it in the gap or at an end."),
            ),
        ],
    }
}
