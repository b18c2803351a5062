use super::tokens::escape;
use crate::{
    formats::{draft::row_from_top, limits},
    game::{Concession, Game, NodeId, Outcome},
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
            self.property(letter(game.start().mover(number - 1)), [point.unwrap_or_default()]);
        }
        self.property("C", tree.comment(node));
        let labels = tree.labels(node).into_iter().flatten();
        self.property(
            "LB",
            labels.map(|(&point, text)| format!("{}:{text}", letters(game, point))),
        );
    }

    fn root(&mut self) {
        let (game, start) = (self.game, self.game.start());
        self.text += &format!("GM[4]FF[4]CA[UTF-8]SZ[{}]RU[{}]", start.size(), start.rule());
        for (side, name, stones) in [(Side::Black, "PB", "AB"), (Side::White, "PW", "AW")] {
            let player = game.seats.player(side);
            self.property(name, player.label());
            let own = start.board().stones().filter(|&(_, colour)| colour == side);
            self.property(stones, own.map(|(point, _)| letters(game, point)));
        }
        self.property("PL", (!start.is_usual_start()).then(|| letter(start.mover(0))));
        self.property("DT", game.day());
        self.property("EV", &game.event);
        self.property("RE", game.outcome().map(result));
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
