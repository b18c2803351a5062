//! Where a review leads: to lessons, to puzzles, and to puzzles made of the players' own mistakes.

use super::pupils::{is_at_home, pupils};
use crate::{
    coach::{
        review::{Oversight, positions},
        teaching::{Combination, Pupil, Topic},
    },
    game::{Game, Judgement},
    players::Roster,
    practice::{Problem, puzzles::Theme},
    rules::Position,
    session::Effect,
};

/// With less, a defence may only be a loss that the search has not seen to its end.
const SAFE_CHANCE: f64 = 0.25;

/// The id of the lesson that explains a topic, and the puzzles that train it.
pub fn sequels(topic: Topic) -> (&'static str, Theme) {
    match topic {
        Topic::Five => ("five", Theme::Five),
        Topic::BlockFour => ("fours", Theme::BlockFour),
        Topic::BlockThree => ("open-threes", Theme::BlockThree),
        Topic::OpenFour => ("open-fours", Theme::OpenFour),
        Topic::Foul => ("fouls", Theme::Foul),
        Topic::Attack(kind) => match kind {
            Combination::DoubleThree => ("double-three", Theme::DoubleThree),
            Combination::FourThree => ("four-three", Theme::FourThree),
            Combination::DoubleFour => ("four-three", Theme::ContinuousFours),
            Combination::ContinuousFours => ("continuous-fours", Theme::ContinuousFours),
            Combination::ThreesAndFours => ("threes-and-fours", Theme::ThreesAndFours),
            Combination::ForcedFoul => ("forcing-a-foul", Theme::Foul),
        },
        Topic::Defence(kind) => (sequels(Topic::Attack(kind)).0, Theme::Defence),
        Topic::BlockingSide => ("which-side", Theme::Defence),
        Topic::WastedFour => ("saving-fours", Theme::ContinuousFours),
        Topic::Prevention => ("stop-it-early", Theme::Defence),
        Topic::Building => ("open-twos", Theme::DoubleThree),
    }
}

/// For each person of this computer who played, the mistakes that make sound puzzles.
pub(super) fn errors(game: &Game, judgements: &[Judgement], roster: &Roster) -> Vec<Effect> {
    let at_home = pupils(game, roster).into_iter().filter(|it| is_at_home(game, it.side, roster));
    let erred = |pupil: Pupil| {
        let own = positions(game.position()).zip(judgements).filter(|(before, judged)| {
            before.next_mover() == pupil.side && judged.verdict.is_bad()
        });
        let mut found: Vec<_> = own
            .filter_map(|(before, judged)| Some((judged.best, puzzle(&before, judged, pupil)?)))
            .collect();
        // What was overlooked move after move is one mistake.
        found.dedup_by_key(|(answer, mistake)| (*answer, mistake.theme()));
        let mistakes: Vec<_> = found.into_iter().map(|(_, mistake)| mistake).collect();
        let profile = game.seats.player(pupil.side).profile().map(str::to_owned);
        (!mistakes.is_empty()).then_some(Effect::Erred { profile, mistakes })
    };
    at_home.filter_map(erred).collect()
}

/// Its answer must be proved, or plain to the referee, and within the pupil's reach.
fn puzzle(before: &Position, judged: &Judgement, pupil: Pupil) -> Option<Problem> {
    let (topic, best) = (Topic::of(before, judged, pupil)?, judged.best.point()?);
    let theme = sequels(topic).1;
    match topic {
        Topic::Five => Problem::new(before, theme, &[best]),
        Topic::BlockFour | Topic::BlockThree => {
            let Oversight { remedies, is_hopeless, .. } = Oversight::of(before, judged.played)?;
            let is_plain = !is_hopeless && remedies.contains(&best);
            is_plain.then(|| Problem::new(before, theme, &[best]))?
        }
        Topic::OpenFour | Topic::Attack(_) => {
            let theme = Theme::of_win(before, &judged.win_before).unwrap_or(theme);
            Problem::new(before, theme, &judged.win_before)
        }
        Topic::Defence(_) if judged.best_chance >= SAFE_CHANCE => {
            Problem::new(before, theme, &[best])
        }
        _ => None,
    }
}
