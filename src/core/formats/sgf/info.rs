//! The properties that describe a game as a whole.

use super::tokens::{Token, Tokens, identifier, unescape};
use crate::{
    formats::{
        Assumed,
        draft::{given, square},
    },
    game::Concession,
    message,
    message::Message,
    rules::{Rule, Side, Size},
};

/// Names of opening rules that are played under renju.
const RENJU_NAMES: [&str; 9] =
    ["renju", "rif", "soosyrv", "soosõrv", "yamaguchi", "taraguchi", "sakata", "连珠", "連珠"];

/// By the numbers of `GM`. Programs for five in a row write 1, 4 or 5.
const OTHER_GAMES: [(u32, &str); 8] = [
    (2, "Othello"),
    (3, "Chess"),
    (6, "Backgammon"),
    (7, "Xiangqi"),
    (8, "Shogi"),
    (9, "Lines of Action"),
    (10, "Ataxx"),
    (11, "Hex"),
];

/// The first value of each.
pub struct Info<'a>([Option<&'a str>; Info::NAMES.len()]);

impl<'a> Info<'a> {
    const NAMES: [&'static str; 13] =
        ["GM", "SZ", "KM", "HA", "5A", "RU", "PB", "PW", "DT", "EV", "RO", "RE", "CP"];

    pub fn of(text: &'a str) -> Self {
        let mut values = [None; Info::NAMES.len()];
        for token in Tokens::new(text).take_while(|token| !matches!(token, Token::Close)) {
            if let Token::Value { name, raw } = token
                && let Some(index) = Self::index(&identifier(name))
            {
                values[index].get_or_insert(raw);
            }
        }
        Self(values)
    }

    fn index(name: &str) -> Option<usize> {
        Self::NAMES.iter().position(|&known| known == name)
    }

    pub fn raw(&self, name: &str) -> Option<&'a str> {
        self.0[Self::index(name)?].map(str::trim)
    }

    pub fn text(&self, name: &str) -> Option<String> {
        given(&unescape(self.0[Self::index(name)?]?))
    }

    /// Whether this value is in the game by other means than as it came.
    pub fn covers(&self, name: &str, raw: &str) -> bool {
        !["KM", "HA", "5A", "CP"].contains(&name) && self.raw(name) == Some(raw.trim())
    }

    pub fn size(&self, assumed: Assumed) -> Result<Size, Message> {
        let size = self.raw("SZ").filter(|size| !size.is_empty());
        self.check_game(size)?;
        let Some(size) = size else { return Ok(assumed.size.unwrap_or_default()) };
        let (width, height) = size.split_once(':').unwrap_or((size, size));
        square(width, height)
    }

    /// With whether it is a guess.
    pub fn rule(&self, assumed: Assumed) -> (Rule, bool) {
        let named = self
            .raw("RU")
            .and_then(|text| stated_rule(text).or(assumed.rule).or(implied_rule(text)));
        // Only renju has offers for the fifth move.
        let guess = if self.raw("5A").is_some() { Rule::Renju } else { Rule::default() };
        named.or(assumed.rule).map_or((guess, true), |rule| (rule, false))
    }

    fn check_game(&self, size: Option<&str>) -> Result<(), Message> {
        let kind = self.raw("GM").and_then(|number| number.parse().ok());
        let has_go_terms = self.raw("KM").or(self.raw("HA")).is_some()
            && self.raw("RU").and_then(implied_rule).is_none();
        let has_komi =
            self.raw("KM").and_then(|it| it.parse().ok()).is_some_and(|it: f64| it != 0.0);
        let is_go_board = matches!(size, Some("9" | "13" | "19"));
        match kind {
            Some(1) if has_go_terms && (is_go_board || size.is_none()) => {}
            None if has_go_terms && has_komi && is_go_board => {}
            None | Some(0 | 1 | 4 | 5) => return Ok(()),
            Some(number) => {
                let known = OTHER_GAMES.iter().find(|&&(known, _)| known == number);
                let name = known.map_or(format!("GM[{number}]"), |(_, name)| (*name).to_owned());
                return Err(message!("This is a record of another game: {name}", name = name));
            }
        }
        Err(message!("This is a record of a game of Go"))
    }
}

/// The rule that `RU` names in so many words.
pub fn stated_rule(text: &str) -> Option<Rule> {
    match text.trim() {
        // The numbers of the Gomocup protocol.
        "0" => Some(Rule::Freestyle),
        "1" => Some(Rule::Standard),
        "4" => Some(Rule::Renju),
        "9" => Some(Rule::Caro),
        name => name.parse().ok(),
    }
}

/// The same, or the one that goes with the opening rule that it names.
pub fn implied_rule(text: &str) -> Option<Rule> {
    let is_renju = RENJU_NAMES.iter().any(|name| text.to_lowercase().contains(name));
    stated_rule(text).or(is_renju.then_some(Rule::Renju))
}

pub fn concession(result: &str) -> Option<Concession> {
    let result = result.trim().to_uppercase();
    let (loser, reason) = match (result.as_str(), result.split_once('+')) {
        ("0" | "DRAW" | "和棋" | "和", _) => return Some(Concession::DrawAgreed),
        ("黑胜" | "黑勝", _) => (Side::White, ""),
        ("白胜" | "白勝", _) => (Side::Black, ""),
        (_, Some((winner, reason))) => (side(winner)?.other(), reason),
        _ => return None,
    };
    Some(match reason {
        "R" | "RESIGN" => Concession::Resigned(loser),
        "T" | "TIME" => Concession::OutOfTime(loser),
        "F" | "FORFEIT" => Concession::Forfeited(loser),
        _ => Concession::Unexplained(loser),
    })
}

pub fn side(letter: &str) -> Option<Side> {
    match letter.trim() {
        "B" | "b" => Some(Side::Black),
        "W" | "w" => Some(Side::White),
        _ => None,
    }
}
