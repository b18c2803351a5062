//! The engine's turn in a Soosõrv-8 opening, in Yixin-Board's words.

use std::{sync::atomic::AtomicBool, time::Duration};

use super::{
    opening::{game_at, take_step},
    wire::spaced_point_text,
};
use crate::{
    engine::Level,
    game::{Action, Choice, OpeningRule, STONES_BEFORE_OFFERS},
    rules::{Move, Point, Position},
};

/// `YXSOOSORVSTEP1` to `6`, some with the declared number of fifth moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoosyrvStep {
    Open,
    FirstSwap,
    Fourth,
    SecondSwap(u8),
    Offer(u8),
    Pick,
}

impl SoosyrvStep {
    fn stones(self) -> usize {
        match self {
            Self::Open => 0,
            Self::FirstSwap | Self::Fourth => 3,
            Self::SecondSwap(_) | Self::Offer(_) | Self::Pick => STONES_BEFORE_OFFERS,
        }
    }

    /// Earlier swaps do not bear on a step, so it is as if there were none.
    fn choices_before(self, offers: &[Point]) -> Vec<Choice> {
        let to_offers = |count| vec![Choice::White, Choice::Declare(count), Choice::Black];
        match self {
            Self::Open | Self::FirstSwap => Vec::new(),
            Self::Fourth => vec![Choice::White],
            Self::SecondSwap(count) => vec![Choice::White, Choice::Declare(count)],
            Self::Offer(count) => to_offers(count),
            Self::Pick => {
                let choices = to_offers(offers.len().try_into().unwrap_or(u8::MAX)).into_iter();
                choices.chain(offers.iter().copied().map(Choice::Offer)).collect()
            }
        }
    }

    fn actions(self) -> u32 {
        match self {
            Self::Open => 3,
            Self::Fourth => 2,
            Self::Offer(count) => count.into(),
            Self::FirstSwap | Self::SecondSwap(_) | Self::Pick => 1,
        }
    }

    /// The lines of the answer. `points` are the stones to put on the `empty` board, and then any
    /// offers.
    pub fn respond(
        self,
        empty: Position,
        points: &[Point],
        level: Level,
        time: Option<Duration>,
        stop: &AtomicBool,
    ) -> Result<Vec<String>, String> {
        let (stones, offers) = (points.split_at_checked(self.stones()))
            .filter(|(_, offers)| offers.is_empty() != (self == Self::Pick))
            .ok_or("the stones do not fit this step of Soosorv")?;
        let position = stones.iter().fold(empty, |it, &at| it.with_stone(at));
        let mut game = game_at(&position, OpeningRule::Soosyrv8, self.choices_before(offers))?;
        let (holder, time) = (game.side_to_act(), time.map(|time| time / self.actions()));
        let word = |action| match action {
            Action::Move(Move::Place(at)) | Action::Choose(Choice::Offer(at)) => {
                spaced_point_text(position.size(), at)
            }
            Action::Choose(Choice::Declare(count)) => count.to_string(),
            Action::Choose(choice) if choice.side() != holder => "YES".into(),
            _ => "NO".into(),
        };
        let words: Vec<_> =
            (0..self.actions()).map(|_| word(take_step(&mut game, level, time, stop))).collect();
        Ok(self.sentences(&words).iter().map(|it| format!("MESSAGE SOOSORV {it}")).collect())
    }

    /// From a word for each action.
    fn sentences(self, words: &[String]) -> Vec<String> {
        let whole = |subject| vec![format!("{subject} {}", words.join(" "))];
        match self {
            Self::Open => words.iter().zip(1..).map(|(at, n)| format!("MOVE{n} {at}")).collect(),
            Self::FirstSwap => whole("SWAP1"),
            Self::Fourth => whole("MOVE4"),
            Self::SecondSwap(_) => whole("SWAP2"),
            Self::Offer(_) => {
                let offers = words.iter().map(String::as_str).chain(["REFRESH", "DONE"]);
                offers.map(|word| format!("MOVE5 {word}")).collect()
            }
            Self::Pick => whole("MOVE5C"),
        }
    }
}
