//! The explorer: what the database's games played in the position on view.

mod findings;

use std::cell::{Cell, OnceCell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use findings::{Findings, Inquiry};
use glib::clone;
use wuzi_core::{
    library::database::{Continuation, Filter, Listed, turn_to_match},
    message,
    message::Message,
    rules::{Move, Position, Symmetry},
    session::{Command, Walk},
};

use crate::app::{
    board::BoardView,
    controller::{Controller, Next, source::Loaded},
    dialogs::filters::{self, Narrowed, Narrowing},
    platform::{
        language::translate,
        screen_reader::{name_widgets, set_name},
    },
    widgets::{
        filter_bar::FilterBar,
        names::{game_count, terms_in_brief},
        refill, result_bar,
    },
};

/// The rest are rare, and would bury the games.
const LISTED_MOVES: usize = 12;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "explorer.ui")]
    pub struct ExplorerPanel {
        #[template_child]
        pub(super) header: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) total: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) filter_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) moves: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) novelty: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) novelty_words: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) note: TemplateChild<gtk::Label>,
        #[template_child]
        pub(super) rule_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) games: TemplateChild<gtk::Box>,

        pub(super) ties: OnceCell<(Controller, BoardView, FilterBar)>,
        pub(super) narrowing: RefCell<Narrowing>,
        /// The last that was answered, with its count of known moves.
        pub(super) answered: RefCell<Option<(Inquiry, Option<usize>)>>,
        pub(super) is_asking: Cell<bool>,
        /// Whether the database may have changed since the question that is being asked.
        pub(super) is_outdated: Cell<bool>,
        pub(super) lists_all_moves: Cell<bool>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ExplorerPanel {
        const NAME: &str = "WuziExplorerPanel";
        type Type = super::ExplorerPanel;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.bind_template_instance_callbacks();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ExplorerPanel {}
    impl WidgetImpl for ExplorerPanel {}
    impl BoxImpl for ExplorerPanel {}
}

glib::wrapper! {
    pub struct ExplorerPanel(ObjectSubclass<imp::ExplorerPanel>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

#[gtk::template_callbacks]
impl ExplorerPanel {
    pub fn new(controller: &Controller, board: &BoardView) -> Self {
        let (panel, bar): (Self, _) = (glib::Object::new(), FilterBar::new());
        panel.insert_child_after(&bar.widget, Some(&*panel.imp().header));
        bar.clear.connect_clicked(clone!(
            #[weak]
            panel,
            move |_| panel.narrow(Narrowing::default())
        ));
        panel.imp().ties.get_or_init(|| (controller.clone(), board.clone(), bar));
        controller.librarian().on_change(&panel, Self::start_afresh);
        // A page that lay over it may have renamed a player or deleted a game.
        panel.connect_map(Self::start_afresh);
        panel.connect_hide(Self::start_afresh);
        name_widgets(panel.upcast_ref());
        panel
    }

    pub fn filter(&self) -> Filter {
        self.imp().narrowing.borrow().filter(&self.controller().profiles().roster())
    }

    /// One question is asked at a time, so that stepping quickly through a game piles none up.
    pub fn refresh(&self) {
        let (imp, inquiry) = (self.imp(), self.inquiry());
        let last = imp.answered.borrow().clone();
        if !self.get_visible() || last.as_ref().is_some_and(|(last, _)| *last == inquiry) {
            return;
        }
        self.ties().1.mark_popular(Vec::new());
        if imp.is_asking.replace(true) {
            return;
        }
        imp.is_outdated.set(false);
        let same_game =
            last.filter(|(last, _)| last.end == inquiry.end && last.filter == inquiry.filter);
        let (known, roster) =
            (same_game.map(|(_, known)| known), (*self.controller().profiles().roster()).clone());
        let (panel, asked) = (self.clone(), inquiry.clone());
        glib::spawn_future_local(async move {
            let librarian = panel.controller().librarian();
            let found = librarian
                .ask(known.is_none(), move |it| asked.answer(it, known.flatten(), &roster))
                .await;
            panel.imp().is_asking.set(false);
            let is_current =
                !panel.imp().is_outdated.get() && panel.get_visible() && panel.inquiry() == inquiry;
            found.as_ref().filter(|_| is_current).inspect(|found| panel.show(&inquiry, found));
            if is_current {
                panel.imp().answered.replace(Some((inquiry, found.and_then(|it| it.known_moves))));
            } else {
                panel.imp().answered.take();
                panel.refresh();
            }
        });
    }

    fn start_afresh(&self) {
        self.imp().is_outdated.set(true);
        self.imp().answered.take();
        self.ties().1.mark_popular(Vec::new());
        self.refresh();
    }

    fn inquiry(&self) -> Inquiry {
        let session = self.controller().session();
        Inquiry {
            shown: session.shown_position().clone(),
            end: session.game().position().clone(),
            filter: self.filter(),
        }
    }

    fn show(&self, inquiry: &Inquiry, Findings { exploration, games, known_moves }: &Findings) {
        let (imp, total) = (self.imp(), exploration.score.games);
        let had_focus = [&imp.moves, &imp.games].iter().any(|list| list.focus_child().is_some());
        imp.total.set_text(&game_count(total));
        let moves: Vec<_> = exploration.moves.iter().map(|&it| self.as_on_the_board(it)).collect();
        let rows = moves.iter().map(|it| self.move_row(it));
        refill(
            &imp.moves,
            rows.take(if imp.lists_all_moves.take() { usize::MAX } else { LISTED_MOVES }),
        );
        if imp.moves.observe_children().n_items() < exploration.moves.len() as u32 {
            let words = message!("Show All {count} Moves", count = exploration.moves.len());
            imp.moves.append(&self.row(
                &[&gtk::Label::new(Some(&translate(&words)))],
                &translate(&words),
                |panel| {
                    panel.imp().lists_all_moves.set(true);
                    panel.start_afresh();
                },
            ));
        }
        refill(&imp.games, games.iter().map(|(id, lines)| self.game_row(*id, lines)));
        imp.games.set_visible(!games.is_empty());
        let marks = moves.iter().take(LISTED_MOVES);
        self.ties().1.mark_popular(
            marks.filter_map(|it| Some((it.played.point()?, it.score.games))).collect(),
        );

        let novelty = known_moves.and_then(|known| novelty(&inquiry.end, known));
        imp.novelty.set_visible(novelty.is_some());
        imp.novelty_words.set_text(&novelty.as_ref().map(translate).unwrap_or_default());
        set_name(&*imp.novelty, &imp.novelty_words.text());
        let terms = terms_in_brief(inquiry.shown.rule(), inquiry.shown.size(), Default::default());
        let note = message!(
            "No other games are known under these terms: {terms}. Collections can be imported in Games."
        );
        imp.note.set_text(&translate(&note.with_message("terms", terms)));
        imp.note.set_visible(known_moves.is_none() && inquiry.filter == Filter::default());
        imp.rule_button.set_visible(
            imp.note.get_visible() && self.controller().session().game().rule_is_guessed,
        );
        if had_focus && !imp.moves.child_focus(gtk::DirectionType::TabForward) {
            imp.filter_button.grab_focus();
        }
    }

    /// Of equal moves, the one that the game on the board has.
    fn as_on_the_board(&self, continuation: Continuation) -> Continuation {
        let session = self.controller().session();
        let twins =
            continuation.played.point().map(|it| Symmetry::twins(session.shown_position(), it));
        let is_twin = |own: &Move| {
            own.point().zip(twins.as_ref()).is_some_and(|(own, twins)| twins.contains(&own))
        };
        let played = session.next_moves().find(is_twin).unwrap_or(continuation.played);
        Continuation { played, ..continuation }
    }

    fn move_row(&self, &Continuation { played, score }: &Continuation) -> gtk::Button {
        let name = gtk::Label::builder()
            .label(played.to_string())
            .xalign(0.0)
            .css_classes(["heading"])
            .build();
        let count = gtk::Label::builder()
            .label(score.games.to_string())
            .xalign(1.0)
            .hexpand(true)
            .css_classes(["numeric"])
            .build();
        let results = translate(&result_bar::score_in_words(score));
        let parts: [&gtk::Widget; 3] =
            [name.upcast_ref(), count.upcast_ref(), &result_bar::of_score(score).upcast()];
        let words = format!("{played}, {}. {results}", game_count(score.games));
        let row = self.row(&parts, &words, move |panel| {
            panel.controller().send(Command::Insert(vec![played]))
        });
        row.set_tooltip_text(Some(&results));
        row
    }

    fn game_row(&self, id: i64, lines: &[String; 2]) -> gtk::Button {
        let text = gtk::Box::new(gtk::Orientation::Vertical, 0);
        for (line, classes) in lines.iter().zip([&[][..], &["caption", "dim-label"]]) {
            let label = gtk::Label::builder().label(line).xalign(0.0).css_classes(classes);
            text.append(
                &label
                    .ellipsize(gtk::pango::EllipsizeMode::End)
                    .max_width_chars(1)
                    .hexpand(true)
                    .build(),
            );
        }
        self.row(&[&text], &lines.join(". "), move |panel| {
            _ = glib::spawn_future_local(panel.clone().open(id))
        })
    }

    fn row(
        &self,
        parts: &[&impl IsA<gtk::Widget>],
        name: &str,
        act: impl Fn(&Self) + 'static,
    ) -> gtk::Button {
        let content = gtk::Box::new(gtk::Orientation::Horizontal, 10);
        parts.iter().for_each(|&part| content.append(part));
        let row = gtk::Button::builder()
            .child(&content)
            .css_classes(["flat"])
            .focus_on_click(false)
            .build();
        set_name(&row, name);
        row.connect_clicked(clone!(
            #[weak(rename_to = panel)]
            self,
            // A row of the position before may still be in view.
            move |_| if !panel.imp().is_asking.get() {
                act(&panel)
            }
        ));
        row
    }

    /// At the position on view, and turned so that the stones stay where they are.
    async fn open(self, id: i64) {
        let controller = self.controller();
        let (shown, view) =
            (controller.session().shown_position().clone(), controller.session().view());
        let listed = controller.librarian().ask(false, move |database| database.game(id)).await;
        let Some(Listed { game: Ok(mut game), .. }) = listed else { return };
        let Some((node, turn)) = turn_to_match(&game, &shown) else { return };
        if *controller.session().shown_position() == shown {
            game.bookmark = Some(node);
            controller.send(Next::Opened(Loaded::study_of(game)));
            controller.send(Command::Turn(turn.then(view)));
        }
    }

    #[template_callback]
    fn show_novelty(&self) {
        if let Some((_, Some(known))) = *self.imp().answered.borrow() {
            let node = self.controller().session().game().main_line().take(known).last();
            self.controller().send(Command::Look(node.map_or(Walk::ToMove(0), Walk::To)));
        }
    }

    #[template_callback]
    async fn ask_for_filters(&self) {
        let held = self.controller().librarian().ask(false, |it| it.collections()).await;
        if let Some((held, window)) = held.zip(self.root().and_downcast::<gtk::Window>()) {
            let (now, panel) =
                ((self.imp().narrowing.borrow().clone(), Narrowed::Explorer), self.clone());
            filters::present(&window, now, held, move |narrowing| panel.narrow(narrowing));
        }
    }

    fn narrow(&self, narrowing: Narrowing) {
        self.ties().2.show(&narrowing.summary(Narrowed::Explorer));
        self.imp().narrowing.replace(narrowing);
        self.refresh();
    }

    fn controller(&self) -> &Controller {
        &self.ties().0
    }

    fn ties(&self) -> &(Controller, BoardView, FilterBar) {
        self.imp().ties.get().expect("the panel is made by ExplorerPanel::new")
    }
}

fn novelty(end: &Position, known: usize) -> Option<Message> {
    let played = end.moves().get(known)?;
    Some(message!(
        "This game leaves known paths at move {number}, {point}",
        number = known + 1,
        point = played
    ))
}
