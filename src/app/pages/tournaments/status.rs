//! The top of a tournament's page: how far it has come, and the games that play themselves.

use adw::prelude::*;
use gettextrs::gettext;
use gtk::pango::WrapMode;
use wuzi_core::{message, tournament::Tournament};

use super::{ICON, words};
use crate::app::{
    controller::tournaments::Organiser,
    platform::{language::translate, screen_reader::set_name},
    widgets::set_class,
};

pub struct Status {
    pub widget: gtk::Box,
    /// It pauses or resumes.
    pub button: gtk::Button,
    trophy: gtk::Image,
    headline: gtk::Label,
    card: gtk::Box,
    activity: gtk::Label,
    bar: gtk::ProgressBar,
}

impl Status {
    pub fn new(tournament: &Tournament) -> Self {
        let label = |text: &str, class| {
            let label = gtk::Label::builder().label(text).css_classes([class]);
            label.wrap(true).wrap_mode(WrapMode::WordChar)
        };
        let trophy = gtk::Image::builder().icon_name(ICON).pixel_size(56).css_classes(["trophy"]);
        let trophy = trophy.accessible_role(gtk::AccessibleRole::Presentation).build();
        let [headline, terms] =
            [label("", "title-2"), label(&words::terms(tournament), "dim-label")]
                .map(|label| label.justify(gtk::Justification::Center).build());

        let title = gettext("Games Between Computers");
        let [heading, activity] =
            [label(&title, "body"), label("", "caption")].map(|label| label.xalign(0.0).build());
        let bar = gtk::ProgressBar::builder().margin_top(6).build();
        set_name(&bar, &title);
        let progress = column(2, &[heading.upcast_ref(), activity.upcast_ref(), bar.upcast_ref()]);
        progress.set_hexpand(true);
        let button =
            gtk::Button::builder().valign(gtk::Align::Center).css_classes(["circular"]).build();
        let card = gtk::Box::builder().spacing(12).css_classes(["card", "computer-games"]).build();
        card.append(&progress);
        card.append(&button);

        let parts =
            [trophy.upcast_ref(), headline.upcast_ref(), terms.upcast_ref(), card.upcast_ref()];
        Self { widget: column(4, &parts), button, trophy, headline, card, activity, bar }
    }

    pub fn refresh(&self, tournament: &Tournament, organiser: &Organiser) {
        self.trophy.set_visible(tournament.pending().next().is_none());
        self.headline.set_text(&words::state(tournament));

        let is_theirs = |number: &usize| tournament.is_between_computers(*number);
        let all = (0..tournament.schedule().game_count()).filter(is_theirs).count();
        let done = all - tournament.pending().filter(is_theirs).count();
        self.card.set_visible(done < all);
        self.bar.set_fraction(done as f64 / all.max(1) as f64);

        let (playing, obstacle) =
            (organiser.playing(&tournament.id), organiser.obstacle(&tournament.id));
        let count = translate(&message!("{count} of {all} done", count = done, all = all));
        let doing = playing.map_or(gettext("Paused"), |number| words::pairing(tournament, number));
        self.activity.set_text(&obstacle.map_or(format!("{count} · {doing}"), translate));
        set_class(&self.activity, "error", obstacle.is_some());
        set_class(&self.activity, "dim-label", obstacle.is_none());
        let (icon, name) = match playing {
            Some(_) => ("media-playback-pause-symbolic", gettext("Pause")),
            None => ("media-playback-start-symbolic", gettext("Resume")),
        };
        if self.button.icon_name().as_deref() != Some(icon) {
            self.button.set_icon_name(icon);
            self.button.set_tooltip_text(Some(&name));
            set_name(&self.button, &name);
        }
    }
}

fn column(spacing: i32, parts: &[&gtk::Widget]) -> gtk::Box {
    let column = gtk::Box::new(gtk::Orientation::Vertical, spacing);
    parts.iter().for_each(|part| column.append(*part));
    column
}
