//! What each format cannot hold.

use super::{Format, omissions::SkippedProperties, psq, renlib};
use crate::{
    game::{Game, OpeningRule, Outcome},
    message,
    message::Message,
    rules::{Rule, Size},
};

pub fn of(game: &Game, format: Format) -> Vec<Message> {
    let (position, tree, players) = (game.position(), game.tree(), &game.seats.players);
    let (rule, size) = (position.rule(), position.size());
    let is_one_line = matches!(format, Format::Psq | Format::MoveText);
    let (is_library, mut properties) = (format == Format::RenLib, SkippedProperties::default());
    let lacks_details = is_one_line || is_library;
    let has_text = tree.all_notes().any(|(_, it)| !it.comment.is_empty() || !it.labels.is_empty());
    for (name, value) in tree.all_notes().flat_map(|(_, notes)| &notes.properties) {
        if lacks_details && !value.trim().is_empty() && !(is_library && name == renlib::MARKED) {
            properties.add(name);
        }
    }
    let has_names = players.iter().any(|player| player.name.is_some());
    let loses_names = match format {
        Format::Psq => has_names && psq::names(game).is_none(),
        _ => has_names && lacks_details,
    };
    let only_json = [
        (game.time_control.is_some(), message!("The clocks are left out")),
        (!game.proofs.0.is_empty(), message!("The proved results are left out")),
        (game.has_odds(), message!("The head start is left out")),
        (!game.judgements().is_empty(), message!("The review is left out")),
        (
            players.iter().any(|player| player.is_computer()),
            message!("Which side the computer plays is left out"),
        ),
    ];
    let details = [
        (rule != Rule::default(), message!("The rule ({rule}) is left out", rule = rule)),
        (game.course().rule() != OpeningRule::Free, message!("The opening rule is left out")),
        (game.date.is_some(), message!("The date is left out")),
        (game.event.is_some() || game.round.is_some(), message!("The event is left out")),
        (matches!(game.outcome(), Some(Outcome::Conceded(_))), message!("The result is left out")),
    ];
    let only_trees = [
        (tree.move_count() > position.moves().len(), message!("The variations are left out")),
        (has_text, message!("The comments and labels are left out")),
    ];
    [
        (loses_names, message!("The players’ names are left out")),
        (
            format == Format::MoveText && size != Size::default(),
            message!("The board size ({size}) is left out", size = size),
        ),
        (
            is_library && renlib::needs_unicode(game),
            message!(
                "Comments and labels are written as UTF-8, which RenLib itself may show garbled"
            ),
        ),
    ]
    .into_iter()
    .chain(only_trees.into_iter().filter(|_| is_one_line))
    .chain(details.into_iter().filter(|_| lacks_details))
    .chain(only_json.into_iter().filter(|_| format != Format::Json))
    .filter_map(|(is_lost, warning)| is_lost.then_some(warning))
    .chain(properties.omission())
    .collect()
}
