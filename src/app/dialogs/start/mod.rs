//! The dialog that chooses a mode and the terms of a game.

mod form;
mod ladder;
pub mod options;

use std::cell::{Cell, OnceCell};

use adw::{prelude::*, subclass::prelude::*};
pub use form::name_row;
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{game::Game, online::Conditions, players::Roster, session::Terms};

use crate::app::{
    board::picture,
    platform::{
        language::translate,
        screen_reader::{name_widgets, set_name, tell_first_focus},
    },
    settings::{FRIEND, Settings},
    widgets::{
        captioned_button::CaptionedButton,
        names::{pairing, rule_and_size, with_move_count},
        rows,
    },
};

const SHORTCUTS: [(&str, &str); 6] = [
    ("Escape|<Control>w", "window.close"),
    ("<Control>q", "win.quit"),
    ("<Control>o", "win.open"),
    ("<Control>v", "win.paste"),
    ("<Control>g", "win.my-games"),
    ("<Control><Shift>t", "win.tournaments"),
];

const THUMBNAIL_SIDE: i32 = 56;

#[derive(Default)]
pub enum Answer {
    Start(Box<Terms>),
    Invite(Conditions),
    Continue,

    #[default]
    Closed,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "start_dialog.ui")]
    pub struct StartDialog {
        #[template_child]
        pub form: TemplateChild<gtk::Box>,
        #[template_child]
        pub modes: TemplateChild<gtk::Box>,
        #[template_child]
        pub continue_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub start_button: TemplateChild<gtk::Button>,
        pub answer: Cell<Answer>,
        pub draft: OnceCell<Settings>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for StartDialog {
        const NAME: &str = "WuziStartDialog";
        type Type = super::StartDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            CaptionedButton::ensure_type();
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for StartDialog {}
    impl WidgetImpl for StartDialog {}
    impl WindowImpl for StartDialog {}
    impl AdwWindowImpl for StartDialog {}
}

glib::wrapper! {
    pub struct StartDialog(ObjectSubclass<imp::StartDialog>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Native, gtk::Root,
            gtk::ShortcutManager;
}

impl StartDialog {
    /// The choices are remembered only if a game is started with them.
    pub fn new(
        parent: &gtk::Window,
        settings: &Settings,
        roster: &Roster,
        on_answer: impl Fn(Answer) + 'static,
    ) -> Self {
        let dialog: Self = glib::Object::builder()
            .property("accessible-role", gtk::AccessibleRole::Dialog)
            .property("transient-for", parent)
            .property("default-width", parent.default_width().clamp(360, 460))
            .build();
        let (imp, draft) = (dialog.imp(), settings.draft());
        dialog.add_modes(&draft);
        imp.draft.get_or_init(|| draft.clone());
        imp.form.append(&ladder::new(&draft, roster));
        imp.form.append(&form::players_group(&draft, roster));
        imp.form.append(&options::folded(&draft));
        name_widgets(imp.form.upcast_ref());
        rows::follow(&draft, &*imp.start_button, |draft, button| {
            let terms = draft.terms();
            button.set_sensitive(terms.opening.check(terms.rule, terms.size).is_ok());
            button.set_label(&match draft.string("mode") == FRIEND {
                true => gettext("Invite or Join"),
                false => gettext("Start"),
            });
            // The focus begins here, and passes over the choices.
            let choices = format!("{}. {}", mode_in_words(draft), options::summary(draft));
            button.update_property(&[gtk::accessible::Property::Description(&choices)]);
        });

        imp.start_button.connect_clicked(clone!(
            #[weak]
            dialog,
            move |button| {
                // Leaving a spin button is what makes it take a typed number.
                button.grab_focus();
                if button.is_sensitive() {
                    draft.apply();
                    dialog.finish(match draft.string("mode") == FRIEND {
                        true => Answer::Invite(draft.conditions()),
                        false => Answer::Start(Box::new(draft.terms())),
                    });
                }
            }
        ));
        imp.continue_button.connect_clicked(clone!(
            #[weak]
            dialog,
            move |_| dialog.finish(Answer::Continue)
        ));
        dialog.connect_close_request(move |dialog| {
            dialog.set_visible(false);
            on_answer(dialog.imp().answer.take());
            glib::Propagation::Proceed
        });
        dialog.let_enter_start();
        dialog.add_controller(super::shortcuts(&SHORTCUTS));
        GtkWindowExt::set_focus(&dialog, Some(&*imp.start_button));
        tell_first_focus(&dialog);
        dialog
    }

    /// For when the dialog is left for a page, which is about the player in view.
    pub fn keep_player(&self, settings: &Settings) {
        let draft = self.imp().draft.get().expect("the dialog is made by StartDialog::new");
        settings.set_string("player", &draft.string("player")).ok();
    }

    pub fn offer_to_continue(&self, game: &Game, settings: &Settings) {
        let lines = [
            gettext("Continue"),
            translate(&pairing(game)),
            with_move_count(&rule_and_size(game), game),
        ];
        let words = gtk::Box::builder()
            .orientation(gtk::Orientation::Vertical)
            .valign(gtk::Align::Center)
            .hexpand(true)
            .build();
        for (line, class) in lines.iter().zip(["heading", "body", "caption"]) {
            let label = gtk::Label::builder().label(line).xalign(0.0).css_classes([class]);
            words.append(
                &label.ellipsize(gtk::pango::EllipsizeMode::End).max_width_chars(1).build(),
            );
        }
        // Nobody may study a position while their clock stands still.
        let shown = if game.time_control.is_some() { game.start() } else { game.position() };
        let content = gtk::Box::new(gtk::Orientation::Horizontal, 12);
        content.append(&picture::widget(shown.clone(), THUMBNAIL_SIDE, settings));
        content.append(&words);
        content.append(&gtk::Image::from_icon_name("go-next-symbolic"));
        let button = &*self.imp().continue_button;
        button.set_child(Some(&content));
        button.set_visible(true);
        // Somebody may be waiting in it.
        if game.seats.friends_seat().is_some() {
            GtkWindowExt::set_focus(self, Some(button));
        }
        set_name(button, &lines[0]);
        button.update_property(&[gtk::accessible::Property::Description(&lines[1..].join(". "))]);
    }

    /// A tile and a spin button would each keep Enter to themselves.
    fn let_enter_start(&self) {
        let start = gtk::CallbackAction::new(|dialog, _| {
            let Some(dialog) = dialog.downcast_ref::<Self>() else {
                return glib::Propagation::Proceed;
            };
            let focus = GtkWindowExt::focus(dialog);
            if let Some(mode) = focus.and_downcast_ref::<gtk::ToggleButton>() {
                mode.emit_clicked();
            } else if !focus.is_some_and(|focus| focus.is::<gtk::Text>()) {
                return glib::Propagation::Proceed;
            }
            dialog.imp().start_button.emit_clicked();
            glib::Propagation::Stop
        });
        let shortcuts = gtk::ShortcutController::new();
        shortcuts.set_propagation_phase(gtk::PropagationPhase::Capture);
        shortcuts.add_shortcut(gtk::Shortcut::new(
            gtk::ShortcutTrigger::parse_string("Return|KP_Enter"),
            Some(start),
        ));
        self.add_controller(shortcuts);
    }

    fn finish(&self, answer: Answer) {
        self.imp().answer.set(answer);
        self.close();
    }

    fn add_modes(&self, draft: &Settings) {
        let actions = gio::SimpleActionGroup::new();
        for key in ["mode", "level"] {
            actions.add_action(&draft.create_action(key));
        }
        self.insert_action_group("draft", Some(&actions));
        for (mode, icon, name) in modes() {
            let image = gtk::Image::builder().icon_name(icon).pixel_size(28).build();
            let tile = rows::tile(&image, &name, "draft.mode", mode);
            tile.set_css_classes(&["card", "tile"]);
            self.imp().modes.append(&tile);
        }
    }
}

/// The id, the icon and the name of each.
fn modes() -> [(&'static str, &'static str, String); 4] {
    [
        ("two-players", "wuzi-two-players-symbolic", gettext("Two Players")),
        ("computer", "wuzi-computer-symbolic", gettext("Play the Computer")),
        (FRIEND, "wuzi-friend-symbolic", gettext("Play a Friend")),
        ("watch", "wuzi-watch-symbolic", gettext("Watch")),
    ]
}

fn mode_in_words(draft: &Settings) -> String {
    let chosen = modes().into_iter().find(|(id, ..)| draft.string("mode") == *id);
    let opponent = (draft.string("mode") == "computer").then(|| ladder::chosen(draft).name);
    chosen.map(|(.., name)| name).into_iter().chain(opponent).collect::<Vec<_>>().join(", ")
}
