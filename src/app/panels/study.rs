//! Beside the board: the moves of the shown line, the next moves, and the comment.

use std::cell::{Cell, OnceCell, RefCell};

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{
    game::NodeId,
    message::shorten,
    rules::Move,
    session::{Command, Session, Walk},
};

use super::{coach::numbered_move, comment::CommentField, comment_search};
use crate::app::{
    board::BoardView,
    controller::Controller,
    platform::{language::translate, screen_reader::name_widgets},
    widgets::{after_layout, refill, rows, text_scrollbar},
};

/// A line of stones is shorter than this; only a run of passes is cut off.
const MOST_ROWS: usize = 1_000;
/// In characters. A label takes long to wrap much more.
const LONGEST_BORROWED: usize = 600;

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "study.ui")]
    pub struct StudyPanel {
        #[template_child]
        pub list: TemplateChild<gtk::ListView>,
        #[template_child]
        pub selection: TemplateChild<gtk::SingleSelection>,
        #[template_child]
        pub rows: TemplateChild<gtk::StringList>,
        #[template_child]
        pub branch_bar: TemplateChild<gtk::ScrolledWindow>,
        #[template_child]
        pub branches: TemplateChild<gtk::Box>,
        #[template_child]
        pub comment: TemplateChild<CommentField>,
        #[template_child]
        pub comment_frame: TemplateChild<gtk::Overlay>,
        #[template_child]
        pub borrowed: TemplateChild<gtk::Box>,
        #[template_child]
        pub borrowed_text: TemplateChild<gtk::Label>,
        pub controller: OnceCell<Controller>,
        pub search: OnceCell<(gtk::SearchBar, gtk::SearchEntry)>,
        /// Those that the buttons are for.
        pub next_moves: RefCell<Vec<Move>>,
        /// While set, changes in the widgets come from the session and not from the player.
        pub is_refreshing: Cell<bool>,
        /// The position whose comment is in the field.
        pub shown: Cell<Option<NodeId>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for StudyPanel {
        const NAME: &str = "WuziStudyPanel";
        type Type = super::StudyPanel;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for StudyPanel {}
    impl WidgetImpl for StudyPanel {}
    impl BoxImpl for StudyPanel {}
}

glib::wrapper! {
    pub struct StudyPanel(ObjectSubclass<imp::StudyPanel>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl StudyPanel {
    pub fn new(controller: &Controller, board: &BoardView) -> Self {
        let panel: Self = glib::Object::new();
        panel.attach(controller, board);
        name_widgets(panel.upcast_ref());
        panel
    }

    pub fn begin_search(&self) {
        if let Some((bar, entry)) = self.imp().search.get() {
            bar.set_search_mode(true);
            entry.grab_focus();
        }
    }

    pub fn end_search(&self) {
        self.imp().search.get().inspect(|(bar, _)| bar.set_search_mode(false));
    }

    fn attach(&self, controller: &Controller, board: &BoardView) {
        let imp = self.imp();
        imp.controller.get_or_init(|| controller.clone());
        let (bar, _) = imp.search.get_or_init(|| comment_search::new(controller));
        self.insert_child_after(bar, self.first_child().as_ref());
        bar.connect_search_mode_enabled_notify(clone!(
            #[weak]
            board,
            move |bar| if !bar.is_search_mode() {
                board.grab_focus();
            }
        ));
        imp.list.set_factory(Some(&rows::labels(gtk::pango::EllipsizeMode::End)));
        imp.selection.connect_selected_notify(clone!(
            #[weak(rename_to = panel)]
            self,
            move |selection| panel.send(Command::Look(Walk::ToMove(selection.selected() as usize)))
        ));
        // The list cannot scroll until it has been given its height.
        if let Some(scrolling) = imp.list.vadjustment() {
            scrolling.connect_page_size_notify(clone!(
                #[weak(rename_to = panel)]
                self,
                move |_| {
                    glib::idle_add_local_once(move || panel.scroll_to_shown());
                }
            ));
        }
        text_scrollbar::add_to(&imp.comment_frame);
        imp.comment.connect_edited(clone!(
            #[weak(rename_to = panel)]
            self,
            move |comment| if let Some(node) = panel.imp().shown.get() {
                panel.send(Command::Comment(node, comment));
            }
        ));
    }

    pub fn refresh(&self, session: &Session) {
        let imp = self.imp();
        imp.is_refreshing.set(true);
        self.show_line(session);
        self.show_branches(session);
        imp.shown.set(Some(session.shown_node()));
        imp.comment.show(session.game().tree().comment(session.shown_node()).unwrap_or_default());
        let borrowed = session.borrowed().map(|it| it.comments.join("\n")).unwrap_or_default();
        imp.borrowed.set_visible(!borrowed.is_empty());
        imp.borrowed_text.set_text(&shorten(&borrowed, LONGEST_BORROWED).replace('\0', ""));
        imp.is_refreshing.set(false);
    }

    fn send(&self, command: Command) {
        let controller = self.imp().controller.get().filter(|_| !self.imp().is_refreshing.get());
        controller.inspect(|controller| controller.send(command));
    }

    /// Replaces only the rows that differ, so that the list keeps its place and its focus.
    fn show_line(&self, session: &Session) {
        let imp = self.imp();
        let line = session.game().tree().line_through(session.shown_node()).take(MOST_ROWS);
        let rows: Vec<String> = [NodeId::ROOT]
            .into_iter()
            .chain(line)
            .enumerate()
            .map(|(number, node)| row_text(session, number, node))
            .collect();
        let same = (0..)
            .zip(&rows)
            .take_while(|&(index, row)| imp.rows.string(index).is_some_and(|old| old == *row))
            .count();
        let changed: Vec<&str> = rows[same..].iter().map(String::as_str).collect();
        imp.rows.splice(same as u32, imp.rows.n_items() - same as u32, &changed);

        let shown = session.shown_position().moves().len().min(MOST_ROWS) as u32;
        imp.selection.set_selected(shown);
        self.scroll_to_shown();
        // A new row has no height yet.
        if !changed.is_empty() {
            after_layout(self, Self::scroll_to_shown);
        }
    }

    fn scroll_to_shown(&self) {
        let shown = self.imp().selection.selected();
        // Only an unknown name could fail.
        self.imp().list.activate_action("list.scroll-to-item", Some(&shown.to_variant())).ok();
    }

    fn show_branches(&self, session: &Session) {
        let (imp, moves): (_, Vec<_>) = (self.imp(), session.next_moves().collect());
        imp.branch_bar.set_visible(
            moves.len() > 1 || session.borrowed().is_some_and(|it| !it.moves.is_empty()),
        );
        if imp.next_moves.replace(moves.clone()) == moves {
            return;
        }
        if imp.branches.focus_child().is_some() {
            imp.list.grab_focus();
        }
        let buttons = moves.into_iter().map(|played| {
            let button =
                gtk::Button::builder().label(played.to_string()).focus_on_click(false).build();
            button.connect_clicked(clone!(
                #[weak(rename_to = panel)]
                self,
                move |_| panel.send(Command::Insert(vec![played]))
            ));
            button
        });
        refill(&imp.branches, buttons);
    }
}

/// The number, colour and point of a move, then its variations and whether it has a comment.
fn row_text(session: &Session, number: usize, node: NodeId) -> String {
    let tree = session.game().tree();
    let mut text = match number.checked_sub(1).map(|index| session.game().start().mover(index)) {
        None => gettext("Start of the Game"),
        Some(side) => translate(&numbered_move(number, side, tree.played(node))),
    };
    let siblings = tree.parent(node).into_iter().flat_map(|parent| tree.children(parent));
    let others: Vec<_> = siblings
        .filter(|&other| other != node)
        .take(8)
        .map(|other| tree.played(other).to_string())
        .collect();
    if tree.comment(node).is_some() {
        text += " ✎";
    }
    if !others.is_empty() {
        text += &format!("  ({})", others.join(", "));
    }
    text
}
