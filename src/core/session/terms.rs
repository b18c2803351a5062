//! The choices that make a new game.

use super::{Mode, Playable};
use crate::{
    engine::Level,
    game::{
        Action, Choice, Game, NamedOpening, OpeningRule, Player, Seats, Series, Step, TimeControl,
    },
    message::Message,
    online::Pact,
    rules::{Board, Move, Position, Rule, Side, Size},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// The first seat has Black, or opens a game that has a choice of colour.
    pub seats: Seats,
    pub rule: Rule,
    pub size: Size,
    pub opening: OpeningRule,
    pub time_control: Option<TimeControl>,
    /// The first three stones, if they are given.
    pub first_stones: Option<NamedOpening>,
}

impl Terms {
    /// Those of another game like this one, with a fresh score.
    pub fn like(game: &Game) -> Self {
        Self::following(game, Series::default())
    }

    /// The same players in each other's places, with the score so far. Somebody else's record has
    /// a result too, but no rematch, since it was not played here.
    pub fn rematch(game: &Game) -> Option<Self> {
        game.outcome().filter(|_| game.is_counted)?;
        let mut terms = Self::following(game, game.series());
        terms.seats.exchange();
        Some(terms)
    }

    /// The next game with the friend of this one, as their computer makes it too.
    pub fn with_friend_again(game: &Game, date: Option<String>) -> Option<Playable> {
        let mut terms = Self::following(game, game.series());
        terms.seats.exchange();
        let mut rematch = terms.into_game(date).ok()?;
        rematch.0.is_rated = false;
        Pact::of(game)?.carry_over(&mut rematch.0);
        Some(rematch)
    }

    /// With this level in place of the computer.
    pub fn against(mut self, level: Level) -> Self {
        for computer in self.seats.players.iter_mut().filter(|player| !player.is_person()) {
            *computer = Player::of_level(level.id());
        }
        self
    }

    /// An opening rule leaves no room for handicap stones.
    pub fn into_game(self, date: Option<String>) -> Result<Playable, Message> {
        let mut board = Board::new(self.size);
        for side in Side::BOTH.into_iter().filter(|_| self.opening == OpeningRule::Free) {
            self.seats.player(side).odds.lay_stones(&mut board, side);
        }
        let mut game = Game::new(Position::from_setup(self.rule, board, Side::Black)?);
        (game.seats, game.time_control, game.date) = (self.seats, self.time_control, date);
        game.is_rated = game.shows_strength() && Mode::of(&game.seats) != Mode::Watch;
        game.set_opening(self.opening, [])?;
        for stone in self.first_stones.iter().flat_map(|it| it.stones()) {
            // Taraguchi asks for a swap after each.
            if let Some((Step::Choose(_), holder)) = game.step().zip(game.side_to_act()) {
                game.act(game.seat_to_act(), Action::Choose(Choice::taking(holder)))?;
            }
            game.act(game.seat_to_act(), Action::Move(Move::Place(stone)))?;
        }
        game.try_into()
    }

    fn following(game: &Game, series: Series) -> Self {
        let (position, opening) = (game.position(), game.course().rule());
        let mut seats = Seats { series, first_seat_side: Side::Black, ..game.seats.clone() };
        if game.seats.first_seat_side == Side::White && !opening.has_choice() {
            seats.exchange();
        }
        let is_stranger = |player: &&mut Player| player.profile().or(player.friend()).is_none();
        for stranger in seats.players.iter_mut().filter(is_stranger) {
            stranger.name = None;
        }
        let (rule, size, time_control) = (position.rule(), position.size(), game.time_control);
        Self { seats, rule, size, opening, time_control, first_stones: None }
    }
}

/// A game that begins from the stones of a position.
pub fn game_from(
    position: &Position,
    to_move: Side,
    seats: Seats,
    date: Option<String>,
) -> Result<Playable, Message> {
    let mut game =
        Game::new(Position::from_setup(position.rule(), position.board().clone(), to_move)?);
    (game.seats, game.date) = (seats, date);
    game.try_into()
}
