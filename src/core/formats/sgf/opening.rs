//! The opening rule and its choices: in Wuzi's own `OR` and `OC`, or from what other records give.

use super::tokens::unescape;
use crate::{
    game::{Choice, Game, NamedOpening, NodeId, Notes, OpeningRule, STONES_BEFORE_OFFERS},
    rules::Point,
};

pub const RULE: &str = "OR";
pub const CHOICES: &str = "OC";

/// By a part of the name, as `RU` has it.
const NAMED_RULES: [(&str, OpeningRule); 5] = [
    ("soosyrv", OpeningRule::Soosyrv8),
    ("soosõrv", OpeningRule::Soosyrv8),
    ("taraguchi", OpeningRule::Taraguchi10),
    ("yamaguchi", OpeningRule::Yamaguchi),
    ("rif", OpeningRule::Rif),
];

/// What does not fit the game stays in its notes, as it came.
pub fn read(game: &mut Game, rule_text: Option<&str>) {
    let notes = game.tree().notes(NodeId::ROOT).cloned().unwrap_or_default();
    if own(&notes).is_some_and(|(rule, choices)| game.set_opening_by_colours(rule, choices).is_ok())
    {
        let is_own = |name: &str| [RULE, CHOICES].contains(&name);
        game.annotate(NodeId::ROOT, |it| it.properties.retain(|(name, _)| !is_own(name)));
    } else if let Some((rule, choices)) = foreign(game, &notes, rule_text) {
        game.set_opening_by_colours(rule, choices).ok();
    }
}

fn own(notes: &Notes) -> Option<(OpeningRule, Vec<Choice>)> {
    let choices = notes.properties.iter().filter(|(name, _)| name == CHOICES);
    let choices = choices.map(|(_, raw)| unescape(raw).parse().ok()).collect::<Option<_>>()?;
    Some((notes.property(RULE)?.trim().parse().ok()?, choices))
}

/// iwzq.com names no rule. Its `SW` is the one swap of RIF and Yamaguchi, and its `5A` the other
/// offers, whose number tells the two apart.
fn foreign(
    game: &Game,
    notes: &Notes,
    rule_text: Option<&str>,
) -> Option<(OpeningRule, Vec<Choice>)> {
    let text = rule_text.unwrap_or_default().to_lowercase();
    let named = NAMED_RULES.into_iter().find(|(name, _)| text.contains(name)).map(|it| it.1);
    NamedOpening::of(game.position())?;
    let swap = match notes.property("SW").map(|raw| raw.trim().to_lowercase()).as_deref() {
        _ if matches!(named, Some(OpeningRule::Soosyrv8 | OpeningRule::Taraguchi10)) => None,
        Some("true") => Some(Choice::Black),
        Some("false") => Some(Choice::White),
        _ => None,
    };
    let Some(swap) = swap else { return Some((named?, Vec::new())) };
    let offers = notes.property("5A").and_then(|raw| offers(game, raw)).unwrap_or_default();
    let (rule, declared) = match (offers.len(), named) {
        (0, _) | (2, None | Some(OpeningRule::Rif)) => (OpeningRule::Rif, None),
        (count, _) => (OpeningRule::Yamaguchi, Some(Choice::Declare(count.try_into().ok()?))),
    };
    let offers = offers.into_iter().map(Choice::Offer);
    Some((rule, declared.into_iter().chain([swap]).chain(offers).collect()))
}

/// With the played one last. `None` unless the text is nothing but points that were free.
fn offers(game: &Game, raw: &str) -> Option<Vec<Point>> {
    let (before, later) = game.position().moves().split_at_checked(STONES_BEFORE_OFFERS)?;
    let played = later.first()?.point()?;
    let spaced: String = raw
        .chars()
        .flat_map(|it| [it.is_alphabetic().then_some(' '), Some(it)].into_iter().flatten())
        .collect();
    let mut offers = Vec::new();
    for word in spaced.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let point: Point = word.parse().ok()?;
        let is_taken = before.iter().any(|stone| stone.point() == Some(point));
        (game.start().size().contains(point) && !is_taken).then_some(())?;
        offers.extend((point != played && !offers.contains(&point)).then_some(point));
    }
    (!offers.is_empty()).then(|| [offers, vec![played]].concat())
}
