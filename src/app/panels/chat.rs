//! The panel for a few words with a friend.

use std::cell::Cell;

use gtk::{prelude::*, subclass::prelude::*};
use wuzi_core::{
    message,
    online::LONGEST_LINE,
    session::{Command, Session, WithFriend},
};

use crate::app::{
    board::BoardView,
    controller::Controller,
    platform::{language::translate, screen_reader::name_widgets},
    widgets::{names::friend_in, text_scrollbar},
};

/// The name of a mark that stays at the end of the text.
const END: &str = "end";

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "chat.ui")]
    pub struct ChatPanel {
        #[template_child]
        pub(super) view: TemplateChild<gtk::TextView>,
        #[template_child]
        pub(super) frame: TemplateChild<gtk::Overlay>,
        #[template_child]
        pub(super) field: TemplateChild<gtk::Entry>,
        /// The id of the last line that is shown.
        pub(super) latest: Cell<Option<u32>>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for ChatPanel {
        const NAME: &str = "WuziChatPanel";
        type Type = super::ChatPanel;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for ChatPanel {}

    impl WidgetImpl for ChatPanel {
        fn grab_focus(&self) -> bool {
            self.field.grab_focus()
        }
    }

    impl BoxImpl for ChatPanel {}
}

glib::wrapper! {
    pub struct ChatPanel(ObjectSubclass<imp::ChatPanel>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

impl ChatPanel {
    pub fn new(controller: &Controller, board: &BoardView) -> Self {
        let (panel, controller): (Self, _) = (glib::Object::new(), controller.clone());
        let (imp, buffer) = (panel.imp(), panel.imp().view.buffer());
        buffer.create_tag(Some("speaker"), &[("weight", &700)]);
        buffer.create_mark(Some(END), &buffer.end_iter(), false);
        text_scrollbar::add_to(&imp.frame);
        name_widgets(panel.upcast_ref());
        imp.field.set_max_length(LONGEST_LINE as i32);
        imp.field.connect_activate(move |field| {
            controller.send(Command::Friend(WithFriend::Say(field.text().into())));
            field.set_text("");
        });
        let board = board.clone();
        let leave = gtk::CallbackAction::new(move |_, _| board.grab_focus().into());
        let (keys, escape) =
            (gtk::ShortcutController::new(), gtk::ShortcutTrigger::parse_string("Escape"));
        keys.add_shortcut(gtk::Shortcut::new(escape, Some(leave)));
        imp.field.add_controller(keys);
        panel
    }

    pub fn refresh(&self, session: &Session) {
        let (imp, buffer) = (self.imp(), self.imp().view.buffer());
        let Some(chat) = session.play().link().map(|link| link.chat()) else { return };
        let latest = chat.lines().next_back().map(|line| line.id);
        if imp.latest.replace(latest) == latest {
            return;
        }
        buffer.set_text("");
        let [friend, own] = [friend_in(session.game()), message!("You")].map(|it| translate(&it));
        for (index, line) in chat.lines().enumerate() {
            let (end, speaker) = (&mut buffer.end_iter(), if line.is_own { &own } else { &friend });
            buffer.insert(end, if index > 0 { "\n" } else { "" });
            buffer.insert_with_tags_by_name(end, speaker, &["speaker"]);
            buffer.insert(end, &format!("\u{2002}{}", line.text));
        }
        buffer.mark(END).inspect(|end| imp.view.scroll_mark_onscreen(end));
    }
}
