//! A review in the game file: one entry for each move of the main line.

use serde::{Deserialize, Serialize};

use super::MoveList;
use crate::{
    game::{Game, Judgement, Keys, Part, Ruling, Verdict},
    message::Message,
    rules::{Move, Point, Position},
};

#[derive(Serialize, Deserialize)]
pub struct JudgementKeys {
    r#move: String,
    verdict: Verdict,
    win_chance: f64,
    best: String,
    best_chance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    win_before: Option<MoveList>,
    #[serde(skip_serializing_if = "Option::is_none")]
    loss_after: Option<MoveList>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    opening: Vec<RulingKeys>,
    #[serde(flatten)]
    pub unknown: Keys,
}

#[derive(Serialize, Deserialize)]
struct RulingKeys {
    step: String,
    verdict: Verdict,
    win_chance: f64,
    best: String,
}

impl RulingKeys {
    fn of(&Ruling { played, verdict, win_chance, best }: &Ruling) -> Self {
        Self { step: played.to_string(), verdict, win_chance, best: best.to_string() }
    }

    fn ruling(&self) -> Result<Ruling, Message> {
        Ok(Ruling {
            played: self.step.parse()?,
            verdict: self.verdict,
            win_chance: self.win_chance.clamp(0.0, 1.0),
            best: self.best.parse()?,
        })
    }
}

pub fn write(game: &Game) -> Vec<JudgementKeys> {
    let list = |line: &[Point]| {
        (!line.is_empty()).then(|| line.iter().copied().map(Move::Place).collect())
    };
    let entry = |(index, judged): (usize, &Judgement)| JudgementKeys {
        r#move: judged.played.to_string(),
        verdict: judged.verdict,
        win_chance: judged.win_chance,
        best: judged.best.to_string(),
        best_chance: judged.best_chance,
        win_before: list(&judged.win_before),
        loss_after: list(&judged.loss_after),
        opening: judged.rulings.iter().map(RulingKeys::of).collect(),
        unknown: game.unknown_keys.of(Part::Judgement(index)),
    };
    game.judgements().iter().enumerate().map(entry).collect()
}

/// The review holds as far as it fits the game, so editing the moves, rule or size does no harm.
pub fn read(entries: &[JudgementKeys], game: &Game) -> Vec<Judgement> {
    let mut position = game.start().clone();
    let pairs = entries.iter().zip(game.position().moves());
    let pairs = pairs.take_while(|&(entry, &played)| entry.r#move.parse() == Ok(played));
    pairs.map_while(|(entry, &played)| judgement(entry, played, &mut position).ok()).collect()
}

/// Also makes the move.
fn judgement(
    entry: &JudgementKeys,
    played: Move,
    position: &mut Position,
) -> Result<Judgement, Message> {
    let best = entry.best.parse()?;
    position.clone().play(best)?;
    let win_before = legal_line(entry.win_before.as_ref(), position.clone())?;
    position.play(played)?;
    Ok(Judgement {
        played,
        verdict: entry.verdict,
        win_chance: entry.win_chance.clamp(0.0, 1.0),
        best,
        best_chance: entry.best_chance.clamp(0.0, 1.0),
        win_before,
        loss_after: legal_line(entry.loss_after.as_ref(), position.clone())?,
        rulings: entry.opening.iter().map(RulingKeys::ruling).collect::<Result<_, _>>()?,
    })
}

fn legal_line(list: Option<&MoveList>, mut position: Position) -> Result<Vec<Point>, Message> {
    let Some(list) = list else { return Ok(Vec::new()) };
    if let Some(cause) = list.unreadable.as_deref() {
        return Err(cause.clone());
    }
    let points: Vec<_> = list.moves.iter().map_while(|played| played.point()).collect();
    points.iter().try_for_each(|&point| position.play(Move::Place(point)))?;
    Ok(points)
}
