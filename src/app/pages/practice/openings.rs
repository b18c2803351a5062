//! The 26 openings of renju, each of which starts a game.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    game::{NamedOpening, OpeningRule},
    rules::{Position, Rule, Size},
    session::Terms,
};

use super::{Practice, parts::listing_page};
use crate::app::{
    board::picture,
    pages::page::Page,
    platform::{language::translate, screen_reader::set_name},
    widgets::rows,
};

const DIAGRAM_SIDE: i32 = 124;
/// One line more all round than the stones can reach.
const DIAGRAM_LINES: u64 = 7;

pub fn page(practice: &Rc<Practice>) -> Page {
    listing_page(practice, &gettext("The 26 Openings"), |listing| {
        let rules: Vec<_> = OpeningRule::ALL.into_iter().filter(|it| it.is_for_renju()).collect();
        let chosen = listing.practice.settings.parsed("opening");
        let rule_row = rows::combo(
            &gettext("Opening Rule"),
            rules.iter().map(|it| translate(&it.name())).collect(),
        );
        rule_row.set_selected(rules.iter().position(|&it| it == chosen).unwrap_or_default() as u32);
        let top = listing.group("");
        top.set_description(Some(&gettext(
            "In renju the first three stones have a name, however they are turned or mirrored. Pick one to play on from it against the computer.",
        )));
        top.add(&rule_row);
        for (is_direct, title) in
            [(true, gettext("Direct Openings")), (false, gettext("Indirect Openings"))]
        {
            let grid = gtk::FlowBox::builder()
                .selection_mode(gtk::SelectionMode::None)
                .homogeneous(true)
                .min_children_per_line(2)
                .build();
            for opening in NamedOpening::all().filter(|it| it.is_direct() == is_direct) {
                let (tile, practice) = (tile(opening, listing.practice), listing.practice.clone());
                let (rules, rule_row) = (rules.clone(), rule_row.clone());
                tile.connect_clicked(move |_| {
                    play(&practice, opening, rules[rule_row.selected() as usize])
                });
                grid.append(&gtk::FlowBoxChild::builder().child(&tile).focusable(false).build());
            }
            listing.group(&title).add(&grid);
        }
    })
}

/// The middle of the board.
pub fn diagram(opening: NamedOpening) -> Position {
    let size = Size::try_from(DIAGRAM_LINES).expect("it is a size");
    let margin = i32::from(Size::default().centre().column() - size.centre().column());
    let stones = opening.stones().into_iter().filter_map(|stone| {
        size.point(i32::from(stone.column()) - margin, i32::from(stone.row()) - margin)
    });
    stones.fold(Position::new(Rule::Renju, size), |position, stone| position.with_stone(stone))
}

fn tile(opening: NamedOpening, practice: &Practice) -> gtk::Button {
    let (content, title) =
        (gtk::Box::new(gtk::Orientation::Vertical, 4), translate(&opening.title()));
    content.append(&picture::widget(diagram(opening), DIAGRAM_SIDE, &practice.settings));
    content.append(&gtk::Label::new(Some(&title)));
    let tile = gtk::Button::builder().child(&content).css_classes(["flat", "tile"]).build();
    set_name(&tile, &format!("{title}: {}", opening.stones().map(|it| it.to_string()).join(", ")));
    tile
}

fn play(practice: &Practice, first_stones: NamedOpening, opening: OpeningRule) {
    (practice.play)(Terms {
        rule: Rule::Renju,
        size: Size::default(),
        opening,
        first_stones: Some(first_stones),
        ..practice.settings.terms_for("computer", None)
    });
}
