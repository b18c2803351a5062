//! A renju opening as databases record it: the rule's name, whether each swap was taken, and the
//! other fifth moves as free text.

use crate::{
    game::{Choice, Game, NamedOpening, OpeningRule, STONES_BEFORE_OFFERS},
    rules::{Point, Side},
};

/// By a part of the name.
const NAMES: [(&str, OpeningRule); 5] = [
    ("soosyrv", OpeningRule::Soosyrv8),
    ("soosõrv", OpeningRule::Soosyrv8),
    ("taraguchi", OpeningRule::Taraguchi10),
    ("yamaguchi", OpeningRule::Yamaguchi),
    ("rif", OpeningRule::Rif),
];

pub fn rule_named(text: &str) -> Option<OpeningRule> {
    let text = text.to_lowercase();
    NAMES.into_iter().find_map(|(name, rule)| text.contains(name).then_some(rule))
}

/// With the played one last. Empty unless the text is nothing but points that were free.
pub fn offers(game: &Game, others: &str) -> Vec<Point> {
    let read = || {
        let (before, later) = game.position().moves().split_at_checked(STONES_BEFORE_OFFERS)?;
        let played = later.first()?.point()?;
        let spaced: String = (others.chars())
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
    };
    read().unwrap_or_default()
}

/// Gives the game the rule, with as much of the rest as fits it. Returns whether all of it did.
pub fn apply(game: &mut Game, rule: OpeningRule, swaps: &[bool], offers: &[Point]) -> bool {
    let mut set = |swaps, offers| {
        NamedOpening::of(game.position()).is_some()
            && choices(rule, swaps, offers)
                .is_some_and(|it| game.set_opening_by_colours(rule, it).is_ok())
    };
    let fits = set(swaps, offers);
    _ = fits || set(swaps, &[]) || set(&[], &[]);
    fits
}

fn choices(rule: OpeningRule, swaps: &[bool], offers: &[Point]) -> Option<Vec<Choice>> {
    use Side::{Black, White};
    let holders: &[Side] = match rule {
        OpeningRule::Soosyrv8 => &[White, Black],
        OpeningRule::Taraguchi10 => &[White, Black, White, Black, White],
        _ => &[White],
    };
    let taken = |(&holder, &swaps): (&Side, &bool)| {
        Choice::taking(if swaps { holder.other() } else { holder })
    };
    let mut choices: Vec<_> = holders.iter().zip(swaps).map(taken).collect();
    let declared = Choice::Declare(offers.len().try_into().ok()?);
    match (rule, offers.len()) {
        (_, 0) | (OpeningRule::Rif, 2) => {}
        (OpeningRule::Yamaguchi, _) => choices.insert(0, declared),
        (OpeningRule::Soosyrv8, _) if choices.len() == 2 => choices.insert(1, declared),
        (OpeningRule::Taraguchi10, 10) if choices.len() >= 3 => {
            choices.truncate(3);
            choices.push(Choice::OfferTen);
        }
        _ => return None,
    }
    Some(choices.into_iter().chain(offers.iter().copied().map(Choice::Offer)).collect())
}
