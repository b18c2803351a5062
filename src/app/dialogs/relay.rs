//! The group of Preferences that says how far playing online reaches.

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;

use crate::app::{
    controller::online::Relays,
    platform::language::translate,
    settings::Settings,
    widgets::{rows, set_class},
};

const KEY: &str = "relay";
const OWN: u32 = 2;

pub fn group(settings: &Settings) -> adw::PreferencesGroup {
    let choices = [
        (gettext("Public"), gettext("Reaches friends anywhere. A relay cannot read the game.")),
        (gettext("None"), gettext("Direct connections only, as on one local network")),
        (gettext("My Own"), gettext("Only the one at this address")),
    ];
    let kind = rows::combo(&gettext("Relay"), choices.iter().map(|it| it.0.clone()).collect());
    let stored = settings.string(KEY);
    kind.set_selected(match stored.parse() {
        Ok(Relays::Public) => 0,
        Ok(Relays::None) => 1,
        Ok(Relays::Own(_)) | Err(_) => OWN,
    });
    let own = if kind.selected() == OWN { stored.as_str() } else { "" };
    let address = rows::entry(&gettext("Relay Address"), own);
    address.set_input_purpose(gtk::InputPurpose::Url);

    let show = move |kind: &adw::ComboRow, address: &adw::EntryRow| {
        let fault = address.text().parse::<Relays>().err().filter(|_| kind.selected() == OWN);
        let meaning = choices.get(kind.selected() as usize).map(|it| it.1.clone());
        let words = fault.as_ref().map(translate).or(meaning).unwrap_or_default();
        kind.set_subtitle(&glib::markup_escape_text(&words));
        address.set_visible(kind.selected() == OWN);
        set_class(address, "error", fault.is_some());
    };
    show(&kind, &address);
    let settings = settings.clone();
    let store = clone!(
        #[weak]
        kind,
        #[weak]
        address,
        move || {
            show(&kind, &address);
            let typed = address.text();
            let value = match kind.selected() {
                0 => "",
                OWN if !typed.trim().is_empty() => typed.trim(),
                _ => "none",
            };
            settings.set_string(KEY, value).ok();
        }
    );
    let on_typing = store.clone();
    kind.connect_selected_notify(move |_| store());
    address.connect_changed(move |_| on_typing());

    let group = adw::PreferencesGroup::builder().title(gettext("Online")).build();
    group.add(&kind);
    group.add(&address);
    group
}
