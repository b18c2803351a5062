//! What a puzzle is about.

use crate::{
    coach::threats::{Tactic, tactic},
    message,
    message::Message,
    practice::{Goal, after, forced_foul},
    rules::{Point, Position, Status},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Theme {
    Five,
    BlockFour,
    BlockThree,
    OpenFour,
    FourThree,
    DoubleThree,
    ContinuousFours,
    ThreesAndFours,
    Defence,
    Foul,
}

impl Theme {
    /// From the plainest up.
    pub const ALL: [Self; 10] = [
        Self::Five,
        Self::BlockFour,
        Self::BlockThree,
        Self::OpenFour,
        Self::FourThree,
        Self::DoubleThree,
        Self::ContinuousFours,
        Self::ThreesAndFours,
        Self::Defence,
        Self::Foul,
    ];

    /// The word for it in files and on the command line.
    pub const fn id(self) -> &'static str {
        match self {
            Self::Five => "five",
            Self::BlockFour => "block-four",
            Self::BlockThree => "block-three",
            Self::OpenFour => "open-four",
            Self::FourThree => "four-three",
            Self::DoubleThree => "double-three",
            Self::ContinuousFours => "continuous-fours",
            Self::ThreesAndFours => "threes-and-fours",
            Self::Defence => "defence",
            Self::Foul => "foul",
        }
    }

    pub fn with_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|theme| theme.id() == id)
    }

    pub fn name(self) -> Message {
        match self {
            Self::Five => message!("Make Five"),
            Self::BlockFour => message!("Block a Four"),
            Self::BlockThree => message!("Block an Open Three"),
            Self::OpenFour => message!("Open Four"),
            Self::FourThree => message!("Four-Three"),
            Self::DoubleThree => message!("Two Open Threes"),
            Self::ContinuousFours => message!("Continuous Fours"),
            Self::ThreesAndFours => message!("Threes and Fours"),
            Self::Defence => message!("The Only Defence"),
            Self::Foul => message!("Forcing a Foul"),
        }
    }

    pub fn goal(self) -> Goal {
        match self {
            Self::Five => Goal::WinBy(Tactic::Five),
            Self::BlockFour | Self::BlockThree => Goal::Block,
            Self::Defence => Goal::Defend,
            _ => Goal::Win,
        }
    }

    /// Whether its puzzles are solved by one move that stops the opponent.
    pub fn is_defensive(self) -> bool {
        matches!(self.goal(), Goal::Block | Goal::Defend)
    }

    /// What to look for, which gives no point away.
    pub fn advice(self) -> Message {
        match self {
            Self::Five => message!("One more stone gives you five in a row."),
            Self::BlockFour => message!("Your opponent is one stone away from five in a row."),
            Self::BlockThree => {
                message!("Your opponent has three in a line, with room at both ends.")
            }
            Self::OpenFour => message!("Make a four that is open at both ends."),
            Self::FourThree => message!("Aim to make a four and an open three with one stone."),
            Self::DoubleThree => message!("Aim to make two open threes with one stone."),
            Self::ContinuousFours => message!("Make one four after another, and nothing else."),
            Self::ThreesAndFours => message!("Keep the lead with open threes as well as fours."),
            Self::Defence => message!("Find how your opponent would win, and stop every way."),
            Self::Foul => message!("Aim for a four that Black is forbidden to block."),
        }
    }

    /// The theme of a line in which the side to move wins by one threat after another. There is
    /// none if the line has a quiet move, does not win, or fits no theme.
    pub fn of_win(position: &Position, line: &[Point]) -> Option<Self> {
        let (&last, rest) = line.split_last()?;
        let threats = threats_in(position, rest)?;
        let only_fours = threats.iter().all(|&tactic| is_four(tactic));
        match after(position, line).status() {
            Status::BlackFouled { .. } if !line.len().is_multiple_of(2) => None,
            Status::BlackFouled { .. } => {
                (forced_foul(&after(position, rest)) == Some(last)).then_some(Self::Foul)
            }
            Status::Five { winner } if Some(winner) == position.to_move() => match threats[..] {
                [] => Some(Self::Five),
                [Tactic::OpenFour] => Some(Self::OpenFour),
                [Tactic::FourThree, Tactic::OpenFour]
                | [Tactic::Four | Tactic::OpenThree, Tactic::FourThree, Tactic::OpenFour] => {
                    Some(Self::FourThree)
                }
                [Tactic::DoubleThree, Tactic::OpenFour]
                | [Tactic::Four | Tactic::OpenThree, Tactic::DoubleThree, Tactic::OpenFour] => {
                    Some(Self::DoubleThree)
                }
                [_] | [_, _] => None,
                _ if only_fours => Some(Self::ContinuousFours),
                // The last threat of every win is a four, so that one does not count.
                [ref earlier @ .., _] => {
                    earlier.iter().any(|&tactic| is_four(tactic)).then_some(Self::ThreesAndFours)
                }
            },
            _ => None,
        }
    }
}

pub fn is_four(tactic: Tactic) -> bool {
    matches!(tactic, Tactic::Four | Tactic::FourThree | Tactic::DoubleFour | Tactic::OpenFour)
}

/// What each move of the side to move makes. One that only blocks a four is left out, and any
/// other that makes no threat spoils the line.
pub fn threats_in(position: &Position, line: &[Point]) -> Option<Vec<Tactic>> {
    let attacker = position.to_move()?;
    let mut threats = Vec::new();
    for ply in (0..line.len()).step_by(2) {
        let before = after(position, &line[..ply]);
        match tactic(&before, line[ply], attacker) {
            Some(tactic) => threats.push(tactic),
            None if ply > 0 && before.wins_at(line[ply], attacker.other()) => {}
            None => return None,
        }
    }
    Some(threats)
}
