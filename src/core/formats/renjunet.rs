//! RenjuNet's database: XML with lists of rules, players and tournaments, to which its games refer.

use std::{collections::HashMap, io::BufRead, ops::ControlFlow};

use quick_xml::{
    Reader, XmlVersion,
    escape::unescape,
    events::{BytesStart, Event},
};

use super::{
    Assumed, Opened, Streamed,
    draft::{Draft, given, not_a_point, settle},
    limits, sgf, swaps,
};
use crate::{
    game::{Concession, NodeId},
    message,
    message::{Message, excerpt, shorten},
    rules::{Move, Position, Rule, Side},
};

/// An element's attributes, and the text of each child.
#[derive(Default)]
struct Item(HashMap<String, String>);

#[derive(Default)]
pub struct Lists(HashMap<(String, String), Item>);

pub fn recognise(text: &str) -> bool {
    let mut reader = Reader::from_str(text);
    let mut events = std::iter::from_fn(|| reader.read_event().ok().filter(|it| *it != Event::Eof));
    text.trim_start().starts_with('<')
        && events.find_map(|event| match event {
            Event::Start(root) => Some(name(&root) == "database"),
            _ => None,
        }) == Some(true)
}

impl Lists {
    /// Damage is left for the reading of the games to report.
    pub fn read(input: impl BufRead) -> Self {
        let mut lists = Self::default();
        _ = each_item(input, &["rule", "player", "tournament"], &mut |kind, item| {
            lists.0.insert((kind.to_owned(), item.get("id").to_owned()), item);
            ControlFlow::Continue(())
        });
        lists
    }

    pub fn read_games(
        &self,
        input: impl BufRead,
        assumed: Assumed,
        each: &mut dyn FnMut(Streamed) -> ControlFlow<()>,
    ) -> Result<(), Message> {
        each_item(input, &["game"], &mut |_, item| {
            let aliases = ["black", "white"]
                .map(|side| self.of("player", item.get(side), "native_name").to_owned());
            each(Streamed { opened: self.game(&item, assumed), aliases })
        })
    }

    fn of(&self, kind: &str, id: &str, key: &str) -> &str {
        self.0.get(&(kind.to_owned(), id.to_owned())).map_or("", |item| item.get(key))
    }

    fn game(&self, item: &Item, assumed: Assumed) -> Result<Opened, Message> {
        let of_event = |key| self.of("tournament", item.get("tournament"), key);
        let rule_id =
            Some(item.get("rule")).filter(|it| !it.is_empty()).unwrap_or(of_event("rule"));
        let rule_name = self.of("rule", rule_id, "name");
        let rule = rule_of(rule_name, self.of("rule", rule_id, "category")).or(assumed.rule);
        let start = Position::new(rule.unwrap_or(Rule::Renju), Default::default());
        let played = |word: &str| match word {
            "-" | "--" => Ok(Move::Pass),
            _ => word.parse().map_err(|_| not_a_point(word)),
        };
        let mut opened = Draft::of_line(start, item.get("move").split_whitespace().map(played))?;

        let game = &mut opened.game;
        game.rule_is_guessed = rule.is_none();
        for (player, side) in game.seats.players.iter_mut().zip(["black", "white"]) {
            let names = ["name", "surname"].map(|key| self.of("player", item.get(side), key));
            player.name = given(names.join(" ").trim());
        }
        game.date = given(of_event("start")).or(given(of_event("year")));
        (game.event, game.round) = (given(of_event("name")), given(item.get("round")));

        let (swap, others) = (item.get("swap"), item.get("alt"));
        let taken: Vec<_> = swap.chars().map(|it| it.eq_ignore_ascii_case(&'r')).collect();
        let (offers, opening) = (swaps::offers(game, others), swaps::rule_named(rule_name));
        let fits = opening.is_some_and(|opening| swaps::apply(game, opening, &taken, &offers));
        let unused = [
            ("RU", rule_name, opening.is_some()),
            ("SW", swap, fits),
            ("5A", others, fits && !offers.is_empty()),
        ];
        game.annotate(NodeId::ROOT, |notes| {
            notes.add_comment(item.get("info"));
            let unused =
                unused.into_iter().filter(|&(_, text, is_used)| !is_used && !text.is_empty());
            notes.properties.extend(unused.map(|(name, text, _)| (name.into(), sgf::escape(text))));
        });

        match (item.get("bresult"), item.get("bresult").parse::<f32>()) {
            (_, Ok(1.0)) => _ = settle(game, Concession::Unexplained(Side::White)),
            (_, Ok(0.0)) => _ = settle(game, Concession::Unexplained(Side::Black)),
            (_, Ok(0.5)) => _ = settle(game, Concession::DrawAgreed),
            ("", _) => {}
            (text, _) => {
                opened.warnings.push(message!("“{text}” is not a result", text = excerpt(text)))
            }
        }
        Ok(opened)
    }
}

/// Category 1 is renju. The gomoku of tournaments is won by exactly five.
fn rule_of(name: &str, category: &str) -> Option<Rule> {
    let words = format!("{name} {category}").to_lowercase();
    let stated = Rule::ALL.into_iter().find(|rule| words.contains(rule.id()));
    let is_renju = !words.contains("gomoku")
        && (swaps::rule_named(name).is_some() || matches!(category, "" | "1"));
    let implied = if is_renju { Rule::Renju } else { Rule::Standard };
    stated.or((!words.trim().is_empty()).then_some(implied))
}

impl Item {
    fn of(element: &BytesStart) -> Self {
        let attributes = element.attributes().flatten().map(|attribute| {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            (attribute.key.as_ref().to_lowercase(), value.unwrap_or(attribute.value).into_owned())
        });
        Self(attributes.collect())
    }

    fn get(&self, key: &str) -> &str {
        self.0.get(key).map_or("", |value| value.trim())
    }
}

fn name(element: &BytesStart) -> String {
    element.local_name().as_ref().to_lowercase()
}

fn each_item(
    input: impl BufRead,
    kinds: &[&str],
    each: &mut dyn FnMut(&str, Item) -> ControlFlow<()>,
) -> Result<(), Message> {
    let (mut reader, mut buffer) = (Reader::from_reader(input), Vec::new());
    let config = reader.config_mut();
    (config.expand_empty_elements, config.allow_dangling_amp) = (true, true);
    // A comment may hold any markup, and one bad game must not end the file.
    (config.check_end_names, config.allow_unmatched_ends) = (false, true);
    let (mut open, mut child): (Option<(String, Item)>, _) = (None, String::new());
    loop {
        buffer.clear();
        limits::check_file_size(reader.buffer_position() as usize)?;
        let event = reader.read_event_into(&mut buffer).map_err(|cause| {
            message!("The file is damaged: {cause}", cause = shorten(&cause.to_string(), 200))
        })?;
        let (ended, text) = match &event {
            Event::Start(element) if kinds.contains(&&*name(element)) => {
                child.clear();
                (open.replace((name(element), Item::of(element))), None)
            }
            Event::Start(element) if ["move", "info"].contains(&&*name(element)) => {
                child = name(element);
                continue;
            }
            Event::End(end) => {
                let is = |name: &str| end.local_name().as_ref().eq_ignore_ascii_case(name);
                if is(&child) {
                    child.clear();
                }
                if is("database") {
                    return Ok(());
                }
                (open.take_if(|(kind, _)| is(kind)), None)
            }
            Event::Text(text) => (None, Some(text.xml10_content().into_owned())),
            Event::CData(text) => (None, Some(text.xml10_content().into_owned())),
            Event::GeneralRef(entity) => {
                let written = format!("&{};", entity.xml10_content());
                (None, Some(unescape(&written).map_or(written.clone(), Into::into)))
            }
            Event::Eof => return Err(message!("The file is damaged: it ends too soon")),
            _ => continue,
        };
        if let Some(((_, item), text)) = open.as_mut().zip(text) {
            *item.0.entry(child.clone()).or_default() += &text;
        }
        if ended.is_some_and(|(kind, item)| each(&kind, item).is_break()) {
            return Ok(());
        }
    }
}
