//! What How to Play says and shows.

use gettextrs::gettext;
use wuzi_core::rules::{Board, Move, Position, Rule, Side, Size};

pub struct Topic {
    pub title: String,
    pub text: String,
    pub diagram: Option<Diagram>,
}

/// Stones on a 9×9 board, with Black to move. The referee finds what lights up or is crossed out.
#[derive(Clone, Copy)]
pub struct Diagram {
    rule: Rule,
    black: &'static str,
    white: &'static str,
    then: Option<&'static str>,
}

const fn diagram(
    rule: Rule,
    black: &'static str,
    white: &'static str,
    then: Option<&'static str>,
) -> Diagram {
    Diagram { rule, black, white, then }
}

const FIVE: Diagram = diagram(Rule::Freestyle, "c3 d4 f6 g7", "d5 e4 f4 e6", Some("e5"));
const OPEN_THREE: Diagram = diagram(Rule::Freestyle, "d5 e5", "e6 e3", Some("f5"));
const FREESTYLE_SIX: Diagram =
    diagram(Rule::Freestyle, "b5 c5 d5 f5 g5", "c6 d4 f6 g4 e7", Some("e5"));
const STANDARD_SIX: Diagram = Diagram { rule: Rule::Standard, ..FREESTYLE_SIX };
const CLOSED_FIVE: Diagram = diagram(Rule::Caro, "c5 d5 f5 g5", "b5 h5 d6 f4", Some("e5"));
const FOUR_THREE: Diagram = diagram(Rule::Renju, "c4 d4 e4 f5 f6", "b4 d6 e5 g7 d2", Some("f4"));
const DOUBLE_THREE: Diagram = diagram(Rule::Renju, "d4 e4 f5 f6", "d6 e5 g7 d2", None);
const DOUBLE_FOUR: Diagram = diagram(Rule::Renju, "c4 d4 e4 f5 f6 f7", "b4 f8 d6 e5 g7 d2", None);
const OVERLINE: Diagram = Diagram { rule: Rule::Renju, then: None, ..FREESTYLE_SIX };

impl Diagram {
    pub fn position(self) -> Position {
        const CHECKED: &str = "a test builds every diagram";
        let mut board = Board::new(Size::try_from(9).expect(CHECKED));
        for (side, names) in [(Side::Black, self.black), (Side::White, self.white)] {
            for name in names.split(' ') {
                board.put(name.parse().expect(CHECKED), side).expect(CHECKED);
            }
        }
        let mut position = Position::from_setup(self.rule, board, Side::Black).expect(CHECKED);
        if let Some(name) = self.then {
            position.play(Move::Place(name.parse().expect(CHECKED))).expect(CHECKED);
        }
        position
    }
}

pub fn all() -> Vec<Topic> {
    let topic = |title, text, diagram| Topic { title, text, diagram: Some(diagram) };
    vec![
        topic(
            gettext("Five in a Row"),
            gettext(
                "Black and White take turns to put a stone where two lines cross, and Black begins. The first to line up five stones across, upwards or diagonally wins. A full board is a draw.",
            ),
            FIVE,
        ),
        Topic {
            title: gettext("Placing a Stone"),
            text: gettext(
                "Click a point, or go there with the arrow keys and press Enter. You can also type its name, such as h8, and press Enter. On a small touch screen, tap once to aim and again to play.",
            ),
            diagram: None,
        },
        topic(
            gettext("Threes and Fours"),
            gettext(
                "A four needs one more stone to win, so block it at once. An open three, like this one, can become a four that is open at both ends and cannot be stopped, so block that too.",
            ),
            OPEN_THREE,
        ),
        topic(
            gettext("Freestyle"),
            gettext("Five or more in a row wins, so these six stones win."),
            FREESTYLE_SIX,
        ),
        topic(
            gettext("Standard"),
            gettext("Only exactly five wins. These six stones are allowed, but the game goes on."),
            STANDARD_SIX,
        ),
        topic(
            gettext("Caro"),
            gettext(
                "Exactly five wins, unless the opponent’s stones close both ends, as they do here. The edge of the board closes nothing.",
            ),
            CLOSED_FIVE,
        ),
        topic(
            gettext("Renju"),
            gettext(
                "Black needs exactly five, and has three kinds of forbidden move, which Wuzi marks with a cross. White has none, and wins with five or more. A move that makes exactly five is never forbidden, and neither is one four with one three, as here.",
            ),
            FOUR_THREE,
        ),
        topic(
            gettext("Double Three"),
            gettext(
                "In Renju, Black may not make two open threes with one stone. A three counts only if a legal move can turn it into a four that is open at both ends.",
            ),
            DOUBLE_THREE,
        ),
        topic(
            gettext("Double Four"),
            gettext(
                "In Renju, Black may not make two fours with one stone, even if both lie on the same line.",
            ),
            DOUBLE_FOUR,
        ),
        topic(
            gettext("Overline"),
            gettext("In Renju, Black may not make six or more in a row."),
            OVERLINE,
        ),
        Topic {
            title: gettext("Fair Openings"),
            text: gettext(
                "With free play Black has a big advantage. In Swap and Swap2, one player places the first stones and the other picks a colour, so it pays to keep them even. Pro and Long Pro keep Black’s second stone away from the centre. Balanced Start places four even stones for you.",
            ),
            diagram: None,
        },
        Topic {
            title: gettext("Tournament Openings"),
            text: gettext(
                "RIF, Yamaguchi, Soosõrv-8 and Taraguchi-10 are how renju tournaments begin. The first stones go near the centre, and the players may swap colours. Black then offers several fifth moves, and White picks the one that stays. After move 6 a player may pass, and two passes in a row are a draw.",
            ),
            diagram: None,
        },
    ]
}

#[cfg(test)]
mod tests {
    use wuzi_core::rules::{Foul, Status};

    use super::*;

    #[test]
    fn each_diagram_shows_what_its_text_says() {
        for won in [FIVE, FREESTYLE_SIX] {
            assert_eq!(won.position().status(), Status::Five { winner: Side::Black });
        }
        for goes_on in [OPEN_THREE, STANDARD_SIX, CLOSED_FIVE, FOUR_THREE] {
            assert_eq!(goes_on.position().status(), Status::ToMove(Side::White));
        }
        let fouls = |diagram: Diagram| {
            diagram.position().forbidden().map(|(_, foul)| foul).collect::<Vec<_>>()
        };
        assert_eq!(fouls(DOUBLE_THREE), [Foul::DoubleThree]);
        assert_eq!(fouls(DOUBLE_FOUR), [Foul::DoubleFour]);
        assert_eq!(fouls(OVERLINE), [Foul::Overline]);
    }
}
