//! A review as comments, for formats that have no place of their own for it.

use super::{advice, positions, reason, ruling_words};
use crate::{
    engine::percent,
    formats::{Format, Written},
    game::{Game, NodeId, Verdict},
    message,
    message::Message,
    rules::{Move, Side},
};

/// `in_words` gives the language of the comments.
pub fn write_with_review(
    game: &Game,
    format: Format,
    in_words: impl Fn(&Message) -> String,
) -> Result<Written, Message> {
    match format {
        Format::Sgf | Format::RenLib if !game.judgements().is_empty() => {
            format.write(&annotated(game, in_words))
        }
        _ => format.write(game),
    }
}

/// The game with a comment on each reviewed move, and the better move as a variation beside each
/// bad one.
fn annotated(game: &Game, in_words: impl Fn(&Message) -> String) -> Game {
    let mut copy = game.clone();
    copy.set_review(Vec::new());
    let judged_moves = positions(game.position()).zip(game.judgements()).zip(game.main_line());
    for (index, ((before, judged), node)) in judged_moves.enumerate() {
        let heading = message!("{verdict} ({side} {chance}%)", chance = percent(judged.win_chance))
            .with_message("verdict", judged.verdict.name())
            .with_message("side", before.next_mover().name());
        let remarks =
            [Some(reason(&before, judged)), advice(&before, judged)].into_iter().flatten();
        let lines: Vec<_> = [heading]
            .into_iter()
            .chain(remarks.map(|it| it.words))
            .filter(|_| judged.rulings.is_empty())
            .chain(
                judged
                    .rulings
                    .iter()
                    .filter_map(|ruling| ruling_words(game.course(), index, ruling, Side::name)),
            )
            .map(|it| in_words(&it))
            .collect();
        let sign = match judged.verdict {
            Verdict::Inaccuracy => Some(("DO", "")),
            Verdict::Mistake => Some(("BM", "1")),
            Verdict::Blunder => Some(("BM", "2")),
            Verdict::Best | Verdict::Good => None,
        };
        copy.annotate(node, |notes| {
            notes.add_comment(&lines.join("\n"));
            // SGF allows a move one such sign.
            let is_free =
                ["BM", "DO", "IT", "TE"].iter().all(|name| notes.property(name).is_none());
            notes
                .properties
                .extend(sign.filter(|_| is_free).map(|(name, value)| (name.into(), value.into())));
        });
        if judged.verdict.is_bad() {
            let win = judged.win_before.iter().copied().map(Move::Place);
            let line: Vec<_> = [judged.best].into_iter().chain(win.skip(1)).collect();
            copy.add_line(game.tree().parent(node).unwrap_or(NodeId::ROOT), &line);
        }
    }
    copy
}
