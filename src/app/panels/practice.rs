//! The words and buttons that go with the board.

use adw::prelude::*;
use gettextrs::gettext;
use gtk::{Align, Orientation};
use wuzi_core::{
    message::Message,
    practice::{Attempt, Miss, Phase},
    rules::Side,
};

use crate::app::{
    board::{
        paint::{stone, theme},
        report_failure,
    },
    platform::language::translate,
    widgets::names::signed,
};

const SIGN_SIDE: i32 = 28;

/// What puzzles and lessons each add to the attempt's own words.
pub struct Notes {
    pub lines: Vec<Message>,
    /// Whether they are what the player should read first.
    pub is_main: bool,
    /// The change in the player's rating.
    pub gain: i64,
    pub next_label: String,
}

pub struct Panel {
    pub widget: gtk::Box,
    sign: gtk::Stack,
    spinner: gtk::Spinner,
    headline: gtk::Label,
    gain: gtk::Label,
    remarks: gtk::Label,
    notes: gtk::Label,
    scroll: gtk::Adjustment,
    walk: gtk::Box,
    hint: gtk::Button,
    reveal: gtk::Button,
    retry: gtk::Button,
    next: gtk::Button,
}

impl Panel {
    pub fn new() -> Self {
        let (spinner, headline) = (gtk::Spinner::new(), text("headline"));
        let sign = signs(&spinner);
        let gain = gtk::Label::builder().valign(Align::Center).build();
        gain.set_tooltip_text(Some(&gettext("Change in your rating")));
        let top =
            line(Orientation::Horizontal, 10, &[sign.as_ref(), headline.as_ref(), gain.as_ref()]);

        let (remarks, notes) = (text("body"), text("body"));
        let words =
            line(Orientation::Vertical, 8, &[top.as_ref(), remarks.as_ref(), notes.as_ref()]);
        words.add_css_class("words");
        let scrolled = gtk::ScrolledWindow::builder()
            .child(&words)
            .hscrollbar_policy(gtk::PolicyType::Never)
            .vexpand(true)
            .build();

        let [back, forward] = [
            ("go-previous-symbolic", gettext("Previous Move"), "table.back"),
            ("go-next-symbolic", gettext("Next Move"), "table.forward"),
        ]
        .map(|(icon, name, action)| {
            let button = gtk::Button::builder().icon_name(icon).tooltip_text(name);
            button.action_name(action).focus_on_click(false).build()
        });
        let walk = line(Orientation::Horizontal, 0, &[back.as_ref(), forward.as_ref()]);
        walk.add_css_class("linked");
        let [hint, reveal, retry, next] = [
            (gettext("Hint"), "table.hint"),
            (gettext("Solution"), "table.reveal"),
            (gettext("Try Again"), "table.retry"),
            (String::new(), "table.next"),
        ]
        .map(|(label, action)| {
            let button = gtk::Button::builder().label(label).action_name(action);
            button.hexpand(true).focus_on_click(false).build()
        });
        retry.add_css_class("suggested-action");
        next.add_css_class("suggested-action");
        let buttons =
            [walk.as_ref(), hint.as_ref(), reveal.as_ref(), retry.as_ref(), next.as_ref()];
        let buttons = line(Orientation::Horizontal, 6, &buttons);
        buttons.add_css_class("buttons");

        let widget = line(Orientation::Vertical, 0, &[scrolled.as_ref(), buttons.as_ref()]);
        widget.add_css_class("card");
        let scroll = scrolled.vadjustment();
        Self {
            widget,
            sign,
            spinner,
            headline,
            gain,
            remarks,
            notes,
            scroll,
            walk,
            hint,
            reveal,
            retry,
            next,
        }
    }

    pub fn refresh(&self, attempt: &Attempt, notes: &Notes) {
        let phase = attempt.phase();
        self.sign.set_visible_child_name(match phase {
            Phase::Asking if attempt.player() == Side::Black => "black",
            Phase::Asking => "white",
            Phase::Checking => "checking",
            Phase::Replying | Phase::Solved => "right",
            Phase::Refuted(Miss::Unproved) | Phase::Revealed => "neutral",
            Phase::Refuted(_) => "wrong",
        });
        self.spinner.set_spinning(phase == Phase::Checking);
        self.headline.set_text(&translate(&attempt.headline()));
        self.gain.set_visible(notes.gain != 0);
        self.gain.set_text(&signed(notes.gain));
        self.gain.set_css_classes(&["gain", if notes.gain > 0 { "success" } else { "error" }]);
        set_lines(&self.remarks, &attempt.remarks());
        set_lines(&self.notes, &notes.lines);
        self.notes.set_css_classes(if notes.is_main { &["body"] } else { &["body", "dim-label"] });
        self.scroll.set_value(0.0);

        self.walk.set_visible(attempt.can_walk());
        self.hint.set_visible(!attempt.can_walk());
        self.reveal.set_visible(!attempt.is_over());
        self.retry.set_visible(matches!(phase, Phase::Refuted(_)));
        self.next.set_visible(attempt.is_over());
        self.next.set_label(&notes.next_label);
    }

    /// It stays until the next refresh.
    pub fn show_refusal(&self, reason: &Message) {
        set_lines(&self.remarks, std::slice::from_ref(reason));
    }

    /// The button that goes on from here, unless a move does.
    pub fn way_on(&self) -> Option<&gtk::Button> {
        [&self.retry, &self.next].into_iter().find(|button| button.get_visible())
    }

    /// All that it says, for a screen reader.
    pub fn in_words(&self) -> String {
        [&self.headline, &self.remarks, &self.notes].map(gtk::Label::text).join("\n")
    }
}

fn set_lines(label: &gtk::Label, lines: &[Message]) {
    label.set_text(&lines.iter().map(translate).collect::<Vec<_>>().join("\n"));
    label.set_visible(!lines.is_empty());
}

fn text(class: &str) -> gtk::Label {
    let label = gtk::Label::builder().wrap(true).wrap_mode(gtk::pango::WrapMode::WordChar);
    label.xalign(0.0).hexpand(true).css_classes([class]).build()
}

fn line(orientation: Orientation, spacing: i32, children: &[&gtk::Widget]) -> gtk::Box {
    let line = gtk::Box::new(orientation, spacing);
    children.iter().for_each(|&child| line.append(child));
    line
}

/// The player's stone, and a picture for each way that a move can go. The headline says the same.
fn signs(spinner: &gtk::Spinner) -> gtk::Stack {
    let stack = gtk::Stack::builder().valign(Align::Center);
    let stack = stack.accessible_role(gtk::AccessibleRole::Presentation).build();
    for (name, side) in [("black", Side::Black), ("white", Side::White)] {
        let picture =
            gtk::DrawingArea::builder().content_width(SIGN_SIDE).content_height(SIGN_SIDE);
        let picture = picture.css_classes(["stone"]).build();
        picture.set_draw_func(move |_, cr, _, _| {
            let middle = f64::from(SIGN_SIDE) / 2.0;
            report_failure(stone::paint(cr, (middle, middle), middle - 1.0, side, &theme::WOOD));
        });
        stack.add_named(&picture, Some(name));
    }
    for (name, icon) in [
        ("right", "object-select-symbolic"),
        ("wrong", "window-close-symbolic"),
        ("neutral", "dialog-information-symbolic"),
    ] {
        let image = gtk::Image::builder().icon_name(icon).css_classes(["sign", name]).build();
        stack.add_named(&image, Some(name));
    }
    stack.add_named(spinner, Some("checking"));
    stack
}
