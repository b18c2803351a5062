//! The form for what a score sheet says above the moves, and for how its file is read.

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    formats::{Encoding, encoding_named},
    game::{Concession, Details, Game, Outcome},
    rules::{Rule, Side},
};

use crate::app::{
    platform::language::translate,
    widgets::{page_window, rows},
};

/// `encoding` is that of its file, if it has one with text.
pub fn new(
    parent: &impl IsA<gtk::Window>,
    game: &Game,
    encoding: Option<&'static Encoding>,
    on_apply: impl Fn(Details, Option<&'static Encoding>) + 'static,
) -> adw::Window {
    let (old, groups) = (game.details(), [(); 3].map(|()| adw::PreferencesGroup::new()));
    let rules = Rule::ALL.map(|rule| (rule, translate(&rule.name())));
    let (rule_row, rule) = chooser(&gettext("Rule"), rules.into(), old.rule);
    if game.rule_is_guessed {
        rule_row.set_subtitle(&gettext("A guess, since the record does not say"));
    }
    let (result_row, result) = chooser(&gettext("Result"), results(old.result), old.result);
    result_row.set_visible(game.position().to_move().is_some());
    groups[0].add(&rule_row);
    groups[0].add(&result_row);

    let [black, white] = Side::BOTH.map(|side| translate(&side.name()));
    let fields = [
        (black, &old.names[0]),
        (white, &old.names[1]),
        (gettext("Event"), &old.event),
        (gettext("Round"), &old.round),
        (gettext("Date"), &old.date),
    ];
    let fields = fields.map(|(title, text)| (rows::entry(&title, text), text));
    let first_field = fields[0].0.clone();
    let texts = fields.map(|(row, text)| {
        groups[1].add(&row);
        let (shown, whole) = (row.text(), text.clone());
        // The field may hold only the start of a very long text.
        move || if row.text() == shown { whole.clone() } else { row.text().trim().to_owned() }
    });

    let encoding = encoding.map(|known| {
        let (row, chosen) = chooser(&gettext("Encoding"), encodings(known), known);
        groups[2].set_description(Some(&gettext(
            "If the text is garbled, try another encoding. The file is then read again.",
        )));
        groups[2].add(&row);
        chosen
    });
    groups[2].set_visible(encoding.is_some());

    let window =
        page_window::form(parent, (&gettext("Details"), &gettext("_Apply")), &groups, move || {
            let [black, white, event, round, date] = texts.each_ref().map(|text| text());
            let details = Details {
                rule: rule(),
                names: [black, white],
                event,
                round,
                date,
                result: result(),
            };
            on_apply(details, encoding.as_ref().map(|chosen| chosen()));
        });
    first_field.grab_focus();
    window
}

/// A row, and what reads its value.
fn chooser<T: Copy + PartialEq>(
    title: &str,
    all: Vec<(T, String)>,
    chosen: T,
) -> (adw::ComboRow, impl Fn() -> T + use<T>) {
    let (values, names): (Vec<_>, _) = all.into_iter().unzip();
    let row = rows::combo(title, names);
    row.set_selected(values.iter().position(|&value| value == chosen).unwrap_or_default() as u32);
    (row.clone(), move || values.get(row.selected() as usize).copied().unwrap_or(chosen))
}

fn results(present: Option<Concession>) -> Vec<(Option<Concession>, String)> {
    use Concession::{DrawAgreed, OutOfTime, Resigned, Unexplained};
    let losers = [Side::White, Side::Black];
    let mut all = [
        &losers.map(Unexplained)[..],
        &[DrawAgreed],
        &losers.map(Resigned),
        &losers.map(OutOfTime),
    ]
    .concat();
    all.extend(present.filter(|present| !all.contains(present)));
    let named = all.into_iter().map(|result| {
        let outcome = Outcome::Conceded(result);
        let name = if matches!(result, Unexplained(_) | DrawAgreed) {
            outcome.headline()
        } else {
            outcome.reason()
        };
        (Some(result), translate(&name))
    });
    [(None, gettext("No result"))].into_iter().chain(named).collect()
}

/// Those of the countries where the game is played most.
fn encodings(present: &'static Encoding) -> Vec<(&'static Encoding, String)> {
    let known = [
        ("utf-8", gettext("Unicode")),
        ("gbk", gettext("Simplified Chinese")),
        ("big5", gettext("Traditional Chinese")),
        ("shift_jis", gettext("Japanese")),
        ("euc-kr", gettext("Korean")),
        ("windows-1251", gettext("Cyrillic")),
        ("windows-1252", gettext("Western European")),
        ("windows-1250", gettext("Central European")),
        ("windows-1257", gettext("Baltic")),
        ("windows-1258", gettext("Vietnamese")),
    ];
    let mut all: Vec<_> =
        known.into_iter().filter_map(|(id, name)| Some((encoding_named(id).ok()?, name))).collect();
    if all.iter().all(|&(encoding, _)| encoding != present) {
        all.push((present, present.name().to_owned()));
    }
    all
}
