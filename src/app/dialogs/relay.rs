//! The group of Preferences that says how far playing online reaches.

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;

use crate::app::{
    controller::online::Relays,
    settings::Settings,
    widgets::{rows, set_class},
};

const KEY: &str = "relay";
const OWN: u32 = 2;

pub fn group(settings: &Settings) -> adw::PreferencesGroup {
    let choices = [
        (gettext("Public"), gettext("Reaches friends anywhere. A relay cannot read the game.")),
        (gettext("None"), gettext("Direct connections only, as on one local network")),
        (gettext("My Own"), gettext("Until it has an address, no relay is used")),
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
        kind.set_subtitle(choices.get(kind.selected() as usize).map_or("", |it| &it.1));
        address.set_visible(kind.selected() == OWN);
        set_class(address, "error", address.text().parse::<Relays>().is_err());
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
