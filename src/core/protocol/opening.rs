//! The engine's turn under an opening rule. The protocol tells only the stones, so the game is
//! built anew for each request.

use std::{sync::atomic::AtomicBool, time::Duration};

use crate::{
    engine::{self, Level, Memory, Request, Task},
    game::{Action, Choice, Game, OpeningRule},
    rules::Position,
};

/// The game in which these moves and choices were made.
pub fn game_at(
    position: &Position,
    rule: OpeningRule,
    choices: impl IntoIterator<Item = Choice>,
) -> Result<Game, String> {
    let mut game = Game::new(Position::new(position.rule(), position.size()));
    for &played in position.moves() {
        game.record(played).expect("the position has them all");
    }
    let choices = choices.into_iter().map(|choice| (choice, Duration::ZERO));
    game.set_opening(rule, choices).map_err(|reason| reason.to_string())?;
    Ok(game)
}

/// Takes the next step, for whoever has to. The game must not be over.
pub fn take_step(
    game: &mut Game,
    level: Level,
    time_limit: Option<Duration>,
    stop: &AtomicBool,
) -> Action {
    let task = Task::of(game).expect("no opening ends the game");
    let position = game.position().clone();
    let request = Request { position, level, seed: rand::random(), time_limit };
    let action = engine::answer(&task, &request, &Memory::default(), stop, &mut |_| {}).action();
    let action = action.expect("no draw was offered");
    game.act(game.seat_to_act(), action).expect("the engine keeps to the step");
    action
}
