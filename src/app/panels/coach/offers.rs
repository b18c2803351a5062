//! What the review's three buttons say and do at this moment.

use gettextrs::gettext;
use wuzi_core::session::{
    Command, Session, Walk,
    coaching::{Aside, Ask, InReview, Retry, Review},
};

/// A label, which is empty for a button that is not there, and a command if it can be pressed.
pub type Offer = (String, Option<Command>);

pub fn offers(session: &Session, review: &Review) -> [Offer; 3] {
    let game = session.game();
    let ask =
        |request, is_enabled: bool| is_enabled.then_some(Command::Coach(Ask::InReview(request)));
    let close = |label| (label, Some(Command::Coach(Ask::Close)));
    let back = (gettext("Back to Review"), ask(InReview::Back, true));
    let retry =
        (gettext("Retry Mistakes"), ask(InReview::Retry, !review.own_slips(game).is_empty()));
    let none = Offer::default;
    match review.aside() {
        None if review.progress.is_some() => [close(gettext("Cancel")), none(), none()],
        None if review.taught().is_some() => {
            let first = review.turning_point().map_or(1, |index| index + 1);
            let moves = (gettext("Move by Move"), ask(InReview::ShowAfter(first), true));
            [moves, retry, close(gettext("Finish the Review"))]
        }
        None => {
            let can_prove = review.next_proof(game).is_some();
            let way_out = match review.teachings.is_empty() {
                true => close(gettext("Finish the Review")),
                false => (gettext("Back to the Lessons"), ask(InReview::Teach(0), true)),
            };
            [(gettext("Show the Win"), ask(InReview::Prove, can_prove)), retry, way_out]
        }
        Some(Aside::Proof(proof, step)) => {
            let goes_on = step + 1 < proof.steps.len();
            [back, (gettext("Next Step"), goes_on.then_some(Command::Look(Walk::Forward))), none()]
        }
        Some(Aside::Retry(attempt)) if is_solved(review) || matches!(attempt, Retry::Revealed) => {
            let shown = review.shown_move(game).map(|(index, _)| index);
            let is_last = review.own_slips(game).last() == shown.as_ref();
            let label = if is_last { gettext("Done") } else { gettext("Next Mistake") };
            [back, (label, ask(InReview::Retry, true)), none()]
        }
        Some(Aside::Retry(_)) => {
            [back, (gettext("Show the Answer"), ask(InReview::Reveal, true)), none()]
        }
    }
}

pub fn is_solved(review: &Review) -> bool {
    matches!(review.aside(), Some(Aside::Retry(Retry::Judged(tried))) if !tried.verdict.is_bad())
}
