//! The opening rule and its choices: in Wuzi's own `OR` and `OC`, or from what other records give.

use super::tokens::unescape;
use crate::{
    formats::swaps,
    game::{Choice, Game, NodeId, Notes, OpeningRule},
};

pub const RULE: &str = "OR";
pub const CHOICES: &str = "OC";

/// What does not fit the game stays in its notes, as it came.
pub fn read(game: &mut Game, rule_text: Option<&str>) {
    let notes = game.tree().notes(NodeId::ROOT).cloned().unwrap_or_default();
    if own(&notes).is_some_and(|(rule, choices)| game.set_opening_by_colours(rule, choices).is_ok())
    {
        let is_own = |name: &str| [RULE, CHOICES].contains(&name);
        game.annotate(NodeId::ROOT, |it| it.properties.retain(|(name, _)| !is_own(name)));
    } else {
        read_foreign(game, &notes, rule_text.and_then(swaps::rule_named));
    }
}

fn own(notes: &Notes) -> Option<(OpeningRule, Vec<Choice>)> {
    let choices = notes.properties.iter().filter(|(name, _)| name == CHOICES);
    let choices = choices.map(|(_, raw)| unescape(raw).parse().ok()).collect::<Option<_>>()?;
    Some((notes.property(RULE)?.trim().parse().ok()?, choices))
}

/// iwzq.com names no rule. Its `SW` is the one swap of RIF and Yamaguchi, and its `5A` the other
/// offers, whose number tells the two apart.
fn read_foreign(game: &mut Game, notes: &Notes, named: Option<OpeningRule>) {
    let swap = notes.property("SW").and_then(|raw| raw.trim().to_lowercase().parse::<bool>().ok());
    let offers = swaps::offers(game, notes.property("5A").unwrap_or_default());
    let by_offers = if offers.len() > 2 { OpeningRule::Yamaguchi } else { OpeningRule::Rif };
    if let Some(rule) = named.or(swap.and(Some(by_offers))) {
        swaps::apply(game, rule, swap.as_slice(), &offers);
    }
}
