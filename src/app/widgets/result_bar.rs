//! Three shares of a number of games, side by side in one bar.

use adw::prelude::*;
use wuzi_core::{
    library::database::{Outcomes, Results},
    message,
    message::Message,
};

const WIDTH: i32 = 120;
/// A smaller share has no room for its figure.
const LEAST_LABELLED: i32 = 30;

/// Black's wins, the draws and White's wins.
pub fn of_score(score: Outcomes) -> gtk::Box {
    new([("black", score.black_wins), ("drawn", score.draws), ("white", score.white_wins)])
}

pub fn of_results(results: Results) -> gtk::Box {
    new([("won", results.wins), ("drawn", results.draws), ("lost", results.losses)])
}

pub fn score_in_words(score: Outcomes) -> Message {
    message!(
        "Black won {black}, White won {white}, drawn {draws}",
        black = score.black_wins,
        white = score.white_wins,
        draws = score.draws
    )
}

/// Its row has the figures for a screen reader.
fn new(shares: [(&str, usize); 3]) -> gtk::Box {
    let bar = gtk::Box::builder()
        .css_classes(["result-bar", "numeric"])
        .overflow(gtk::Overflow::Hidden)
        .valign(gtk::Align::Center)
        .width_request(WIDTH)
        .build();
    let whole = shares.iter().map(|&(_, games)| games).sum::<usize>() as f64;
    // An empty bar would look like White's.
    bar.set_opacity((whole > 0.0).into());
    let (mut so_far, mut edge) = (0, 0);
    for (class, games) in shares.into_iter().filter(|&(_, games)| games > 0) {
        so_far += games;
        let width = (f64::from(WIDTH) * so_far as f64 / whole).round() as i32 - edge;
        edge += width;
        let figure =
            (width >= LEAST_LABELLED).then(|| format!("{:.0}%", 100.0 * games as f64 / whole));
        let part = gtk::Label::builder().label(figure.unwrap_or_default()).width_request(width);
        bar.append(
            &part.css_classes([class]).accessible_role(gtk::AccessibleRole::Presentation).build(),
        );
    }
    bar
}
