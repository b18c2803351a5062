//! What the database knows of one player.

use std::{cmp::Reverse, collections::BTreeMap};

use super::{Database, Filter, Outcomes, Result, Sorting, Who, filter::Condition};
use crate::{
    game::{Action, Choice, Game, NamedOpening},
    rules::Side,
};

/// Their choices are read from the records of so many of their latest games.
const GAMES_FOR_CHOICES: usize = 500;

/// As the player sees them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    /// Those without a result too.
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

/// Each list has the most frequent first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dossier {
    /// With Black, and with White.
    pub by_side: [Results; 2],
    pub by_opening: Vec<((NamedOpening, Side), Results)>,
    pub by_opponent: Vec<(String, Results)>,
    /// The openings whose third stone they placed.
    pub laid: Vec<(NamedOpening, usize)>,
    pub declared: Vec<(u8, usize)>,
    pub swaps: usize,
    pub chances_to_swap: usize,
}

impl Results {
    fn add(&mut self, score: Outcomes, side: Side) {
        self.games += score.games;
        self.wins += score.wins(side);
        self.draws += score.draws;
        self.losses += score.wins(side.other());
    }
}

impl Database {
    pub fn dossier(&self, name: &str) -> Result<Dossier> {
        let mut dossier = Dossier::default();
        let (mut by_opening, mut by_opponent) =
            (BTreeMap::<_, Results>::new(), BTreeMap::<_, Results>::new());
        let theirs = Filter { player: Some(Who::Named(name.into())), ..Filter::default() };
        for (side, opponent) in [(Side::Black, "white"), (Side::White, "black")] {
            let Condition { sql, values } =
                Filter { side: Some(side), ..theirs.clone() }.condition();
            let query = format!(
                "SELECT opening, {opponent}, result, count(*) FROM games WHERE {sql} GROUP BY 1, 2, 3"
            );
            let rows: Vec<(Option<String>, Option<String>, u8, usize)> =
                self.rows(&query, values, |row| row.try_into())?;
            for (opening, opponent, result, games) in rows {
                let mut score = Outcomes::default();
                score.add(result, games);
                dossier.by_side[side as usize].add(score, side);
                if let Some(opening) = opening.and_then(|code| code.parse::<NamedOpening>().ok()) {
                    by_opening.entry((opening, side as usize)).or_default().add(score, side);
                }
                if let Some(name) = opponent {
                    by_opponent.entry(name).or_default().add(score, side);
                }
            }
        }
        let by_opening =
            by_opening.into_iter().map(|((opening, side), it)| ((opening, Side::BOTH[side]), it));
        dossier.by_opening = most_first(by_opening, |results| results.games);
        dossier.by_opponent = most_first(by_opponent, |results| results.games);

        let (mut laid, mut declared) = (BTreeMap::new(), BTreeMap::new());
        for id in self.find(&theirs, Sorting::Newest, 0..GAMES_FOR_CHOICES)? {
            let Ok(game) = self.outline(id)?.game else { continue };
            let is_theirs = |side| game.seats.player(side).label() == Some(name);
            if let Some(opening) = game.named_opening().filter(|_| is_theirs(opener(&game))) {
                *laid.entry(opening).or_default() += 1;
            }
            for deed in game.course().deeds().into_iter().filter(|deed| is_theirs(deed.by)) {
                match deed.action {
                    Action::Choose(Choice::Declare(count)) => {
                        *declared.entry(count).or_default() += 1
                    }
                    Action::Choose(Choice::Black | Choice::White) => dossier.chances_to_swap += 1,
                    _ => {}
                }
                dossier.swaps += usize::from(deed.swaps);
            }
        }
        (dossier.laid, dossier.declared) =
            (most_first(laid, |&it| it), most_first(declared, |&it| it));
        Ok(dossier)
    }
}

/// The final colour of whoever placed the third stone.
fn opener(game: &Game) -> Side {
    let is_third = |deed: &crate::game::Deed| deed.after == 2 && deed.stones() == 3;
    game.course().deeds().into_iter().find(is_third).map_or(Side::Black, |deed| deed.by)
}

fn most_first<K, V>(
    items: impl IntoIterator<Item = (K, V)>,
    count: fn(&V) -> usize,
) -> Vec<(K, V)> {
    let mut items: Vec<_> = items.into_iter().collect();
    items.sort_by_key(|(_, value)| Reverse(count(value)));
    items
}
