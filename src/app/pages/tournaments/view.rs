//! The page of one tournament.

use std::{
    cell::RefCell,
    rc::{Rc, Weak},
};

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    session::Effect,
    tournament::{Entry, Fixture, Tournament},
};

use super::{Tournaments, crosstable::Crosstable, round::Round, score, status::Status, words};
use crate::app::{
    controller::{Event, Next, source::Loaded, tournaments::Order},
    pages::page::Page,
    platform::{language::translate, screen_reader::Announcer},
    widgets::rows,
};

/// The page is as wide as others, or as its crosstable needs.
const USUAL_WIDTH: i32 = 600;
const WIDTH_BESIDE_COLUMNS: i32 = 360;
const COLUMN_WIDTH: i32 = 38;

/// Only the page holds it strongly.
struct View {
    tournaments: Rc<Tournaments>,
    page: glib::WeakRef<Page>,
    /// As last read.
    tournament: RefCell<Rc<Tournament>>,
    status: Status,
    crosstable: Crosstable,
    round: Round,
    csv_row: adw::ActionRow,
    sgf_row: adw::ActionRow,
    announcer: Announcer,
}

pub fn new(tournaments: &Rc<Tournaments>, tournament: Tournament) -> Page {
    let (page, entrants) = (Page::new(&words::title(&tournament)), tournament.entrants().len());
    let unfinished = tournaments.controller.workspace().unfinished_games(&tournament.id);
    let view = Rc::new_cyclic(|weak: &Weak<View>| {
        let export = |title: String, kind, export: fn(&View)| {
            let view = weak.clone();
            rows::link(&title, kind, move || _ = view.upgrade().inspect(|view| export(view)))
        };
        View {
            tournaments: tournaments.clone(),
            page: page.downgrade(),
            status: Status::new(&tournament),
            crosstable: Crosstable::new(entrants),
            round: Round::new(&tournament, unfinished),
            csv_row: export(gettext("Export the Table"), "CSV", View::export_table),
            sgf_row: export(gettext("Export the Games"), "SGF", View::export_games),
            tournament: RefCell::new(Rc::new(tournament)),
            announcer: Announcer::default(),
        }
    });
    let delete = rows::icon_button("user-trash-symbolic", &gettext("Delete Tournament"));
    page.header().pack_end(&delete);
    view.on_click(&delete, View::delete);
    view.on_click(&view.status.button, View::pause_or_resume);
    for (arrow, step) in view.round.arrows.iter().zip([-1, 1]) {
        view.on_click(arrow, move |view| view.turn(step));
    }
    for (index, board) in view.round.boards.iter().enumerate() {
        view.on_click(&board.game_button, move |view| view.go_to_game(index));
        view.on_click(&board.score_button, move |view| view.ask_for_score(index));
    }
    page.set_content(&view.content());
    view.refresh();
    tournaments.controller.connect_weak(&view, View::follow);
    page.connect_map(move |_| {
        view.tournaments.controller.send(Order::Attend(view.tournament().id.clone()))
    });
    page
}

impl View {
    fn tournament(&self) -> Rc<Tournament> {
        self.tournament.borrow().clone()
    }

    fn content(&self) -> gtk::ScrolledWindow {
        let exports = adw::PreferencesGroup::new();
        exports.add(&self.csv_row);
        exports.add(&self.sgf_row);
        let column = gtk::Box::new(gtk::Orientation::Vertical, 24);
        column.add_css_class("tournament");
        column.append(&self.status.widget);
        [&self.crosstable.widget, &self.round.widget, &exports]
            .into_iter()
            .for_each(|it| column.append(it));
        let columns = self.tournament().entrants().len() as i32;
        let width = USUAL_WIDTH.max(WIDTH_BESIDE_COLUMNS + COLUMN_WIDTH * columns);
        let clamp =
            adw::Clamp::builder().child(&column).maximum_size(width).tightening_threshold(width);
        let viewport = gtk::Viewport::builder().child(&clamp.build()).scroll_to_focus(true).build();
        gtk::ScrolledWindow::builder()
            .child(&viewport)
            .hscrollbar_policy(gtk::PolicyType::Never)
            .build()
    }

    /// Nothing is done once the page is out of view, so that a hasty second click does no harm.
    fn on_click(self: &Rc<Self>, button: &gtk::Button, act: impl Fn(&Self) + 'static) {
        let view = Rc::downgrade(self);
        button.connect_clicked(move |_| {
            let is_in_view =
                |view: &Rc<Self>| view.page.upgrade().and_then(|it| it.navigator()).is_some();
            view.upgrade().filter(is_in_view).inspect(|view| act(view));
        });
    }

    fn follow(self: &Rc<Self>, events: &[Event]) {
        // The computer can finish a game on the board while it lies under this page.
        let is_news =
            |it: &Event| matches!(it, Event::Tournament(_) | Event::Session(Effect::Count(_)));
        if !events.iter().any(is_news) {
            return;
        }
        let old = self.tournament();
        if let Ok(Some(new)) = self.tournaments.read(&old.id)
            && new.schedule() == old.schedule()
        {
            if old.pending().next().is_some() && new.pending().next().is_none() {
                self.announce(&words::state(&new));
            }
            self.tournament.replace(Rc::new(new));
        }
        self.refresh();
    }

    fn refresh(&self) {
        let (tournament, controller) = (self.tournament(), &self.tournaments.controller);
        let organiser = controller.organiser();
        self.status.refresh(&tournament, &organiser);
        self.crosstable.refresh(&tournament, &controller.profiles().roster());
        self.round.refresh(&tournament, organiser.playing(&tournament.id));
        let mut numbers = 0..tournament.schedule().game_count();
        self.sgf_row
            .set_sensitive(numbers.any(|it| tournament.result(it).is_some_and(Entry::has_game)));
    }

    fn announce(&self, news: &str) {
        self.tournaments.window().inspect(|window| self.announcer.say(window, news));
    }

    fn turn(&self, step: isize) {
        let last = self.tournament().schedule().round_count() - 1;
        self.round.shown.update(|round| round.saturating_add_signed(step).min(last));
        self.refresh();
        self.announce(&self.round.widget.title());
    }

    fn pause_or_resume(&self) {
        let id = &self.tournament().id;
        let is_playing = self.tournaments.controller.organiser().playing(id).is_some();
        self.tournaments.change(id, |tournament| tournament.is_paused = is_playing);
    }

    fn fixture(&self, board: usize) -> Fixture {
        let tournament = self.tournament();
        let number = tournament.schedule().games_of(self.round.shown.get()).start + board;
        Fixture { tournament: tournament.id.clone(), number }
    }

    fn go_to_game(&self, board: usize) {
        let (fixture, tournaments) = (self.fixture(board), &self.tournaments);
        match self.tournament().played_game(fixture.number).map(|game| Loaded::copy_of(game?)) {
            None => tournaments.controller.send(Next::Fixture(fixture)),
            Some(Ok(loaded)) => tournaments.controller.send(Next::Opened(loaded)),
            Some(Err(cause)) => tournaments.show_error(&gettext("Damaged Game"), &cause),
        }
    }

    fn ask_for_score(&self, board: usize) {
        let Some(window) = self.tournaments.free_window() else { return };
        let Fixture { tournament: id, number } = self.fixture(board);
        let tournaments = self.tournaments.clone();
        let is_begun = self.round.is_begun(number, tournaments.controller.organiser().playing(&id));
        let save = move |score| tournaments.change(&id, |it| it.type_in(number, score));
        score::new(&window, &self.tournament(), number, is_begun, save).present();
    }

    fn delete(&self) {
        self.page.upgrade().inspect(|page| self.tournaments.delete(page, &self.tournament().id));
    }

    fn export_table(&self) {
        let table = self.tournament().to_csv(words::name, translate);
        (self.tournaments.export)(Ok(table), &self.file_name("csv"));
    }

    fn export_games(&self) {
        (self.tournaments.export)(self.tournament().to_sgf(), &self.file_name("sgf"));
    }

    fn file_name(&self, extension: &str) -> String {
        format!("{}.{extension}", words::title(&self.tournament()).replace('/', "-"))
    }
}
