//! What the coach draws on the shown position.

use super::{Activity, Analysing, Aside, Attempt, Review};
use crate::{
    coach::{
        Markup, purpose,
        review::{self, Fault, Proof},
        threats,
    },
    game::Judgement,
    rules::{Move, Point, Position},
    session::Session,
};

/// A longer line is guesswork, and would bury the position.
const MOST_GHOSTS: usize = 10;

impl Session {
    pub fn markup(&self) -> Markup {
        let position = self.shown_position();
        let mut markup = match &self.coach.activity {
            Activity::Holding { fault: Some(judged), .. } => of_tried_move(position, judged),
            Activity::Analysing(analysing) => of_analysis(position, analysing),
            Activity::Reviewing(review) => self.review_markup(review),
            _ => Markup::default(),
        };
        if let Some(point) = self.hint() {
            markup.targets.push(point);
            markup.threats.extend_from_slice(purpose(position, point).threats());
        }
        // Ghosts change what is a threat, and a retry is to be found unaided.
        if self.preferences.show_threats && markup.ghosts.is_empty() && !self.is_retrying() {
            let Markup { threats, winning_points, .. } = Markup::of_threats(position);
            markup = Markup { threats, winning_points, ..markup };
        }
        markup.names_points = self.analysing().is_some() || self.review().is_some();
        markup
    }

    /// The game's next moves would be taken for part of what the coach shows.
    pub fn shows_next_moves(&self) -> bool {
        self.is_studying() && matches!(self.coach.activity, Activity::Idle)
    }

    fn review_markup(&self, review: &Review) -> Markup {
        let Some((index, judged)) = self.reviewed_move() else { return Markup::default() };
        let before = &review.position_before(index);
        match review.aside() {
            None => of_judged_move(before, judged),
            Some(Aside::Proof(proof, step)) => of_proof(proof, *step),
            Some(Aside::Retry(Attempt::Awaited)) => Markup::default(),
            Some(Aside::Retry(Attempt::Checking(point))) => Markup::of_line(before, &[*point]),
            Some(Aside::Retry(Attempt::Judged(tried))) => of_tried_move(before, tried),
            Some(Aside::Retry(Attempt::Revealed)) => {
                Markup { targets: judged.best.point().into_iter().collect(), ..Markup::default() }
            }
        }
    }
}

fn of_analysis(position: &Position, analysing: &Analysing) -> Markup {
    let lines = &analysing.analysis.lines;
    match lines.iter().find(|line| Some(line.first()) == analysing.pointed_at) {
        Some(line) if line.win_in().is_some() => Markup::of_line(position, line.points()),
        Some(line) => {
            Markup::of_line(position, &line.points()[..line.points().len().min(MOST_GHOSTS)])
        }
        None => {
            let candidates = lines.iter().map(|line| (line.first(), line.win_chance())).collect();
            Markup { candidates, ..Markup::default() }
        }
    }
}

/// On the position after the move.
fn of_judged_move(before: &Position, judged: &Judgement) -> Markup {
    let better = judged.best.point().filter(|_| judged.verdict.is_bad());
    Markup {
        targets: better.into_iter().collect(),
        ..of_reason(before, judged, review::is_at_fault(before, judged))
    }
}

/// On the position before the move, and without giving away the better one.
fn of_tried_move(before: &Position, judged: &Judgement) -> Markup {
    let mut markup = of_reason(before, judged, !judged.loss_after.is_empty());
    markup.ghosts.splice(..0, Markup::of_line(before, judged.played.point().as_slice()).ghosts);
    markup
}

fn of_reason(before: &Position, judged: &Judgement, is_at_fault: bool) -> Markup {
    let point = judged.played.point();
    let mut markup =
        Markup { verdict: point.map(|point| (point, judged.verdict)), ..Markup::default() };
    match Fault::of(before, judged) {
        _ if !is_at_fault => {
            markup.threats = point.map_or(Vec::new(), |at| purpose(before, at).threats().to_vec());
        }
        Fault::Ignores(threat) => markup.threats = vec![threat],
        Fault::Allows(at, _) => mark_reply(&mut markup, before, judged.played, at),
        _ => {}
    }
    markup
}

/// The stone that starts the opponent's win, and the threats that it makes.
fn mark_reply(markup: &mut Markup, before: &Position, played: Move, at: Point) {
    let mut after = before.clone();
    if let (Ok(()), Some(side)) = (after.play(played), after.to_move()) {
        markup.threats = threats::made_by(&after, at, side);
        markup.ghosts.push((at, side));
    }
}

fn of_proof(proof: &Proof, step: usize) -> Markup {
    let steps = &proof.steps[..=step];
    Markup {
        ghosts: steps.iter().map(|step| (step.point, step.side)).collect(),
        threats: steps[step].purpose.threats().to_vec(),
        ..Markup::default()
    }
}
