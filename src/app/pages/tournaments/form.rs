//! The form that asks who plays in a new tournament, and on what terms.

use std::rc::Rc;

use adw::prelude::*;
use gettextrs::gettext;
use glib::clone;
use rand::seq::SliceRandom;
use wuzi_core::{
    engine::Level,
    game::{Game, Player, Seats},
    message,
    message::Message,
    players::Roster,
    session::Terms,
    tournament::{Schedule, Tournament, check_entrants},
};

use super::words;
use crate::app::{
    controller::date,
    dialogs::start::options,
    platform::language::translate,
    settings::Settings,
    widgets::{avatar, page_window, rows},
};

/// With its share of the margins.
const TILE_WIDTH: i32 = 90;
const FACE_SIDE: i32 = 36;
const MOST_GAMES_PER_PAIR: f64 = 20.0;

/// It holds its widgets weakly, since their handlers hold it.
struct Form {
    /// The terms begin as those of the last game, and are never applied to the settings.
    draft: Settings,
    name: glib::WeakRef<adw::EntryRow>,
    candidates: Vec<(Player, glib::WeakRef<gtk::ToggleButton>)>,
    games_per_pair: gtk::Adjustment,
}

/// `number` goes into the name that it suggests. The caller presents it.
pub fn new(
    parent: &gtk::Window,
    settings: &Settings,
    roster: &Roster,
    number: usize,
    on_start: impl Fn(Result<Tournament, Message>) + 'static,
) -> adw::Window {
    let draft = settings.draft();
    // That mode has the rows for the clock, and none for a colour or a pace.
    draft.set_string("mode", "two-players").ok();
    let groups = [String::new(), gettext("Players"), gettext("Games")]
        .map(|title| adw::PreferencesGroup::builder().title(title).build());
    let [naming, field, terms] = &groups;
    let suggested = translate(&message!("Tournament {number}", number = number));
    let name = rows::entry(&gettext("Name"), &suggested);
    naming.add(&name);

    let grid = gtk::Grid::builder().column_homogeneous(true).row_spacing(4).column_spacing(4);
    let grid = grid.css_classes(["card", "ladder", "entrants"]).build();
    field.add(&grid);
    let per_row = (parent.width() / TILE_WIDTH).clamp(4, 5);
    let place = |(index, player): (i32, Player)| {
        let tile = tile(&player, roster);
        grid.attach(&tile, index % per_row, index / per_row, 1, 1);
        (player, tile.downgrade())
    };
    let candidates = (0..).zip(candidates(settings, roster)).map(place).collect();

    let games = gtk::SpinButton::with_range(1.0, MOST_GAMES_PER_PAIR, 1.0);
    games.set_width_chars(3);
    terms.add(&rows::row_with(&games, &gettext("Games per Pair")));
    [options::board_rows(&draft), options::clock_rows(&draft)]
        .concat()
        .iter()
        .for_each(|it| terms.add(it));
    let time = rows::number(&draft, "engine-seconds", &gettext("Seconds per Move"), 1.0);
    time.set_subtitle(&gettext("In games between computers"));
    terms.add(&time);

    let (name_field, games_per_pair) = (name.downgrade(), games.adjustment());
    let form = Rc::new(Form { draft, name: name_field, candidates, games_per_pair });
    let own = form.clone();
    let titles = (&*gettext("New Tournament"), &*gettext("Start"));
    let window = page_window::form(parent, titles, &groups, move || on_start(own.tournament()));
    form.keep_checking(&window, field);
    name.grab_focus();
    window
}

fn candidates(settings: &Settings, roster: &Roster) -> Vec<Player> {
    let people = roster.profiles().map(|profile| Player {
        name: Some(profile.name().to_owned()),
        ..Player::of_profile(profile.id())
    });
    let levels = Level::ALL.map(|level| Player::of_level(level.id()));
    let engines = settings.engines().into_iter().map(|(name, _)| Player::of_engine(&name));
    people.chain(levels).chain(engines).collect()
}

fn tile(player: &Player, roster: &Roster) -> gtk::ToggleButton {
    let (picture, name) = (avatar::of(player, roster, FACE_SIDE), words::name(player));
    let tile = rows::toggle_tile(&picture, &name);
    tile.set_tooltip_text(Some(&name));
    if let Some(caption) = picture.next_sibling().and_downcast::<gtk::Label>() {
        caption.set_wrap(false);
        caption.set_ellipsize(gtk::pango::EllipsizeMode::End);
    }
    tile
}

impl Form {
    /// Says what the choices come to, and lets it start only if they make a tournament.
    fn keep_checking(self: &Rc<Self>, window: &adw::Window, field: &adw::PreferencesGroup) {
        let check = clone!(
            #[weak(rename_to = form)]
            self,
            #[weak]
            window,
            #[weak]
            field,
            move || {
                field.set_description(Some(&translate(&form.size_in_words())));
                window.default_widget().inspect(|it| it.set_sensitive(form.tournament().is_ok()));
            }
        );
        for tile in self.candidates.iter().filter_map(|(_, tile)| tile.upgrade()) {
            let check = check.clone();
            tile.connect_toggled(move |_| check());
        }
        let on_change = check.clone();
        self.games_per_pair.connect_value_changed(move |_| on_change());
        rows::follow(&self.draft, field, move |_, _| check());
    }

    fn size_in_words(&self) -> Message {
        let (players, games) = (self.chosen().len(), self.games_per_pair.value() as usize);
        let schedule = Schedule::new(players, games);
        match check_entrants(players) {
            Ok(()) => message!(
                "Players: {players} · Rounds: {rounds} · Games: {games}",
                players = players,
                rounds = schedule.round_count(),
                games = schedule.game_count()
            ),
            Err(_) if !self.candidates.iter().any(|(player, _)| player.is_person()) => {
                message!("Choose two or more. People are added on the Players page.")
            }
            Err(_) if players < 2 => message!("Choose two or more"),
            Err(too_many) => too_many,
        }
    }

    fn chosen(&self) -> Vec<Player> {
        let chosen = self.candidates.iter();
        let chosen = chosen.filter(|(_, tile)| tile.upgrade().is_some_and(|it| it.is_active()));
        chosen.map(|(player, _)| player.clone()).collect()
    }

    /// The order of the players, which settles who opens against whom, is drawn by lot.
    fn tournament(&self) -> Result<Tournament, Message> {
        let mut entrants = self.chosen();
        entrants.shuffle(&mut rand::rng());
        let name = self.name.upgrade().map(|field| field.text()).unwrap_or_default();
        let terms = Terms { seats: Seats::default(), ..self.draft.terms() }.into_game(date())?;
        let (games, time) = (self.games_per_pair.value(), self.draft.preferences().engine_time);
        Tournament::new(name.trim(), entrants, games as usize, Game::from(terms), time)
    }
}
