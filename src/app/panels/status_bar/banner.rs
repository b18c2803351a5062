//! The words that lead players through an opening rule or an offer of a draw.

use wuzi_core::{
    game::{OpeningRule, Step},
    message,
    message::Message,
    rules::Side,
    session::{DrawOffer, Mode, Session},
};

use crate::app::widgets::names::player_name;

pub fn text(session: &Session) -> Option<Message> {
    let game = session.game();
    let step = game.step().filter(|_| !session.is_looking_away() && !game.is_study())?;
    let is_persons = !session.play().is_computers_turn();
    Some(match (session.play().draw_offer(), step) {
        (Some(offer), _) => draw_offer(session, offer),
        (_, Step::Move) if game.course().rule() == OpeningRule::Balanced && !game.has_begun() => {
            message!("These four stones favour neither side")
        }
        (_, Step::Move) => return colours(session),
        (_, Step::Deal) => message!("Wuzi is placing four stones that favour neither side"),
        (_, Step::Lay { .. }) if !is_persons => {
            message!("One player places the first stones, and the other then picks a colour")
        }
        (_, Step::Choose(_)) if !is_persons => message!("A colour is being picked"),
        _ => return game.course().prompt(),
    })
}

fn draw_offer(session: &Session, offer: DrawOffer) -> Message {
    match offer {
        DrawOffer::Open(_) if session.play().can_answer_draw() => {
            message!("If you accept, the game ends and nobody wins")
        }
        DrawOffer::Open(_) => message!("You have offered a draw"),
        DrawOffer::Declined(side) => message!("{player} declines the draw")
            .with_message("player", player_name(session.game(), side.other())),
    }
}

/// Who has which colour, until both have moved with it.
fn colours(session: &Session) -> Option<Message> {
    let game = session.game();
    let since = game.course().moves_since_choice()?;
    (since < 2).then(|| match session.play().mode() {
        Mode::Computer { person: Side::Black } => message!("You play Black from here on"),
        Mode::Computer { person: Side::White } => message!("You play White from here on"),
        _ => message!("{black} has Black, and {white} has White")
            .with_message("black", player_name(game, Side::Black))
            .with_message("white", player_name(game, Side::White)),
    })
}
