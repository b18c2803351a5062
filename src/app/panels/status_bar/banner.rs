//! The words that lead players through an opening rule or an offer of a draw.

use wuzi_core::{
    game::{OpeningRule, Seat, Step},
    message,
    message::Message,
    rules::Side,
    session::{DrawOffer, Mode, Session},
};

use crate::app::widgets::names::player_name;

pub fn text(session: &Session) -> Option<Message> {
    let game = session.game();
    let step = game.step().filter(|_| !session.is_looking_away())?;
    let is_persons = !session.is_computers_turn();
    Some(match (session.draw_offer(), step) {
        (Some(offer), _) => draw_offer(session, offer),
        (_, Step::Move) if game.opening().rule() == OpeningRule::Balanced && !game.has_begun() => {
            message!("These four stones favour neither side")
        }
        (_, Step::Move) => return colours(session),
        (_, Step::Deal) => message!("Wuzi is placing four stones that favour neither side"),
        (_, Step::Centre) => message!("The first stone goes in the centre"),
        (_, Step::Outside(_)) => message!("Black’s second stone goes outside the shaded square"),
        (_, Step::Lay { .. }) if !is_persons => {
            message!("One player places the first stones, and the other then picks a colour")
        }
        (_, Step::Choose { .. }) if !is_persons => message!("A colour is being picked"),
        (_, Step::Lay { left: 3, .. }) => {
            message!("Place three stones: black, white, black. Your opponent then picks a colour")
        }
        (_, Step::Lay { left: 2, seat: Seat::First }) => message!("Now place the white stone"),
        (_, Step::Lay { left: 2, seat: Seat::Second }) => {
            message!("Add a white and a black stone. Your opponent then picks a colour")
        }
        (_, Step::Lay { .. }) => {
            message!("Place a black stone, and keep it even: your opponent picks a colour")
        }
        (_, Step::Choose { options: [_, _], .. }) => {
            message!("Pick the colour that you think is better. White moves next")
        }
        (_, Step::Choose { .. }) => message!(
            "Pick a colour; White moves next. Or add two stones and let your opponent pick"
        ),
    })
}

fn draw_offer(session: &Session, offer: DrawOffer) -> Message {
    match offer {
        DrawOffer::Open(_) if session.can_answer_draw() => {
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
    let since = game.position().moves().len().checked_sub(game.opening().last_choice_at()?)?;
    (since < 2).then(|| match session.mode() {
        Mode::Computer { person: Side::Black } => message!("You play Black from here on"),
        Mode::Computer { person: Side::White } => message!("You play White from here on"),
        _ => message!("{black} has Black, and {white} has White")
            .with_message("black", player_name(game, Side::Black))
            .with_message("white", player_name(game, Side::White)),
    })
}
