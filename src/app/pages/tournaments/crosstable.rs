//! The crosstable. The names and points keep their place, and the rest scrolls beside them.
//!
//! Its widgets are made once and only refilled, so that no result takes the focus away.

use adw::prelude::*;
use gettextrs::gettext;
use gtk::{AccessibleRole::Presentation, pango::EllipsizeMode};
use wuzi_core::{
    message,
    players::Roster,
    tournament::{Standing, Tournament},
};

use super::words::{self, figure};
use crate::app::{
    platform::{language::translate, screen_reader::set_name},
    widgets::{avatar, set_class},
};

const FACE_SIDE: i32 = 24;

pub struct Crosstable {
    pub widget: adw::PreferencesGroup,
    lines: Vec<Line>,
}

/// One place of the table, whoever holds it. A screen reader hears it as one sentence.
struct Line {
    row: gtk::ListBoxRow,
    place: gtk::Label,
    /// Beside the name, and above the player's column.
    faces: [gtk::Image; 2],
    name: gtk::Label,
    points: gtk::Label,
    /// One for each opponent, and then the tie-breaks.
    cells: Vec<gtk::Label>,
}

impl Crosstable {
    pub fn new(entrants: usize) -> Self {
        let names =
            gtk::ListBox::builder().selection_mode(gtk::SelectionMode::None).hexpand(true).build();
        let grid = gtk::Grid::new();
        let heading = |text: &str| cell(text, &["caption-heading", "dim-label"]);
        let (player, points) = (heading(&gettext("Player")), heading(&gettext("Points")));
        points.add_css_class("total");
        player.set_hexpand(true);
        player.set_xalign(0.0);
        let top = row_of(&[player.upcast_ref(), points.upcast_ref()]);
        top.add_css_class("headings");
        let fixed = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .css_classes(["names"])
            .build();
        fixed.append(&top);
        fixed.append(&names);
        let tie_breaks =
            [(gettext("SB"), gettext("Sonneborn-Berger")), (gettext("Wins"), gettext("Wins"))];
        for (column, (short, long)) in (entrants as i32..).zip(tie_breaks) {
            let label = heading(&short);
            label.set_tooltip_text(Some(&*long).filter(|_| long != short));
            grid.attach(&label, column, 0, 1, 1);
            level(&top, &label);
        }
        let lines =
            (0..entrants).map(|index| Line::new(index, entrants, &grid)).collect::<Vec<_>>();
        lines.iter().for_each(|line| names.append(&line.row));

        let scroller = gtk::ScrolledWindow::builder()
            .child(&grid)
            .vscrollbar_policy(gtk::PolicyType::Never)
            .propagate_natural_width(true)
            .build();
        set_name(&scroller, &gettext("Results by Opponent"));
        let card = gtk::Box::builder()
            .css_classes(["card", "crosstable"])
            .overflow(gtk::Overflow::Hidden)
            .build();
        card.append(&fixed);
        card.append(&scroller);
        let widget = adw::PreferencesGroup::builder()
            .title(gettext("Standings"))
            .description(gettext("Ties go by Sonneborn-Berger (SB), direct encounter, and wins"))
            .build();
        widget.add(&card);
        Self { widget, lines }
    }

    pub fn refresh(&self, tournament: &Tournament, roster: &Roster) {
        let standings = tournament.standings();
        for (index, line) in self.lines.iter().enumerate() {
            line.refresh(tournament, roster, &standings, index);
        }
    }
}

impl Line {
    fn new(index: usize, entrants: usize, grid: &gtk::Grid) -> Self {
        let faces = [(); 2].map(|()| avatar::new("", FACE_SIDE));
        let (place, points) = (cell("", &["place", "dim-label"]), cell("", &["total"]));
        let name = gtk::Label::builder()
            .accessible_role(Presentation)
            .xalign(0.0)
            .hexpand(true)
            .ellipsize(EllipsizeMode::End)
            .width_chars(7)
            .max_width_chars(16)
            .build();
        let row = row_of(&[
            place.upcast_ref(),
            faces[0].upcast_ref(),
            name.upcast_ref(),
            points.upcast_ref(),
        ]);
        let row = gtk::ListBoxRow::builder().child(&row).activatable(false).build();
        grid.attach(&faces[1], index as i32, 0, 1, 1);
        let class = |column| match column {
            _ if column == index => "own",
            _ if column < entrants => "meeting",
            _ => "tie-break",
        };
        let cells: Vec<_> = (0..entrants + 2).map(|column| cell("", &[class(column)])).collect();
        (0..)
            .zip(&cells)
            .for_each(|(column, cell)| grid.attach(cell, column, index as i32 + 1, 1, 1));
        level(&row, &cells[0]);
        Self { row, place, faces, name, points, cells }
    }

    fn refresh(&self, tournament: &Tournament, roster: &Roster, all: &[Standing], index: usize) {
        let (own, entrants) = (&all[index], tournament.entrants());
        let name = words::name(&entrants[own.entrant]);
        // A shared place is written once.
        let has_number = own.place == index + 1 && tournament.result_count() > 0;
        self.place.set_text(&if has_number { own.place.to_string() } else { String::new() });
        for face in &self.faces {
            avatar::show_player(face, &entrants[own.entrant], roster, FACE_SIDE);
            face.set_tooltip_text(Some(&name));
        }
        self.name.set_text(&name);
        self.points.set_text(&figure(own.points));

        let mut sentence = translate(&message!(
            "{place}. {player}. Points: {points}. Sonneborn-Berger: {tie_break}. Wins: {wins}.",
            place = own.place,
            player = name,
            points = own.points,
            tie_break = own.sonneborn_berger,
            wins = own.wins
        ));
        for (cell, other) in self.cells.iter().zip(all) {
            let (taken, given) = (own.against[other.entrant], other.against[own.entrant]);
            cell.set_text(&taken.map(figure).unwrap_or_default());
            set_class(cell, "ahead", taken > given);
            if let Some(taken) = taken {
                let opponent = words::name(&entrants[other.entrant]);
                let words =
                    message!("Against {player}: {points}.", player = opponent, points = taken);
                sentence += &format!(" {}", translate(&words));
            }
        }
        let tie_breaks = [figure(own.sonneborn_berger), own.wins.to_string()];
        self.cells[all.len()..]
            .iter()
            .zip(tie_breaks)
            .for_each(|(cell, text)| cell.set_text(&text));
        set_name(&self.row, &sentence);
    }
}

fn cell(text: &str, classes: &[&str]) -> gtk::Label {
    let classes = [&["cell", "numeric"], classes].concat();
    gtk::Label::builder().label(text).css_classes(classes).accessible_role(Presentation).build()
}

fn row_of(parts: &[&gtk::Widget]) -> gtk::Box {
    let content = gtk::Box::new(gtk::Orientation::Horizontal, 6);
    parts.iter().for_each(|part| content.append(*part));
    content
}

/// Keeps a row of the names as high as its row of the grid.
fn level(row: &impl IsA<gtk::Widget>, cell: &gtk::Label) {
    let group = gtk::SizeGroup::new(gtk::SizeGroupMode::Vertical);
    group.add_widget(row);
    group.add_widget(cell);
}
