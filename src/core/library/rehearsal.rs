//! Rehearsing an opening: an opponent's or a library's moves are played against the player, who
//! has to stay in their own lines.

use rand::{Rng, seq::IndexedRandom};

use super::twins::moves_in;
use crate::{
    game::Game,
    message,
    message::Message,
    rules::{Move, Point, Position, Side, Symmetry},
};

/// The moves that are known in a position, each with how often it was played.
pub type Replies = Vec<(Move, usize)>;

#[derive(Clone, Debug, PartialEq)]
pub enum Footing {
    /// The player is to move, and these are their lines.
    InLines(Vec<Move>),
    /// The player's move was none of these, and was not made.
    Left(Point, Vec<Move>),
    /// The player has no line against the opponent's last move.
    Unprepared,
    /// Nothing is known of the opponent from here on.
    Completed,
}

/// Where the moves come from, beside the library.
pub struct Sources<'a> {
    pub library: &'a Game,
    /// With none, the library plays the other side too.
    pub opponent: Option<&'a dyn Fn(&Position) -> Replies>,
    /// What the player did in their own games, for where the library has no move.
    pub own: &'a dyn Fn(&Position) -> Replies,
}

#[derive(Clone)]
pub struct Rehearsal {
    start: Position,
    side: Side,
    position: Position,
    footing: Footing,
}

impl Rehearsal {
    /// It begins with [`Self::restart`].
    pub fn new(start: Position, side: Side) -> Self {
        Self { position: start.clone(), start, side, footing: Footing::Completed }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn side(&self) -> Side {
        self.side
    }

    pub fn footing(&self) -> &Footing {
        &self.footing
    }

    pub fn awaits_move(&self) -> bool {
        matches!(self.footing, Footing::InLines(_) | Footing::Left(..))
    }

    pub fn restart(&mut self, side: Side, sources: &Sources, rng: &mut impl Rng) {
        (self.position, self.side) = (self.start.clone(), side);
        self.go_on(sources, rng);
    }

    pub fn play(&mut self, point: Point, sources: &Sources, rng: &mut impl Rng) {
        let (Footing::InLines(lines) | Footing::Left(_, lines)) = &self.footing else { return };
        let twins = Symmetry::twins(&self.position, point);
        if lines.iter().filter_map(|line| line.point()).any(|line| twins.contains(&line)) {
            self.position = self.position.with_stone(point);
            self.go_on(sources, rng);
        } else {
            self.footing = Footing::Left(point, lines.clone());
        }
    }

    pub fn headline(&self) -> Message {
        match self.footing {
            Footing::InLines(_) => message!("Your turn"),
            Footing::Left(point, _) => message!("{point} leaves your lines", point = point),
            Footing::Unprepared => message!("Your lines end here"),
            Footing::Completed => message!("You stayed in your lines"),
        }
    }

    pub fn detail(&self) -> Message {
        let reply = self.position.moves()[self.start.moves().len()..].last();
        match (&self.footing, reply) {
            (Footing::InLines(_), Some(reply)) => {
                message!("The opponent played {point}", point = reply)
            }
            (Footing::InLines(_), None) => message!("Play the move that you have prepared"),
            (Footing::Left(_, lines), _) => {
                message!(
                    "Your lines go on with {points}",
                    points = crate::formats::move_text(lines)
                )
            }
            (Footing::Unprepared, Some(reply)) => {
                message!(
                    "Neither this study nor your own games have an answer to {point}",
                    point = reply
                )
            }
            (Footing::Unprepared, None) => {
                message!("Neither this study nor your own games have a move here")
            }
            (Footing::Completed, _) => message!("No further move of the opponent is known"),
        }
    }

    fn go_on(&mut self, sources: &Sources, rng: &mut impl Rng) {
        if self.position.to_move() == Some(self.side.other()) {
            let replies = match sources.opponent {
                Some(opponent) => opponent(&self.position),
                None => moves_in(sources.library, &self.position)
                    .into_iter()
                    .map(|it| (it, 1))
                    .collect(),
            };
            if let Ok(&(reply, _)) = replies.choose_weighted(rng, |&(_, games)| games) {
                self.position.play(reply).ok();
            }
        }
        self.footing = match self.position.to_move() == Some(self.side) {
            true => self.lines(sources).map_or(Footing::Unprepared, Footing::InLines),
            false => Footing::Completed,
        };
    }

    /// A pass cannot be played on the board.
    fn lines(&self, sources: &Sources) -> Option<Vec<Move>> {
        let stones = |mut moves: Vec<Move>| {
            moves.retain(|&played| played != Move::Pass);
            (!moves.is_empty()).then_some(moves)
        };
        let own = || (sources.own)(&self.position).into_iter().map(|(played, _)| played).collect();
        stones(moves_in(sources.library, &self.position)).or_else(|| stones(own()))
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;
    use crate::{
        formats,
        rules::Rule,
        testing::{moves, point, position},
    };

    #[test]
    fn a_rehearsal_plays_the_other_side_and_tells_when_the_player_leaves_their_lines() {
        let text = "(;RU[renju];B[hh](;W[hg];B[jf];W[ig])(;W[ig];B[ff]))";
        let library = &formats::read(text.as_bytes(), Default::default()).unwrap().game;
        let rng = &mut StdRng::seed_from_u64(1);
        let start = || position(Rule::Renju, "");
        let known = |length, reply: &'static str| {
            move |at: &Position| {
                Vec::from_iter((at.moves().len() == length).then(|| (moves(reply)[0], 3)))
            }
        };

        let (opponent, own) = (known(1, "h7"), known(0, "a1"));
        let sources = &Sources { library, opponent: Some(&opponent), own: &own };
        let mut rehearsal = Rehearsal::new(start(), Side::Black);
        rehearsal.restart(Side::Black, sources, rng);
        rehearsal.play(point("a1"), sources, rng);
        assert_eq!(*rehearsal.footing(), Footing::Left(point("a1"), moves("h8")));
        rehearsal.play(point("h8"), sources, rng);
        // The library has this turned, and the other way round.
        rehearsal.play(point("f6"), sources, rng);
        assert_eq!(
            (rehearsal.position().moves(), rehearsal.footing()),
            (&moves("h8 h7 f6")[..], &Footing::Completed)
        );

        let (opponent, own) = (known(0, "a1"), known(1, "b2"));
        let sources = Sources { library, opponent: Some(&opponent), own: &own };
        let mut as_white = |sources: &Sources, rng: &mut StdRng| {
            rehearsal.restart(Side::White, sources, rng);
            rehearsal.footing().clone()
        };
        assert_eq!(as_white(&sources, rng), Footing::InLines(moves("b2")));
        assert_eq!(
            as_white(&Sources { own: &|_| Vec::new(), ..sources }, rng),
            Footing::Unprepared
        );
        assert_eq!(
            as_white(&Sources { opponent: None, ..sources }, rng),
            Footing::InLines(moves("h9 i9"))
        );
    }
}
