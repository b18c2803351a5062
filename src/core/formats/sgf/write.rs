use std::collections::HashMap;

use super::{
    MARKS,
    info::implied_rule,
    opening,
    tokens::{escape, safe_value},
};
use crate::{
    formats::{draft::row_from_top, limits},
    game::{Concession, Game, NodeId, Notes, OpeningRule, Outcome},
    message::Message,
    rules::{Point, Side},
};

enum Piece {
    Node { node: NodeId, number: usize },
    Open,
    Close,
}

pub fn write(game: &Game) -> Result<String, Message> {
    let (tree, mut writer) = (game.tree(), Writer { game, text: "(;".to_owned() });
    let (mut pending, mut depth) =
        (vec![Piece::Close, Piece::Node { node: NodeId::ROOT, number: 0 }], 0);
    while let Some(piece) = pending.pop() {
        match piece {
            Piece::Open => {
                depth += 1;
                limits::check_nesting(depth)?;
                writer.text += "\n(";
            }
            Piece::Close => {
                depth = depth.saturating_sub(1);
                writer.text += ")";
            }
            Piece::Node { node, number } => {
                writer.node(node, number);
                let children: Vec<_> = tree.children(node).collect();
                // An empty first variation keeps moves that were taken back off the main line.
                let ends_main_line = node == game.head() && !children.is_empty();
                if ends_main_line {
                    writer.text += "\n(;)";
                }
                let forks = ends_main_line || children.len() > 1;
                for node in children.into_iter().rev() {
                    let child = Piece::Node { node, number: number + 1 };
                    if forks {
                        pending.extend([Piece::Close, child, Piece::Open]);
                    } else {
                        pending.push(child);
                    }
                }
            }
        }
    }
    Ok(writer.text + "\n")
}

struct Writer<'a> {
    game: &'a Game,
    text: String,
}

impl Writer<'_> {
    /// Writes nothing if there are no values.
    fn property(&mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
        for (index, value) in values.into_iter().enumerate() {
            self.text.extend([
                if index == 0 { name } else { "" },
                "[",
                &escape(value.as_ref()),
                "]",
            ]);
        }
    }

    fn node(&mut self, node: NodeId, number: usize) {
        let (game, tree) = (self.game, self.game.tree());
        if node == NodeId::ROOT {
            self.root();
        } else {
            self.text += ";";
            let point = tree.played(node).point().map(|point| letters(game, point));
            // RenLib stops at an empty move. On a larger board `tt` is a point.
            let pass = if game.start().size().lines() <= 19 { "tt" } else { "" };
            self.property(letter(game.start().mover(number - 1)), [point.unwrap_or(pass.into())]);
        }
        self.property("C", tree.comment(node));
        tree.notes(node).inspect(|notes| self.labels_and_others(notes, node == NodeId::ROOT));
    }

    /// A name may stand only once in a node, with all of its values.
    fn labels_and_others(&mut self, notes: &Notes, is_root: bool) {
        let labels = notes.labels.iter().map(|(&point, text)| {
            let (point, mark) =
                (letters(self.game, point), MARKS.iter().find(|it| it.1.sign() == text));
            mark.map_or(("LB", format!("{point}:{}", escape(text))), |&(name, _)| (name, point))
        });
        let is_fit = |name: &str| {
            let is_outdated = match name {
                "RU" => is_root && !self.keeps_rule_text(),
                opening::RULE | opening::CHOICES => is_root && self.opening_rule().is_some(),
                _ => false,
            };
            !is_outdated && !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric())
        };
        let others = notes.properties.iter().filter(|(name, _)| is_fit(name));
        let mut all: Vec<_> =
            labels.chain(others.map(|(name, raw)| (&**name, safe_value(raw).into()))).collect();
        let mut order = HashMap::new();
        for (index, (name, _)) in all.iter().enumerate() {
            order.entry(*name).or_insert(index);
        }
        all.sort_by_key(|(name, _)| order[name]);
        for values in all.chunk_by(|one, other| one.0 == other.0) {
            self.text += values[0].0;
            self.text.extend(values.iter().flat_map(|(_, raw)| ["[", raw, "]"]));
        }
    }

    fn opening_rule(&self) -> Option<OpeningRule> {
        Some(self.game.course().rule()).filter(|&rule| rule != OpeningRule::Free)
    }

    fn kept(&self, name: &str) -> Option<&str> {
        self.game.tree().notes(NodeId::ROOT)?.property(name)
    }

    /// Whether the record's own `RU` still gives the rule, or gives none while that is a guess.
    fn keeps_rule_text(&self) -> bool {
        self.game.rule_is_guessed
            || self.kept("RU").and_then(implied_rule) == Some(self.game.start().rule())
    }

    fn root(&mut self) {
        let (game, start) = (self.game, self.game.start());
        self.text += &format!("GM[4]FF[4]CA[UTF-8]SZ[{}]", start.size());
        self.property("RU", (!self.keeps_rule_text()).then_some(start.rule().id()));
        self.property(opening::RULE, self.opening_rule().map(OpeningRule::id));
        self.property(opening::CHOICES, game.course().choices().map(|(it, _)| it.to_string()));
        for (side, name, stones) in [(Side::Black, "PB", "AB"), (Side::White, "PW", "AW")] {
            let player = game.seats.player(side);
            self.property(name, player.label());
            let own = start.board().stones().filter(|&(_, colour)| colour == side);
            self.property(stones, own.map(|(point, _)| letters(game, point)));
        }
        self.property("PL", (!start.is_usual_start()).then(|| letter(start.mover(0))));
        self.property("DT", game.day());
        self.property("EV", &game.event);
        self.property("RO", &game.round);
        self.property("RE", game.outcome().filter(|_| self.kept("RE").is_none()).map(result));
    }
}

fn letter(side: Side) -> &'static str {
    match side {
        Side::Black => "B",
        Side::White => "W",
    }
}

fn letters(game: &Game, point: Point) -> String {
    String::from_iter([
        point.column_letter(),
        char::from(b'a' + row_from_top(game.start().size(), point)),
    ])
}

fn result(outcome: Outcome) -> String {
    let reason = match outcome {
        Outcome::Conceded(Concession::Resigned(_)) => "R",
        Outcome::Conceded(Concession::OutOfTime(_)) => "T",
        Outcome::Conceded(Concession::Forfeited(_)) => "F",
        _ => "",
    };
    outcome.winner().map_or("0".to_owned(), |winner| format!("{}+{reason}", letter(winner)))
}
