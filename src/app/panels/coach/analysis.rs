//! The evaluation bar and the best lines of the shown position.

use std::{cell::Cell, rc::Rc};

use adw::prelude::*;
use gettextrs::{gettext, ngettext};
use wuzi_core::{
    coach::percent,
    engine::Line,
    message,
    rules::{Point, Side},
    session::{
        Command, Session,
        coaching::{Analysing, Ask, LINES},
    },
};

use super::{Send, button, chart::Bar, column, label, words::chance_of};
use crate::app::platform::{language::translate, screen_reader::set_name};

pub struct AnalysisPage {
    pub widget: gtk::Box,
    chances: [gtk::Label; 2],
    bar: Bar,
    caption: gtk::Label,
    rows: [Row; LINES],
}

struct Row {
    button: gtk::Button,
    /// The move, its worth, and what follows.
    labels: [gtk::Label; 3],
    point: Rc<Cell<Option<Point>>>,
}

impl AnalysisPage {
    pub fn new(send: &Send) -> Self {
        let chances = Side::BOTH.map(|_| label(&["numeric"]));
        chances[0].set_hexpand(true);
        let sides = gtk::Box::new(gtk::Orientation::Horizontal, 6);
        chances.iter().for_each(|chance| sides.append(chance));
        let (bar, caption) = (Bar::new(), label(&["caption", "dim-label", "lines-caption"]));
        let rows = [(); LINES].map(|()| Row::new(send));

        let widget = column(2);
        widget.append(&sides);
        widget.append(&bar.widget);
        widget.append(&caption);
        rows.iter().for_each(|row| widget.append(&row.button));
        Self { widget, chances, bar, caption, rows }
    }

    /// Returns the title.
    pub fn refresh(&self, session: &Session, analysing: &Analysing) -> String {
        let (position, lines) = (session.shown_position(), &analysing.analysis.lines);
        // Until the search has an answer the last one stays, so that the bar does not flicker.
        if let Some(black) = analysing.black_chance() {
            self.bar.show(black);
            for (side, label) in Side::BOTH.into_iter().zip(&self.chances) {
                label.set_text(&chance_of(side, black));
            }
        }
        self.caption.set_text(&match position.to_move() {
            Some(Side::Black) => gettext("Best moves for Black, with Black’s chances"),
            Some(Side::White) => gettext("Best moves for White, with White’s chances"),
            None => gettext("The game is over"),
        });
        self.rows.iter().enumerate().for_each(|(index, row)| row.show(lines.get(index)));
        match analysing.analysis.depth {
            depth @ 1.. if session.is_coach_busy() => {
                translate(&message!("Analysis, depth {depth}", depth = depth))
            }
            _ => gettext("Analysis"),
        }
    }
}

impl Row {
    fn new(send: &Send) -> Self {
        let labels = [label(&["heading"]), label(&["numeric"]), label(&["dim-label"])];
        labels[0].set_width_chars(3);
        labels[..2].iter().for_each(|label| label.set_ellipsize(gtk::pango::EllipsizeMode::None));
        let content = gtk::Box::new(gtk::Orientation::Horizontal, 8);
        labels.iter().for_each(|label| content.append(label));
        let button = button();
        button.set_child(Some(&content));
        button.set_css_classes(&["flat", "line"]);

        let point = Rc::new(Cell::new(None));
        let (played, play) = (point.clone(), send.clone());
        button.connect_clicked(move |_| {
            played.get().into_iter().for_each(|at| play(Command::Play(at)))
        });
        let (aimed, send) = (point.clone(), send.clone());
        let aim = Rc::new(move |is_on: bool| {
            send(Command::Coach(Ask::PointAt(aimed.get().filter(|_| is_on))));
        });
        let (motion, hover) = (gtk::EventControllerMotion::new(), aim.clone());
        motion.connect_contains_pointer_notify(move |motion| {
            defer(&hover, motion.contains_pointer())
        });
        button.add_controller(motion);
        button.connect_has_focus_notify(move |button| defer(&aim, button.has_focus()));
        Self { button, labels, point }
    }

    /// An empty row keeps its place and the focus.
    fn show(&self, line: Option<&Line>) {
        self.point.set(line.map(Line::first));
        let texts = line.map_or(Default::default(), |line| {
            let rest: Vec<_> = line.points()[1..].iter().map(Point::to_string).collect();
            [line.first().to_string(), worth(line), rest.join(" ")]
        });
        self.labels.iter().zip(&texts).for_each(|(label, text)| label.set_text(text));
        set_name(&self.button, texts[..2].join(" ").trim());
    }
}

/// The pointer and the focus also move while the panel is being refreshed from the session.
fn defer(aim: &Rc<impl Fn(bool) + 'static>, is_on: bool) {
    let aim = aim.clone();
    glib::idle_add_local_once(move || aim(is_on));
}

fn worth(line: &Line) -> String {
    let Some(plies) = line.win_in() else { return format!("{}%", percent(line.win_chance())) };
    let count = plies.unsigned_abs().div_ceil(2);
    let text = if plies > 0 {
        ngettext("Wins in {count} move", "Wins in {count} moves", count)
    } else {
        ngettext("Loses in {count} move", "Loses in {count} moves", count)
    };
    text.replace("{count}", &count.to_string())
}
