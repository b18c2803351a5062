//! What the review says about the shown move.

use gettextrs::gettext;
use wuzi_core::{
    coach::{
        purpose,
        review::{Proof, advice, chance_for, reason, ruling, ruling_words},
        teaching::Teaching,
    },
    engine::percent,
    game::{Game, Judgement, Verdict},
    message,
    message::Message,
    rules::{Move, Position, Side},
    session::{
        Session,
        coaching::{Aside, Retry, Review},
    },
};

use crate::app::{platform::language::translate, widgets::names::player_name};

#[derive(Default)]
pub struct Card {
    pub title: String,
    pub verdict: Option<Verdict>,
    pub headline: String,
    pub text: String,
    pub note: String,
}

impl Card {
    pub fn of(session: &Session, review: &Review) -> Self {
        if let Some(taught) = review.taught() {
            return Self::of_teaching(&review.teachings[taught]);
        }
        let Some((index, judged)) = review.shown_move(session.game()) else {
            return Self::of_no_move(session, review);
        };
        let before = &review.position_before(index);
        match review.aside() {
            None if !judged.rulings.is_empty() => Self::of_opening(session.game(), index, judged),
            None => Self::of_move(review, index, before, judged),
            Some(Aside::Proof(proof, step)) => Self::of_step(proof, *step),
            Some(Aside::Retry(attempt)) => {
                let slips = review.own_slips(session.game());
                let number = slips.iter().take_while(|&&slip| slip <= index).count();
                let title =
                    message!("Retry {number} of {count}", number = number, count = slips.len());
                Self { title: translate(&title), ..Self::of_attempt(attempt, before, judged) }
            }
        }
    }

    pub fn of_teaching(teaching: &Teaching) -> Self {
        Self {
            title: gettext("Lessons from This Game"),
            verdict: Some(teaching.verdict),
            headline: translate(&teaching.title),
            text: teaching.story.iter().map(translate).collect::<Vec<_>>().join(" "),
            note: translate(&teaching.moral),
        }
    }

    pub fn spoken(&self) -> String {
        let parts = [&self.title, &self.headline, &self.text, &self.note].map(String::as_str);
        parts
            .into_iter()
            .filter(|part| !part.is_empty())
            .map(|part| part.trim_end_matches('.'))
            .collect::<Vec<_>>()
            .join(". ")
    }

    fn of_no_move(session: &Session, review: &Review) -> Self {
        let text = if review.progress.is_some() {
            gettext("Looking at every move…")
        } else if session.shown_position().moves().is_empty() {
            gettext("Step through the game, or click the graph")
        } else {
            gettext("This move is not part of the reviewed game")
        };
        Self { title: gettext("Review"), text, ..Self::default() }
    }

    fn of_move(review: &Review, index: usize, before: &Position, judged: &Judgement) -> Self {
        let is_turning_point = review.turning_point() == Some(index);
        let black = chance_for(Side::Black, before, index, judged);
        let chances = || Side::BOTH.map(|side| chance_of(side, black)).join(" · ");
        Self {
            title: if is_turning_point { gettext("Turning Point") } else { gettext("Review") },
            verdict: Some(judged.verdict),
            headline: verdict_on(before, index, judged),
            text: translate(&reason(before, judged).words),
            note: advice(before, judged).map_or_else(chances, |advice| translate(&advice.words)),
        }
    }

    fn of_opening(game: &Game, index: usize, judged: &Judgement) -> Self {
        let words =
            |ruling| ruling_words(game.course(), index, ruling, |side| player_name(game, side));
        let lines: Vec<_> =
            judged.rulings.iter().filter_map(words).map(|it| translate(&it)).collect();
        Self {
            title: gettext("Review"),
            verdict: Some(judged.gravest_verdict()),
            headline: verdict_on(game.position(), index, judged),
            text: lines.join("\n"),
            ..Self::default()
        }
    }

    fn of_step(proof: &Proof, index: usize) -> Self {
        let step = &proof.steps[index];
        let title = match proof.steps[0].side {
            Side::Black => gettext("How Black Wins"),
            Side::White => gettext("How White Wins"),
        };
        let note =
            message!("Step {number} of {count}", number = index + 1, count = proof.steps.len());
        Self {
            title,
            verdict: None,
            headline: translate(&numbered_move(index + 1, step.side, Move::Place(step.point))),
            text: translate(&step.purpose.sentence()),
            note: translate(&note),
        }
    }

    fn of_attempt(attempt: &Retry, before: &Position, original: &Judgement) -> Self {
        let card = |headline: Message, text: Option<Message>| Self {
            headline: translate(&headline),
            text: text.as_ref().map(translate).unwrap_or_default(),
            ..Self::default()
        };
        let does = |played: Move| played.point().map(|point| purpose(before, point).sentence());
        match attempt {
            Retry::Awaited => {
                let task = match before.to_move() {
                    Some(Side::White) => message!("Find a better move for White"),
                    _ => message!("Find a better move for Black"),
                };
                card(task, Some(message!("The game went on with {point}", point = original.played)))
            }
            Retry::Checking(point) => card(message!("Checking {point}…", point = point), None),
            Retry::Revealed => {
                card(message!("{point} was better", point = original.best), does(original.best))
            }
            Retry::Judged(tried) => {
                let headline = match tried.verdict.is_bad() {
                    true => message!("Not {point}; try again"),
                    false if tried.win_chance == 0.0 => message!("Yes, {point} is better"),
                    false => message!("Yes, {point} works"),
                };
                let text = Some(ruling(before, tried).words);
                Self {
                    verdict: Some(tried.verdict),
                    ..card(headline.with("point", tried.played), text)
                }
            }
        }
    }
}

/// Such as “12. White h9: Blunder”.
pub fn verdict_on(game: &Position, index: usize, judged: &Judgement) -> String {
    // A ruling need not be about the stone, nor about the player whose colour it has.
    let subject = match judged.rulings.is_empty() {
        true => numbered_move(index + 1, game.mover(index), judged.played),
        false => message!("Opening, at move {number}", number = index + 1),
    };
    translate(
        &message!("{move}: {verdict}")
            .with_message("move", subject)
            .with_message("verdict", judged.gravest_verdict().name()),
    )
}

pub fn numbered_move(number: usize, side: Side, played: Move) -> Message {
    match side {
        Side::Black => message!("{number}. Black {point}"),
        Side::White => message!("{number}. White {point}"),
    }
    .with("number", number)
    .with("point", played)
}

/// The two sides' figures add up to 100.
pub fn chance_of(side: Side, black_chance: f64) -> String {
    let black = percent(black_chance);
    translate(&match side {
        Side::Black => message!("Black {chance}%", chance = black),
        Side::White => message!("White {chance}%", chance = 100 - black),
    })
}
