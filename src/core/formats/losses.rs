//! What each format cannot hold.

use super::{Format, psq};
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
    let has_names = players.iter().any(|player| player.name.is_some());
    let loses_names = match format {
        Format::Psq => has_names && psq::names(game).is_none(),
        _ => has_names && is_one_line,
    };
    let only_json = [
        (game.time_control.is_some(), message!("The clocks are left out")),
        (game.has_odds(), message!("The head start is left out")),
        (!game.judgements().is_empty(), message!("The review is left out")),
        (game.course().rule() != OpeningRule::Free, message!("The opening rule is left out")),
        (
            players.iter().any(|player| !player.is_person()),
            message!("Which side the computer plays is left out"),
        ),
    ];
    let only_trees = [
        (rule != Rule::default(), message!("The rule ({rule}) is left out", rule = rule)),
        (game.date.is_some(), message!("The date is left out")),
        (game.event.is_some(), message!("The event is left out")),
        (tree.move_count() > position.moves().len(), message!("The variations are left out")),
        (
            tree.has_comments() || tree.has_labels(),
            message!("The comments and labels are left out"),
        ),
        (matches!(game.outcome(), Some(Outcome::Conceded(_))), message!("The result is left out")),
    ];
    [
        (loses_names, message!("The players’ names are left out")),
        (
            format == Format::MoveText && size != Size::default(),
            message!("The board size ({size}) is left out", size = size),
        ),
    ]
    .into_iter()
    .chain(only_trees.into_iter().filter(|_| is_one_line))
    .chain(only_json.into_iter().filter(|_| format != Format::Json))
    .filter_map(|(is_lost, warning)| is_lost.then_some(warning))
    .collect()
}
