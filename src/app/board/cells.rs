//! A drawing is blank to a screen reader, so an invisible button lies on every point. It carries
//! the point's name and the keyboard's focus.

use std::iter;

use adw::{prelude::*, subclass::prelude::*};
use glib::clone;
use gtk::accessible::Property;
use wuzi_core::{
    coach::{Markup, analysis::Worth},
    game::{Mark, offer_letter},
    message,
    message::{Message, printable},
    rules::{Point, Position, Side},
};

use super::{Act, BoardView, paint::Scene, place};
use crate::app::platform::language::translate;

impl BoardView {
    pub(super) fn update_cells(&self) {
        let size = self.board_size();
        if self.imp().cells.borrow().len() != size.area() {
            let had_focus = self.focus_child().is_some();
            let cells = size.points().map(|point| self.new_cell(point)).collect();
            let old_cells = self.imp().cells.replace(cells);
            self.imp().cursor.take();
            self.move_cursor(size.centre(), had_focus);
            old_cells.iter().for_each(WidgetExt::unparent);
        }
        let (model, markup) = (self.model(), self.imp().markup.borrow());
        let Scene { labels, next_moves, offers, forbidden, barred, .. } = model.scene();
        for (point, cell) in size.points().zip(self.imp().cells.borrow().iter()) {
            let label = labels.get(&point).map(|text| {
                Mark::with_sign(text).map_or(Message::verbatim(printable(text)), Mark::name)
            });
            let offer = offers.iter().position(|&offer| offer == point);
            let is_barred = barred.contains(&point) && model.position().board().is_free(point);
            let notes = label
                .into_iter()
                .chain(offer.map(|index| message!("offer {letter}", letter = offer_letter(index))))
                .chain(is_barred.then(|| message!("not allowed now")))
                .chain(next_moves.contains(&point).then(|| message!("a next move")));
            let parts = iter::once(describe(model.position(), point, forbidden.contains(&point)))
                .chain(notes)
                .chain(marks_at(&markup, point));
            let name = parts.map(|part| translate(&part)).collect::<Vec<_>>().join(", ");
            // The widget's name remembers the label, which GTK would announce again even unchanged.
            if cell.widget_name() != name {
                cell.set_widget_name(&name);
                cell.update_property(&[Property::Label(&name)]);
            }
        }
    }

    pub(super) fn place_cells(&self) {
        let (geometry, scale) = (self.geometry(), f64::from(self.scale_factor()));
        let side = geometry.pitch / scale;
        for (point, cell) in geometry.size.points().zip(self.imp().cells.borrow().iter()) {
            let (x, y) = geometry.centre(point);
            let [left, top] = [x, y].map(|middle| (middle / scale - side / 2.0).round() as i32);
            place(cell, left, top, side as i32, side as i32);
        }
    }

    pub(super) fn cursor_point(&self) -> Point {
        self.imp().cursor.get().unwrap_or(self.board_size().centre())
    }

    /// Only the cursor's cell can take the focus, so that Tab passes the board in one step.
    pub(super) fn move_cursor(&self, to: Point, take_focus: bool) {
        let from = self.imp().cursor.replace(Some(to)).filter(|&from| from != to);
        if let Some(cell) = self.cell(to) {
            cell.set_focusable(true);
            if take_focus && self.is_visible() {
                cell.grab_focus();
            }
        }
        if let Some(cell) = from.and_then(|from| self.cell(from)) {
            cell.set_focusable(false);
        }
        self.redraw();
    }

    pub(super) fn focus_cursor(&self) -> bool {
        self.is_visible() && self.cell(self.cursor_point()).is_some_and(|cell| cell.grab_focus())
    }

    fn cell(&self, point: Point) -> Option<gtk::Button> {
        let index = self.board_size().points().position(|other| other == point)?;
        self.imp().cells.borrow().get(index).cloned()
    }

    fn new_cell(&self, point: Point) -> gtk::Button {
        let cell = gtk::Button::builder()
            .css_name("point")
            .accessible_role(gtk::AccessibleRole::GridCell)
            .can_target(false)
            .focusable(false)
            .build();
        cell.connect_clicked(clone!(
            #[weak(rename_to = board)]
            self,
            move |_| board.act(Act::Play(point))
        ));
        cell.set_parent(self);
        cell
    }
}

fn describe(position: &Position, point: Point, is_forbidden: bool) -> Message {
    match (position.board().stone_at(point), position.last_point() == Some(point)) {
        (Some(Side::Black), true) => message!("{point}, black, last move"),
        (Some(Side::White), true) => message!("{point}, white, last move"),
        (Some(Side::Black), false) => message!("{point}, black"),
        (Some(Side::White), false) => message!("{point}, white"),
        (None, _) if is_forbidden => message!("{point}, empty, forbidden"),
        (None, _) => message!("{point}, empty"),
    }
    .with("point", point)
}

fn marks_at(markup: &Markup, point: Point) -> impl Iterator<Item = Message> {
    let threats = markup.threats.iter().filter(move |threat| threat.stones.contains(&point));
    let winning = markup.winning_points.iter().filter(move |&&(at, ..)| at == point);
    let candidates = markup.candidates.iter().filter(move |&&(at, _)| at == point);
    let losing = markup.losing.iter().filter(move |&&(at, _)| at == point);
    threats
        .map(|threat| threat.tactic().name())
        .chain(winning.map(|&(_, side, tactic)| {
            match side {
                Side::Black => message!("winning point for Black: {tactic}"),
                Side::White => message!("winning point for White: {tactic}"),
            }
            .with_message("tactic", tactic.name())
        }))
        .chain(candidates.filter_map(|&(_, worth)| worth.map(worth_in_words)))
        .chain(losing.map(|&(_, moves)| worth_in_words(Worth::LostIn(moves))))
        .chain(markup.holding.contains(&point).then(|| message!("holds")))
        .chain(markup.excluded.contains(&point).then(|| message!("left out")))
        .chain(markup.included.contains(&point).then(|| message!("marked")))
        .chain(markup.targets.contains(&point).then(|| message!("marked")))
}

fn worth_in_words(worth: Worth) -> Message {
    match worth {
        Worth::Percent(percent) => Message::verbatim(format!("{percent}%")),
        Worth::WonIn(moves) => message!("won in {count}", count = moves),
        Worth::LostIn(moves) => message!("lost in {count}", count = moves),
    }
}
