//! The opening drill: a board on which the other side plays what it is known to play.

use std::{
    cell::{Cell, Ref, RefCell},
    rc::Rc,
    sync::Arc,
};

use adw::prelude::*;
use gettextrs::gettext;
use wuzi_core::{
    coach::Markup,
    game::Game,
    library::{
        Footing, Rehearsal, Replies, Sources,
        database::{Database, Filter, Scope, Who},
    },
    message,
    message::excerpt,
    rules::{Point, Position, Side, Symmetry},
};

use super::page::Page;
use crate::app::{
    board::{Act, BoardModel, BoardOwner, BoardPane},
    controller::{Controller, database::Librarian},
    dialogs::filters::side_name,
    platform::{language::translate, sound::Cue},
    settings::Settings,
    widgets::set_class,
};

/// The rehearsal, as the board sees it.
struct Model {
    rehearsal: Rehearsal,
    view: Symmetry,
}

/// The board holds it, so it holds no widget strongly.
struct Rehearser {
    model: RefCell<Model>,
    library: Arc<Game>,
    /// The opponent's games, if it has a player.
    filter: Filter,
    profile: String,
    librarian: Librarian,
    is_asking: Cell<bool>,
    page: glib::WeakRef<Page>,
    pane: glib::WeakRef<BoardPane>,
    words: [glib::WeakRef<gtk::Label>; 2],
}

pub fn page(controller: &Controller, settings: &Settings, filter: Filter) -> Page {
    let (page, pane, session) =
        (Page::new(&gettext("Opening Drill")), BoardPane::default(), controller.session());
    // At the end of a line, a study has nothing to drill.
    let is_at_end = filter.player.is_none() && session.next_moves().next().is_none();
    let start = if is_at_end { session.game().start() } else { session.shown_position() }.clone();
    let side = filter.player.as_ref().and(filter.side).map_or(start.next_mover(), Side::other);
    let words = [&["headline"][..], &[]].map(|classes| {
        let label =
            gtk::Label::builder().xalign(0.0).wrap(true).wrap_mode(gtk::pango::WrapMode::WordChar);
        label.css_classes(classes).build()
    });
    let drill = Rc::new(Rehearser {
        model: RefCell::new(Model { rehearsal: Rehearsal::new(start, side), view: session.view() }),
        library: Arc::new(session.game().clone()),
        filter,
        profile: settings.string("player").into(),
        librarian: controller.librarian(),
        is_asking: Cell::new(false),
        page: page.downgrade(),
        pane: pane.downgrade(),
        words: words.each_ref().map(ObjectExt::downgrade),
    });
    pane.set_sidebar(&panel(&drill, &words));
    pane.attach(&page, drill.clone(), settings);
    pane.board().refresh();
    page.set_content(&pane);
    page.set_first_focus(&pane);
    drill.restart(side);
    page
}

fn panel(drill: &Rc<Rehearser>, words: &[gtk::Label; 2]) -> gtk::Box {
    let column = || gtk::Box::builder().orientation(gtk::Orientation::Vertical).spacing(6);
    let news = column()
        .spacing(2)
        .css_classes(["news"])
        .accessible_role(gtk::AccessibleRole::Status)
        .build();
    words.iter().for_each(|label| news.append(label));
    let answers = gtk::Box::builder().spacing(6).homogeneous(true).css_classes(["answers"]).build();
    for (label, changes_sides) in [(gettext("_Again"), false), (gettext("Change _Sides"), true)] {
        let (button, drill) = (gtk::Button::with_mnemonic(&label), drill.clone());
        button.set_focus_on_click(false);
        button.connect_clicked(move |_| {
            let side = drill.model.borrow().rehearsal.side();
            drill.restart(if changes_sides { side.other() } else { side });
        });
        answers.append(&button);
    }
    let card = column().valign(gtk::Align::Start).css_classes(["card", "status-bar"]).build();
    card.append(&news);
    card.append(&answers);
    let panel = column().css_classes(["beside-board"]).build();
    panel.append(&card);
    panel
}

impl Rehearser {
    fn restart(self: &Rc<Self>, side: Side) {
        self.step(side, move |rehearsal, sources| {
            rehearsal.restart(side, sources, &mut rand::rng())
        });
    }

    /// On a worker, since the database is asked.
    fn step(self: &Rc<Self>, side: Side, act: impl Fn(&mut Rehearsal, &Sources) + Send + 'static) {
        if self.is_asking.replace(true) {
            return;
        }
        let (drill, library, before) =
            (self.clone(), self.library.clone(), self.model.borrow().rehearsal.clone());
        let theirs = Filter { side: Some(side.other()), ..self.filter.clone() };
        let player = Some(Who::Profile(self.profile.clone()));
        let own = Filter { player, side: Some(side), scope: Scope::Own, ..Filter::default() };
        let work = move |database: &Database| {
            let failure = RefCell::new(None);
            let replies = |filter, position: &Position| -> Replies {
                let found = database
                    .explore(position, filter)
                    .map_err(|cause| failure.replace(Some(cause)));
                found
                    .unwrap_or_default()
                    .moves
                    .iter()
                    .map(|it| (it.played, it.score.games))
                    .collect()
            };
            let (opponent, own) =
                (|at: &Position| replies(&theirs, at), |at: &Position| replies(&own, at));
            let opponent =
                theirs.player.is_some().then_some(&opponent as &dyn Fn(&Position) -> Replies);
            let mut rehearsal = before.clone();
            act(&mut rehearsal, &Sources { library: &library, opponent, own: &own });
            failure.take().map_or(Ok(rehearsal), Err)
        };
        glib::spawn_future_local(async move {
            let after = drill.librarian.ask(false, work).await;
            drill.is_asking.set(false);
            after.map(|rehearsal| drill.show(rehearsal));
        });
    }

    fn show(&self, rehearsal: Rehearsal) -> Option<()> {
        let (page, pane) = (self.page.upgrade()?, self.pane.upgrade()?);
        let words = [rehearsal.headline(), rehearsal.detail()].map(|it| translate(&it));
        for (label, text) in self.words.iter().zip(&words) {
            label.upgrade()?.set_text(text);
        }
        set_class(
            &self.words[0].upgrade()?,
            "error",
            matches!(rehearsal.footing(), Footing::Left(..)),
        );
        let against = match &self.filter.player {
            Some(Who::Matching(name, _)) => message!("Against {player}", player = excerpt(name)),
            _ => message!("Against the study"),
        };
        page.title().set_subtitle(
            &[side_name(rehearsal.side()), against].map(|it| translate(&it)).join(" · "),
        );
        let has_grown =
            rehearsal.position().moves().len() > self.model.borrow().position().moves().len();
        self.model.borrow_mut().rehearsal = rehearsal;
        pane.board().refresh();
        if has_grown {
            pane.board().animate_landing();
            pane.play(Cue::Stone);
        }
        pane.announce(&words.join(". "));
        Some(())
    }
}

impl BoardOwner for Rc<Rehearser> {
    fn model(&self) -> Ref<'_, dyn BoardModel> {
        Ref::map(self.model.borrow(), |model| model as &dyn BoardModel)
    }

    fn act(&self, act: Act) {
        let side = self.model.borrow().rehearsal.side();
        match act {
            Act::Play(point) if self.model().accepts(point) => {
                self.step(side, move |it, sources| it.play(point, sources, &mut rand::rng()))
            }
            Act::Mistype(reason) => {
                _ = self.pane.upgrade().map(|pane| pane.announce(&translate(&reason)))
            }
            Act::Play(_) | Act::Walk(_) => {}
        }
    }
}

impl BoardModel for Model {
    fn position(&self) -> &Position {
        self.rehearsal.position()
    }

    fn placing_side(&self) -> Option<Side> {
        self.rehearsal.awaits_move().then(|| self.rehearsal.side())
    }

    fn accepts(&self, point: Point) -> bool {
        self.rehearsal.awaits_move() && self.position().board().is_free(point)
    }

    fn markup(&self) -> Markup {
        let lines =
            if let Footing::Left(_, lines) = self.rehearsal.footing() { &lines[..] } else { &[] };
        let targets = lines.iter().filter_map(|line| line.point()).collect();
        Markup { targets, names_points: true, ..Markup::default() }
    }

    fn view(&self) -> Symmetry {
        self.view
    }
}
