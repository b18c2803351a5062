use std::{collections::BTreeMap, fmt};

use serde::Serialize;
use wuzi_core::{
    game::{Ending, Game, OpeningRule, Outcome},
    message::{Message, printable},
    rules::{Foul, Point, Side},
};

use crate::{input::Input, output::Output};

#[derive(clap::Args)]
pub struct Show {
    #[command(flatten)]
    input: Input,
}

#[derive(Serialize)]
struct Diagram<'a> {
    #[serde(skip)]
    game: &'a Game,
    size: u8,
    rule: &'static str,
    rule_is_guessed: bool,
    opening_rule: &'static str,
    opening_name: Option<String>,
    offers: Vec<String>,
    moves: Vec<String>,
    nodes: usize,
    to_move: Option<Side>,
    winner: Option<Side>,
    ending: Option<Ending>,
    forbidden: BTreeMap<String, Foul>,
}

pub fn run(arguments: &Show, output: Output) -> anyhow::Result<()> {
    let game = &arguments.input.read()?;
    let position = game.position();
    output.print(&Diagram {
        game,
        size: position.size().lines(),
        rule: position.rule().id(),
        rule_is_guessed: game.rule_is_guessed,
        opening_rule: game.course().rule().id(),
        opening_name: game.named_opening().map(|opening| opening.to_string()),
        offers: game.course().offers().map(|point| point.to_string()).collect(),
        moves: position.moves().iter().map(ToString::to_string).collect(),
        nodes: game.tree().move_count(),
        to_move: game.to_move(),
        winner: game.outcome().and_then(Outcome::winner),
        ending: game.outcome().map(Outcome::ending),
        forbidden: game.forbidden().map(|(point, foul)| (point.to_string(), foul)).collect(),
    })
}

impl Diagram<'_> {
    fn symbol(&self, point: Point) -> char {
        match self.game.position().board().stone_at(point) {
            Some(Side::Black) => 'X',
            Some(Side::White) => 'O',
            None if self.forbidden.contains_key(&point.to_string()) => '*',
            None => '.',
        }
    }

    fn write_board(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.game.position();
        let points: Vec<Point> = position.size().points().collect();
        let rows = points.chunks(self.size.into());
        for row in rows.rev() {
            let mut line = format!("{:2} ", row[0].row() + 1);
            for &point in row {
                let (before, after) =
                    if position.last_point() == Some(point) { ('(', ')') } else { (' ', ' ') };
                line.extend([before, self.symbol(point), after]);
            }
            writeln!(f, "{}", line.trim_end())?;
        }
        let letters =
            points[..self.size.into()].iter().map(|point| format!("  {}", point.column_letter()));
        writeln!(f, "  {}", letters.collect::<String>())
    }
}

impl fmt::Display for Diagram<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_board(f)?;
        writeln!(f, "\nRule: {}, {size}×{size}", self.rule, size = self.size)?;
        if self.rule_is_guessed {
            writeln!(f, "The rule is a guess; --rule names it")?;
        }
        if self.game.course().rule() != OpeningRule::Free {
            writeln!(f, "Opening: {}", self.opening_rule)?;
        }
        if let Some(opening) = self.game.named_opening() {
            writeln!(f, "First stones: {}", opening.title())?;
        }
        for side in Side::BOTH {
            let player = self.game.seats.player(side);
            if let Some(name) = player.label() {
                writeln!(f, "{}: {}", side.name(), printable(name))?;
            }
        }
        writeln!(f, "Moves: {}", self.moves.join(" "))?;
        let name = |side| {
            let label = self.game.seats.player(side).label().map(printable);
            let number = self.game.seats.seat(side) as usize + 1;
            Message::verbatim(label.unwrap_or(format!("Player {number}")))
        };
        for stones in 0..=self.game.course().ruled_stones() {
            for sentence in self.game.course().story(stones, name) {
                writeln!(f, "At move {stones}: {sentence}")?;
            }
        }
        for (point, foul) in self.game.forbidden() {
            writeln!(f, "{}", foul.explanation(point))?;
        }
        if let Some(side) = self.to_move {
            writeln!(f, "{} to move", side.name())?;
        }
        if let Some(outcome) = self.game.outcome() {
            writeln!(f, "{}: {}", outcome.headline(), outcome.reason())?;
        }
        if let Some(reason) = self.game.forfeit_reason() {
            writeln!(f, "{}", printable(&reason.to_string()))?;
        }
        Ok(())
    }
}
