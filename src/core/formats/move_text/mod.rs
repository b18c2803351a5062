//! Moves as people type them: `h8 i9 j10`, joined or split, numbered or not, with variations in
//! parentheses. Whatever could hide a move is refused, since that would swap the colours of the rest.

mod heading;
mod words;

use heading::Heading;
use words::Word;

use super::{
    Assumed,
    draft::{Tip, not_a_point, settle},
    limits, move_text,
};
use crate::{
    game::{Concession, Game, NodeId, Tree, at_move},
    message,
    message::{Message, excerpt},
    rules::{Position, Side},
};

pub fn read(text: &str, assumed: Assumed) -> Result<Game, Message> {
    let (mut reader, mut heading) = (Reader::new(), Heading::default());
    let lines = text
        .lines()
        .enumerate()
        .flat_map(|(index, line)| line.split('\r').map(move |it| (index, it)));
    for (index, line) in lines {
        let line = words::with_links_opened(line);
        let (line, comment) = line.split_once('#').unwrap_or((&line, ""));
        let in_line = |cause| match text.trim().contains('\n') {
            true => message!("Line {line}: {cause}", line = index + 1).with_message("cause", cause),
            false => cause,
        };
        if reader.tree.move_count() == 0 && words::is_title(line) {
            heading.take(line).map_err(in_line)?;
            reader.tree.add_comment(NodeId::ROOT, line.trim());
        } else {
            words::of(line).try_for_each(|word| reader.take(word)).map_err(in_line)?;
        }
        reader.tree.add_comment(reader.tip.node, comment.trim());
    }
    reader.finish(heading, assumed)
}

struct Reader {
    tree: Tree,
    tip: Tip,
    /// Where each open variation left its line.
    forks: Vec<Tip>,
    /// Whether a parenthesis came before the first move, and so they only group moves.
    has_groups: bool,
    result: Option<Concession>,
}

impl Reader {
    fn new() -> Self {
        Self {
            tree: Tree::default(),
            tip: Tip::START,
            forks: Vec::new(),
            has_groups: false,
            result: None,
        }
    }

    fn take(&mut self, word: Word) -> Result<(), Message> {
        let number = self.tip.length + 1;
        let refuse = |cause| Err(at_move(number, cause));
        match word {
            Word::Move(_) if self.result.is_some() => {
                return refuse(message!("It comes after the result"));
            }
            Word::Move(played) => {
                self.tip = Tip { node: self.tree.add(self.tip.node, played), length: number };
                limits::check_move_count(self.tree.move_count())?;
            }
            // People number either every move or every pair.
            Word::Number(label)
                if label.parse().is_ok_and(|it| [number, number.div_ceil(2)].contains(&it)) => {}
            Word::Number(label) => {
                return refuse(message!(
                    "“{text}” is neither a point nor the number of this move",
                    text = excerpt(&label)
                ));
            }
            Word::Colour(side) if (side == Side::Black) == (number % 2 == 1) => {}
            Word::Colour(_) => return refuse(message!("The text gives it to the other colour")),
            Word::Open if self.tree.move_count() == 0 || self.has_groups => self.has_groups = true,
            // A variation takes the place of the move before it.
            Word::Open => {
                let node = self.tree.parent(self.tip.node).unwrap_or(NodeId::ROOT);
                self.forks.push(self.tip);
                self.tip = Tip { node, length: self.tip.length.saturating_sub(1) };
                limits::check_nesting(self.forks.len())?;
            }
            Word::Close => self.tip = self.forks.pop().unwrap_or(self.tip),
            Word::Remark(text) => self.tree.add_comment(self.tip.node, text.trim()),
            Word::Result(result) if self.forks.is_empty() => self.result = result,
            Word::Result(_) => {}
            Word::Unknown(text) => return refuse(not_a_point(&text)),
        }
        Ok(())
    }

    fn finish(self, heading: Heading, assumed: Assumed) -> Result<Game, Message> {
        if self.tree.move_count() == 0 {
            return Err(message!(
                "There are no moves here; expected a game file, or text like “h8 i9 j10”"
            ));
        }
        if let Some(open) = self.forks.first() {
            return Err(at_move(open.length, message!("The parenthesis after it is never closed")));
        }
        let rule = heading.rule.or(assumed.rule);
        let size = heading.size.or(assumed.size).unwrap_or_default();
        let start = Position::new(rule.or(heading.hinted_rule).unwrap_or_default(), size);
        let (mut game, bad_moves) = Game::from_tree(start, self.tree, self.tip.node);
        game.rule_is_guessed = rule.is_none();
        self.result.map(|stated| settle(&mut game, stated));
        if game.outcome().is_some() || game.tree().move_count() > self.tip.length {
            game.make_study();
        }
        bad_moves.first().map_or(Ok(game), |&bad| Err(bad.into()))
    }
}

pub fn write(game: &Game) -> Result<String, Message> {
    match game.position().moves() {
        [] => Err(message!("Move text cannot hold a game with no moves")),
        moves => Ok(move_text(moves) + "\n"),
    }
}
