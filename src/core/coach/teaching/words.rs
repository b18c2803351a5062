//! A teaching in words and marks.

use super::{Combination, Occasion, Teaching, Topic};
use crate::{
    coach::{
        Markup, Purpose, Remark, advantage, purpose,
        review::{Fault, Proof, badge, better, reason},
        threats::{Tactic, ThreatKind},
    },
    message,
    message::Message,
    rules::Side,
};

pub fn teaching(occasion: &Occasion, says_you: bool) -> Teaching {
    let &Occasion { index, ref before, judged, pupil, topic } = occasion;
    let is_miss = judged.verdict.is_bad();
    let remarks = if is_miss { miss(occasion, says_you) } else { vec![merit(occasion, says_you)] };
    let depth = Proof::of(before, judged).and_then(|proof| proof.depth());
    Teaching {
        index,
        topic,
        verdict: judged.verdict,
        title: if is_miss { title(topic) } else { praise(topic) },
        story: [opening(occasion, says_you)]
            .into_iter()
            .chain(remarks.iter().map(sentence))
            .collect(),
        moral: moral(topic),
        markup: remarks.into_iter().fold(badge(judged), |all, remark| all.and(remark.markup)),
        has_proof: is_miss
            && !is_placing(topic)
            && depth.is_some_and(|depth| depth > 1 && pupil.follows(depth)),
    }
}

/// Which move it is, and whose unless it is the reader's.
fn opening(occasion: &Occasion, says_you: bool) -> Message {
    let words = match occasion.pupil.side {
        _ if says_you => message!("Move {number}:"),
        Side::Black => message!("Move {number}: Black played {point}."),
        Side::White => message!("Move {number}: White played {point}."),
    };
    words.with("number", occasion.index + 1).with("point", occasion.judged.played)
}

/// The coach's remarks have no full stop, since elsewhere each has a line to itself.
fn sentence(remark: &Remark) -> Message {
    message!("{sentence}.").with_message("sentence", remark.words.clone())
}

fn is_placing(topic: Topic) -> bool {
    matches!(topic, Topic::BlockingSide | Topic::WastedFour | Topic::Prevention | Topic::Building)
}

fn miss(&Occasion { ref before, judged, topic, .. }: &Occasion, says_you: bool) -> Vec<Remark> {
    if is_placing(topic) {
        let Some(best) = judged.best.point() else { return Vec::new() };
        if let (Topic::BlockingSide, Purpose::Blocks(three)) = (topic, purpose(before, best)) {
            let words = match says_you {
                true => message!(
                    "You blocked the open three {line} at {played}, but {point} was the better place"
                ),
                false => message!(
                    "{point} was a better place than {played} to block the open three {line}"
                ),
            };
            let words =
                words.with("line", three.span()).with("played", judged.played).with("point", best);
            return vec![Remark::new(
                words,
                Markup::of_threat(&three).and(Markup::of_target(best)),
            )];
        }
        let words = match says_you {
            true => message!("You played {played}, but {point} was stronger"),
            false => message!("{point} was stronger than {played}"),
        };
        let words = words.with("played", judged.played).with("point", best);
        let does = Some(advantage(before, best, judged.played))
            .filter(|does| *does != Purpose::Quiet)
            .map(|does| {
                Remark::on_purpose(before, best, &does)
                    .within(message!("{point}: {purpose}", point = best), "purpose")
            });
        return [Remark::new(words, Markup::of_target(best))].into_iter().chain(does).collect();
    }
    let fault = Fault::of(before, judged);
    let mut told = fault.remark(before, judged.played);
    if let Some(words) = to_you(&fault).filter(|_| says_you) {
        told.words = words.with("played", judged.played);
    }
    let blocks = judged.best.point().map(|best| (best, purpose(before, best)));
    let remedy = match (&fault, blocks) {
        (Fault::Misses(..), _) => None,
        (Fault::Ignores(threat), Some((best, Purpose::Blocks(blocked)))) if blocked == *threat => {
            let words = match judged.best_chance == 0.0 {
                true => message!("{point} blocks it, though the game was already hard to save"),
                false => message!("{point} blocks it"),
            };
            Some(Remark::new(words.with("point", best), Markup::of_target(best)))
        }
        _ => better(before, judged),
    };
    [told].into_iter().chain(remedy).collect()
}

fn to_you(fault: &Fault) -> Option<Message> {
    Some(match *fault {
        Fault::Ignores(ref threat) => match threat.kind {
            ThreatKind::OpenThree => {
                message!("You played {played}, and left the open three {line} unblocked")
            }
            _ => message!("You played {played}, and left the four {line} unblocked"),
        }
        .with("line", threat.span()),
        Fault::Misses(point, tactic) => match tactic {
            Some(Tactic::Five) => message!("You could have made five at {point}"),
            Some(Tactic::OpenFour) => message!("You could have won with an open four at {point}"),
            Some(Tactic::DoubleThree) => {
                message!("You could have won with two open threes at {point}")
            }
            Some(Tactic::FourThree) => message!("You could have won with a four-three at {point}"),
            Some(Tactic::DoubleFour) => message!("You could have won with two fours at {point}"),
            _ => message!("You could have forced a win, starting at {point}"),
        }
        .with("point", point),
        Fault::Allows(point, tactic) => match tactic {
            Some(Tactic::DoubleThree) => {
                message!("You played {played}, which lets your opponent win with two open threes at {point}")
            }
            Some(Tactic::FourThree) => {
                message!("You played {played}, which lets your opponent win with a four-three at {point}")
            }
            Some(Tactic::DoubleFour) => {
                message!("You played {played}, which lets your opponent win with two fours at {point}")
            }
            _ => message!("You played {played}, which lets your opponent force a win, starting at {point}"),
        }
        .with("point", point),
        Fault::Fouls(..) | Fault::LosesGround(..) => return None,
    })
}

fn merit(&Occasion { ref before, judged, .. }: &Occasion, says_you: bool) -> Remark {
    let reason = reason(before, judged);
    match says_you {
        true => reason
            .within(message!("You found {point}. {purpose}", point = judged.played), "purpose"),
        false => reason,
    }
}

fn title(topic: Topic) -> Message {
    match topic {
        Topic::Five => message!("Make five when you can"),
        Topic::BlockFour => message!("Block a four at once"),
        Topic::BlockThree => message!("Block an open three"),
        Topic::OpenFour => message!("Make the open four"),
        Topic::Foul => message!("Mind the forbidden points"),
        Topic::Attack(kind) => match kind {
            Combination::DoubleThree => message!("Make two threes at once"),
            Combination::FourThree => message!("Look for a four-three"),
            Combination::DoubleFour => message!("Make two fours at once"),
            Combination::ContinuousFours => message!("Win four by four"),
            Combination::ThreesAndFours => message!("Keep on threatening"),
            Combination::ForcedFoul => message!("Aim at a forbidden point"),
        },
        Topic::Defence(kind) => match kind {
            Combination::DoubleThree => message!("See two threes coming"),
            Combination::FourThree => message!("See a four-three coming"),
            Combination::DoubleFour => message!("See two fours coming"),
            Combination::ContinuousFours => message!("Beware a chain of fours"),
            Combination::ThreesAndFours => message!("Stop an attack early"),
            Combination::ForcedFoul => message!("Beware a forced foul"),
        },
        Topic::BlockingSide => message!("Choose where to block"),
        Topic::WastedFour => message!("Save your fours"),
        Topic::Prevention => message!("Take the key point first"),
        Topic::Building => message!("Make your stones work together"),
    }
}

fn praise(topic: Topic) -> Message {
    match topic {
        Topic::BlockFour => message!("A four well blocked"),
        Topic::BlockThree => message!("An open three well blocked"),
        Topic::Five => message!("A win well finished"),
        Topic::OpenFour => message!("A winning open four"),
        _ => message!("Two threats with one stone"),
    }
}

/// Each explains the term that its topic turns on.
fn moral(topic: Topic) -> Message {
    match topic {
        Topic::Five => message!("Before anything else, look whether one stone gives you five."),
        Topic::BlockFour => message!("A four is one stone short of five, so it cannot wait."),
        Topic::BlockThree => {
            message!("Three stones with room at both ends become a four that nobody can stop.")
        }
        Topic::OpenFour => {
            message!("A four with room at both ends wins: only one end can be blocked.")
        }
        Topic::Foul => {
            message!("In Renju, Black may not make two open threes, two fours, or six in a row.")
        }
        Topic::Attack(kind) | Topic::Defence(kind) => match kind {
            Combination::DoubleThree | Combination::DoubleFour => {
                message!(
                    "Where two lines cross, one stone makes two threats, and only one can be blocked."
                )
            }
            Combination::FourThree => {
                message!("The four has to be blocked, and the three then becomes an open four.")
            }
            Combination::ContinuousFours => {
                message!(
                    "Every four has only one answer, so a chain of them can be worked out to the end."
                )
            }
            Combination::ThreesAndFours => {
                message!(
                    "While every move is an open three or a four, the defender never gets a free turn."
                )
            }
            Combination::ForcedFoul => {
                message!("Black may not play on a forbidden point, even to block a four.")
            }
        },
        Topic::BlockingSide => {
            message!(
                "Block on the side where your opponent has more stones, or where yours can grow."
            )
        }
        Topic::WastedFour => {
            message!("A four can be played only once. Keep it until it leads to something.")
        }
        Topic::Prevention => {
            message!("Before each move, ask where your opponent would like to play next.")
        }
        Topic::Building => {
            message!("A strong stone lies in line with several of your own, with room to grow.")
        }
    }
}
