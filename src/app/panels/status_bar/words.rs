//! What the status bar says.

use wuzi_core::{
    coach::short_of_five,
    engine::Answer,
    game::{Choice, Outcome, Proved, Step},
    message,
    message::Message,
    players::RatingChange,
    rules::{Move, Position, Side},
    session::{DrawOffer, Effect, Mode, Session, Tool},
};

use super::{banner, friend};
use crate::app::{
    controller::Workspace,
    platform::language::translate,
    widgets::names::{own_name, player_name, signed},
};

/// All that the bar says, in the order in which it happened, for a screen reader.
pub fn in_words(workspace: &Workspace) -> String {
    let session = workspace.session();
    let ended_by_a_move = matches!(
        session.game().outcome(),
        Some(Outcome::Five { .. } | Outcome::Full | Outcome::PassedOut)
    );
    let hides_the_move = ended_by_a_move
        || banner::text(session).is_some()
        || short_of_five(session.shown_position()).is_some();
    let last = last_move(session.shown_position()).filter(|_| {
        hides_the_move && !session.is_looking_away() && session.play().draw_offer().is_none()
    });
    let sentences = last.into_iter().chain([detail(session), headline(session)]);
    sentences
        .map(|sentence| translate(&sentence))
        .chain(standing(workspace))
        .chain(friend::trouble(session).as_ref().map(translate))
        .collect::<Vec<_>>()
        .join(". ")
}

/// Whether it has words for the next move, which no panel may hide.
pub fn is_guiding(session: &Session) -> bool {
    let is_live = !session.is_looking_away() && !session.game().is_study();
    session.play().hint().is_some()
        || session.coach().held_point().is_some()
        || is_live && banner::text(session).is_some()
}

/// What a player would miss while a panel takes the status bar's place.
pub fn missed(effect: &Effect, session: &Session) -> Option<Message> {
    match effect {
        Effect::Refused(reason) => Some(reason.clone()),
        Effect::Ended(_) => Some(headline(session)),
        Effect::Changed if session.play().link().is_some() => {
            let is_due = session.play().person_to_move().is_some();
            banner::text(session).filter(|_| is_due && session.game().course().is_opening())
        }
        _ => None,
    }
}

pub fn headline(session: &Session) -> Message {
    let game = session.game();
    if session.setting_up().is_some() {
        return message!("Setting up");
    }
    if let Some([headline, _]) = friend::demand(session) {
        return headline;
    }
    if let Some(outcome) = game.outcome().filter(|_| game.is_study() && !session.is_looking_away())
    {
        return verdict(session, outcome);
    }
    if session.is_looking_away() || game.is_study() {
        return message!("Move {number}", number = session.shown_position().moves().len());
    }
    let named = |message: Message, side| message.with_message("player", player_name(game, side));
    match (game.outcome(), game.side_to_act(), session.play().draw_offer()) {
        (Some(outcome), ..) => verdict(session, outcome),
        _ if session.play().is_paused() => message!("Paused"),
        (_, None, _) => game.course().rule().name(),
        (_, _, Some(DrawOffer::Open(side))) if session.play().can_answer() => {
            named(message!("{player} offers a draw"), side)
        }
        (_, _, Some(DrawOffer::Open(side))) => {
            named(message!("{player} is thinking…"), side.other())
        }
        (_, Some(side), _) => match (session.play().mode(), side) {
            _ if !session.play().is_person(side) && friend::trouble(session).is_some() => {
                message!("Waiting…")
            }
            _ if !session.play().is_person(side) => named(message!("{player} is thinking…"), side),
            (Mode::OnePlayer { .. }, _) => message!("Your turn"),
            _ if matches!(game.step(), Some(Step::Choose(_))) => {
                named(message!("{player} picks a colour"), side)
            }
            _ if own_name(game, side).is_some() => named(message!("{player} to move"), side),
            (_, Side::Black) => message!("Black to move"),
            (_, Side::White) => message!("White to move"),
        },
    }
}

fn verdict(session: &Session, outcome: Outcome) -> Message {
    let Some(winner) = outcome.winner() else { return outcome.headline() };
    let [name, other] = [winner, winner.other()].map(|side| own_name(session.game(), side));
    match name {
        _ if session.play().mode() == (Mode::OnePlayer { person: winner }) => message!("You win!"),
        Some(name) if Some(&name) != other.as_ref() => {
            message!("{player} wins").with_message("player", name)
        }
        _ => outcome.headline(),
    }
}

pub fn detail(session: &Session) -> Message {
    let game = session.game();
    if session.setting_up().is_some() {
        return message!("Add or remove stones");
    }
    match session.tool() {
        Tool::Stone => {}
        Tool::Label(_) => return message!("Pick a point to write on it, and again to wipe it"),
        Tool::Exclude => return message!("Pick the moves to leave out"),
        Tool::Include => return message!("Pick the moves to search"),
    }
    if let Some(outcome) = game.outcome().filter(|_| !session.is_looking_away()) {
        return game.forfeit_reason().cloned().unwrap_or(outcome.reason());
    }
    if session.play().is_board_hidden() && session.play().link().is_none() {
        return message!("The clocks are stopped");
    }
    // In an opening the hint makes sense only beside the question.
    if let Some((question, hint)) = banner::text(session).zip(hint(session)) {
        return Message::verbatim(format!("{}\n{}", translate(&question), translate(&hint)));
    }
    hint(session)
        .or_else(|| proof(session))
        .or_else(|| banner::text(session))
        .or_else(|| Some(short_of_five(session.shown_position())?.words))
        .or_else(|| last_move(session.shown_position()))
        .unwrap_or_else(|| game.position().rule().summary())
}

/// What a game that was played here did to the ratings, or why it did nothing.
pub fn standing(workspace: &Workspace) -> Option<String> {
    let (session, roster) = (workspace.session(), workspace.profiles().roster());
    let (game, mode) = (session.game(), session.play().mode());
    let is_at_end = game.outcome().is_some() && !session.is_looking_away();
    (is_at_end && mode != Mode::Watch).then_some(())?;
    if let Some(news) = friend::news(session) {
        return Some(translate(&news));
    }
    let describe = |&RatingChange { side, before, after }: &RatingChange| {
        let news = match mode {
            Mode::OnePlayer { .. } => message!("Your rating: {rating} ({change})"),
            _ => message!("{player}: rating {rating} ({change})"),
        };
        let change = signed((after.points() - before.points()).into());
        let news = news.with("rating", after.points()).with("change", change);
        translate(&news.with_message("player", player_name(game, side)))
    };
    match workspace.rating_changes() {
        Some(changes @ [_, ..]) => {
            Some(changes.iter().map(describe).collect::<Vec<_>>().join("\n"))
        }
        Some(_) => {
            roster.why_unrated(game).or(session.play().why_unrated()).as_ref().map(translate)
        }
        None => None,
    }
}

fn hint(session: &Session) -> Option<Message> {
    Some(match session.play().hint()? {
        Answer::Choice(Choice::Black) => message!("Hint: take Black"),
        Answer::Choice(Choice::White) => message!("Hint: take White"),
        Answer::Choice(Choice::AddTwo) => message!("Hint: add two stones"),
        Answer::Choice(Choice::OfferTen) => message!("Hint: offer ten fifth moves"),
        Answer::Choice(Choice::Declare(count)) => message!("Hint: declare {count}", count = count),
        _ => session.hint()?.words,
    })
}

fn proof(session: &Session) -> Option<Message> {
    let (Proved { win_in, line }, mover) = (session.proof()?, session.shown_position().to_move()?);
    let words = match win_in > 0 {
        true => message!("Proved: {side} wins in {count}, from {point}", point = line[0])
            .with_message("side", mover.name()),
        false => {
            message!("Proved: {side} wins in {count}").with_message("side", mover.other().name())
        }
    };
    Some(words.with("count", win_in.unsigned_abs().div_ceil(2)))
}

fn last_move(position: &Position) -> Option<Message> {
    let (&played, earlier) = position.moves().split_last()?;
    Some(match (position.mover(earlier.len()), played) {
        (Side::Black, Move::Place(point)) => message!("Black played {point}", point = point),
        (Side::White, Move::Place(point)) => message!("White played {point}", point = point),
        (Side::Black, Move::Pass) => message!("Black passed"),
        (Side::White, Move::Pass) => message!("White passed"),
    })
}
