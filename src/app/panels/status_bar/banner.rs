//! The words that lead players through an opening rule or an offer of a draw.

use wuzi_core::{
    game::{Deed, OpeningRule, Step},
    message,
    message::Message,
    rules::Side,
    session::{DrawOffer, Mode, Session},
};

use super::friend;
use crate::app::{platform::language::translate, widgets::names::player_name};

/// What has just been chosen, and then what is asked.
pub fn text(session: &Session) -> Option<Message> {
    let game = session.game();
    if let Some([_, detail]) = friend::demand(session) {
        return Some(detail);
    }
    let step = game.step().filter(|_| !session.is_looking_away() && !game.is_study());
    if let Some(offer) = session.play().draw_offer().filter(|_| step.is_some()) {
        return Some(draw_offer(session, offer));
    }
    let sentences = story(session).into_iter().chain(step.and_then(|step| task(session, step)));
    let sentences = sentences.chain(step.and(friend::news(session)));
    let lines: Vec<_> = sentences.map(|sentence| translate(&sentence)).collect();
    (!lines.is_empty()).then(|| Message::verbatim(lines.join("\n")))
}

/// While a swap opening is played, the banner says who has which colour instead.
fn story(session: &Session) -> Vec<Message> {
    let (game, stones) = (session.game(), session.shown_position().moves().len());
    let is_replayed = session.is_looking_away() || game.is_study();
    // In play the board shows the offers, and the task counts them.
    let is_news = game.course().rule().is_for_renju() && session.offers().is_empty();
    // The computer's choice and its next stone come too quickly to be read one by one.
    let is_unseen = |deed: &Deed| {
        let is_duel = matches!(session.play().mode(), Mode::OnePlayer { .. });
        !is_replayed && is_duel && !session.play().is_person(deed.by) && deed.stones() + 1 >= stones
    };
    let unseen = game.course().deeds().into_iter().rev().take_while(is_unseen);
    let is_told = |deed: &Deed| game.course().is_opening() || deed.stage.step == Step::Pick;
    let first = unseen.last().filter(is_told).map_or(stones, |deed| deed.stones());
    match (is_replayed || is_news) && game.is_on_main_line(session.shown_node()) {
        true => (first..=stones)
            .flat_map(|stones| game.course().story(stones, |side| player_name(game, side)))
            .collect(),
        false => Vec::new(),
    }
}

fn task(session: &Session, step: Step) -> Option<Message> {
    let (game, is_persons) = (session.game(), !session.play().is_others_turn());
    let (course, stage) = (game.course(), game.course().stage());
    Some(match (step, stage.offer_count) {
        (Step::Deal, _) => message!("Wuzi is placing four stones that favour neither side"),
        (Step::Move, _) if course.rule() == OpeningRule::Balanced && !game.has_begun() => {
            message!("These four stones favour neither side")
        }
        _ if !course.is_opening() => return colours(session),
        (Step::Lay { .. }, _) if !is_persons => {
            message!("One player places the first stones, and the other then picks a colour")
        }
        (Step::Choose(_), _) if !is_persons => message!("A colour is being picked"),
        (Step::Offer { .. }, Some(count)) if !is_persons => message!(
            "Fifth move {number} of {count} is being offered",
            number = stage.offers.len() + 1,
            count = count
        ),
        (Step::Pick, _) if !is_persons => message!("One of the lettered stones is being picked"),
        _ if !is_persons && course.rule().is_for_renju() => return None,
        (Step::Offer { .. }, Some(count)) => message!(
            "Offer fifth move {number} of {count}. White keeps only one, so each should be good",
            number = stage.offers.len() + 1,
            count = count
        ),
        (Step::Pick, _) if stage.offers.len() == 1 => {
            message!("There is only one offer. Pick it, and then move")
        }
        _ => return course.prompt(),
    })
}

fn draw_offer(session: &Session, offer: DrawOffer) -> Message {
    match offer {
        DrawOffer::Open(_) if session.play().can_answer() => {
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
        Mode::OnePlayer { person: Side::Black } => message!("You play Black from here on"),
        Mode::OnePlayer { person: Side::White } => message!("You play White from here on"),
        _ => message!("{black} has Black, and {white} has White")
            .with_message("black", player_name(game, Side::Black))
            .with_message("white", player_name(game, Side::White)),
    })
}
