//! Asking which games are wanted, for a list of them or for the explorer.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    engine::Level,
    game::{NamedOpening, OpeningRule},
    library::database::{Fate, Filter, Holding, Scope, Sorting, Who, fold, typed_days},
    message,
    message::Message,
    players::Roster,
    rules::{Rule, Side},
};

use crate::app::{
    platform::language::translate,
    widgets::{names::in_brief, page_window, rows, set_class},
};

/// As the player chose and typed it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Narrowing {
    /// A name, or two with “vs.” between them.
    pub players: String,
    pub period: [String; 2],
    pub order: Sorting,
    /// All but the above.
    pub rest: Filter,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Narrowed {
    /// It has a search field of its own.
    List,
    /// The position settles the rule and the opening.
    Explorer,
}

impl Narrowing {
    pub fn filter(&self, roster: &Roster) -> Filter {
        let [first, second] = Who::pair(&self.players, |text| who(text, roster));
        // A page about one player searches among their opponents.
        let (player, opponent) = match self.rest.player.clone() {
            Some(player) => (Some(player), self.rest.opponent.clone().or(second).or(first)),
            None => (first, second),
        };
        let [since, until] = self.period.each_ref().map(|date| typed_days(date));
        let (since, until) = (since.map(|days| *days.start()), until.map(|days| *days.end()));
        Filter { player, opponent, since, until, ..self.rest.clone() }
    }

    /// What the dialog has narrowed, in a few words each.
    pub fn summary(&self, narrowed: Narrowed) -> String {
        let Filter { side, fate, rule, opening_rule, opening, ref event, ref scope, .. } =
            self.rest;
        let typed = |text: &str| (!text.trim().is_empty()).then(|| shown(text.trim()));
        let opponent = match &self.rest.opponent {
            Some(Who::Named(name)) => Some(message!("Against {player}", player = in_brief(name))),
            _ => None,
        };
        let parts = [
            opponent,
            typed(&self.players).filter(|_| narrowed == Narrowed::Explorer),
            side.map(side_name),
            fate.map(fate_name),
            rule.map(Rule::name),
            opening_rule.map(OpeningRule::name),
            opening.map(NamedOpening::title),
            typed(event),
            typed(&self.period.join("–")).filter(|_| self.period.iter().any(|it| !it.is_empty())),
            (*scope != Scope::All).then(|| scope_name(scope)),
        ];
        parts.iter().flatten().map(translate).collect::<Vec<_>>().join(" · ")
    }
}

/// The player's own games know a profile or a level by its id, whatever it is called now.
fn who(text: &str, roster: &Roster) -> Option<Who> {
    let profiles = roster.profiles().map(|it| (it.id(), it.name().to_owned()));
    let levels = Level::ALL.map(|level| (level.id(), translate(&level.name())));
    let guest = [gettext("You"), gettext("Guest")].map(|name| ("", name));
    let words = fold(text);
    let is_meant = |name: &str| words.split_whitespace().all(|word| fold(name).contains(word));
    let ids = profiles
        .chain(levels)
        .chain(guest)
        .filter(|(_, name)| is_meant(name))
        .map(|(id, _)| id.into());
    Who::matching(text).map(|_| Who::Matching(text.into(), ids.collect()))
}

fn shown(text: &str) -> Message {
    Message::verbatim(in_brief(text))
}

pub fn side_name(side: Side) -> Message {
    match side {
        Side::Black => message!("With Black"),
        Side::White => message!("With White"),
    }
}

fn fate_name(fate: Fate) -> Message {
    match fate {
        Fate::WonBy(Side::Black) => message!("Black wins"),
        Fate::WonBy(Side::White) => message!("White wins"),
        Fate::Won => message!("The player wins"),
        Fate::Lost => message!("The player loses"),
        Fate::Drawn => message!("Draw"),
        Fate::Unfinished => message!("Unfinished"),
    }
}

fn scope_name(scope: &Scope) -> Message {
    match scope {
        Scope::All => message!("All Games"),
        Scope::Own => message!("My Games"),
        Scope::Collection(name) => shown(name),
    }
}

/// Each row, with what puts its value into the answer.
#[derive(Default)]
struct Form {
    groups: Vec<adw::PreferencesGroup>,
    readers: Vec<Reader>,
    first_row: Option<gtk::Widget>,
}

type Reader = Box<dyn Fn(&mut Narrowing)>;
type Field<T> = fn(&mut Narrowing) -> &mut T;

impl Form {
    fn add(&mut self, row: &impl IsA<gtk::Widget>, read: impl Fn(&mut Narrowing) + 'static) {
        self.groups.last().inspect(|group| group.add(row));
        self.first_row.get_or_insert_with(|| row.clone().upcast());
        self.readers.push(Box::new(read));
    }

    fn choice<T: Clone + PartialEq + 'static>(
        &mut self,
        (title, now): (String, &mut Narrowing),
        field: Field<T>,
        values: Vec<T>,
        name: impl Fn(&T) -> Message,
    ) {
        let row = rows::combo(&title, values.iter().map(|it| translate(&name(it))).collect());
        row.set_selected(values.iter().position(|it| it == field(now)).unwrap_or_default() as u32);
        self.add(&row.clone(), move |answer| {
            *field(answer) = values[row.selected() as usize].clone()
        });
    }

    fn optional<T: Copy + PartialEq + 'static>(
        &mut self,
        place: (String, &mut Narrowing),
        field: Field<Option<T>>,
        values: impl IntoIterator<Item = T>,
        name: fn(T) -> Message,
    ) {
        let values = [None].into_iter().chain(values.into_iter().map(Some)).collect();
        self.choice(place, field, values, |it| it.map_or(message!("Any"), name));
    }

    fn text(
        &mut self,
        (title, now): (String, &mut Narrowing),
        field: Field<String>,
    ) -> adw::EntryRow {
        let row = rows::entry(&title, field(now));
        let read = row.clone();
        self.add(&row, move |answer| *field(answer) = read.text().trim().into());
        row
    }
}

/// Does nothing if a dialog is open already, as after a hasty second click.
pub fn present(
    parent: &gtk::Window,
    (mut now, narrowed): (Narrowing, Narrowed),
    collections: Vec<Holding>,
    apply: impl Fn(Narrowing) + 'static,
) {
    if super::all::<gtk::Window>().any(|window| window.is_modal()) {
        return;
    }
    let (mut form, is_list, it) = (Form::default(), narrowed == Narrowed::List, &mut now);
    form.groups.push(adw::PreferencesGroup::new());
    if is_list {
        form.choice(
            (gettext("Sort By"), it),
            |it| &mut it.order,
            Sorting::ALL.into(),
            |it| it.name(),
        );
    } else {
        form.text((gettext("Player"), it), |it| &mut it.players);
    }
    form.optional(
        (gettext("The Player’s Colour"), it),
        |it| &mut it.rest.side,
        Side::BOTH,
        side_name,
    );
    let scopes = [Scope::All, Scope::Own]
        .into_iter()
        .chain(collections.into_iter().map(|it| Scope::Collection(it.name)));
    form.choice((gettext("Collection"), it), |it| &mut it.rest.scope, scopes.collect(), scope_name);
    if is_list {
        form.groups.push(adw::PreferencesGroup::new());
        let fates = Side::BOTH.map(Fate::WonBy).into_iter().chain([
            Fate::Drawn,
            Fate::Unfinished,
            Fate::Won,
            Fate::Lost,
        ]);
        form.optional((gettext("Result"), it), |it| &mut it.rest.fate, fates, fate_name);
        form.optional((gettext("Rule"), it), |it| &mut it.rest.rule, Rule::ALL, Rule::name);
        form.optional(
            (gettext("Opening Rule"), it),
            |it| &mut it.rest.opening_rule,
            OpeningRule::ALL,
            OpeningRule::name,
        );
        form.optional(
            (gettext("Opening"), it),
            |it| &mut it.rest.opening,
            NamedOpening::all(),
            NamedOpening::title,
        );
        form.text((gettext("Event"), it), |it| &mut it.rest.event);
    }
    let period = adw::PreferencesGroup::builder().title(gettext("Period"));
    form.groups.push(
        period
            .description(gettext("A year, a month or a day: 2024, 2024-05 or 2024-05-31"))
            .build(),
    );
    let dates = [
        form.text((gettext("From"), it), |it| &mut it.period[0]),
        form.text((gettext("Until"), it), |it| &mut it.period[1]),
    ];

    let Form { groups, readers, first_row } = form;
    let dialog =
        page_window::form(parent, (&gettext("Filters"), &gettext("_Apply")), &groups, move || {
            let mut answer = now.clone();
            readers.iter().for_each(|read| read(&mut answer));
            apply(answer);
        });
    refuse_bad_dates(&dialog, &dates);
    first_row.inspect(|row| _ = row.grab_focus());
    dialog.present();
}

fn refuse_bad_dates(dialog: &adw::Window, dates: &[adw::EntryRow; 2]) {
    let is_bad =
        |row: &adw::EntryRow| !row.text().trim().is_empty() && typed_days(&row.text()).is_none();
    let (all, button) =
        (Rc::new(dates.each_ref().map(ObjectExt::downgrade)), dialog.default_widget());
    for row in dates {
        let (all, button) = (all.clone(), button.as_ref().map(ObjectExt::downgrade));
        row.connect_changed(move |row| {
            set_class(row, "error", is_bad(row));
            let are_good = !all.iter().filter_map(glib::WeakRef::upgrade).any(|row| is_bad(&row));
            button
                .as_ref()
                .and_then(glib::WeakRef::upgrade)
                .inspect(|it| it.set_sensitive(are_good));
        });
    }
}
