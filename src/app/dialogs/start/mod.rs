//! The dialog that chooses a mode and the terms of a game.

mod form;

use std::cell::{Cell, OnceCell};

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{game::Game, players::Roster, session::Terms};

use crate::app::{
    pages::practice,
    platform::{language::translate, screen_reader::name_icon_buttons},
    settings::Settings,
    widgets::{
        names::{pairing, rule_and_size, with_move_count},
        rows,
    },
};

const SHORTCUTS: [(&str, &str); 4] = [
    ("Escape|<Control>w", "window.close"),
    ("<Control>q", "win.quit"),
    ("<Control>o", "win.open"),
    ("<Control>g", "win.my-games"),
];

#[derive(Default)]
pub enum Answer {
    Start(Box<Terms>),
    Continue,
    Practise(practice::Kind),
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
        pub practice: TemplateChild<gtk::Box>,
        #[template_child]
        pub unfinished_list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub unfinished_row: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub continue_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub start_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub players: TemplateChild<adw::Bin>,
        #[template_child]
        pub players_button: TemplateChild<gtk::Button>,
        pub answer: Cell<Answer>,
        pub draft: OnceCell<Settings>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for StartDialog {
        const NAME: &str = "WuziStartDialog";
        type Type = super::StartDialog;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            class.set_accessible_role(gtk::AccessibleRole::Dialog);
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
            .property("transient-for", parent)
            .property("default-width", parent.default_width().clamp(360, 460))
            .build();
        let (imp, draft) = (dialog.imp(), settings.draft());
        dialog.add_modes(&draft);
        dialog.add_practice(settings);
        imp.draft.get_or_init(|| draft.clone());
        dialog.show_players(roster);
        imp.form.append(&form::board_group(&draft));
        imp.form.append(&form::clock_group(&draft));
        name_icon_buttons(imp.players_button.upcast_ref());
        rows::follow(&draft, &*imp.start_button, |draft, button| {
            let terms = draft.terms();
            button.set_sensitive(terms.opening.check_size(terms.size).is_ok());
        });

        imp.start_button.connect_clicked(clone!(
            #[weak]
            dialog,
            move |button| {
                // Leaving a spin button is what makes it take a typed number.
                button.grab_focus();
                if button.is_sensitive() {
                    draft.apply();
                    dialog.finish(Answer::Start(Box::new(draft.terms())));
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
        dialog
    }

    /// Makes the rows for the players afresh.
    pub fn show_players(&self, roster: &Roster) {
        let group = form::players_group(self.draft(), roster);
        group.bind_property("visible", &*self.imp().players, "visible").sync_create().build();
        self.imp().players.set_child(Some(&group));
    }

    fn draft(&self) -> &Settings {
        self.imp().draft.get().expect("the dialog is made by StartDialog::new")
    }

    pub fn offer_to_continue(&self, game: &Game) {
        let summary = format!(
            "{}\n{}",
            translate(&pairing(game)),
            with_move_count(&rule_and_size(game), game)
        );
        self.imp().unfinished_row.set_subtitle(&glib::markup_escape_text(&summary));
        self.imp().unfinished_list.set_visible(true);
    }

    /// A mode button and a spin button would each keep Enter to themselves.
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
        actions.add_action(&draft.create_action("mode"));
        self.insert_action_group("draft", Some(&actions));
        for (mode, icon, name) in [
            ("two-players", "wuzi-two-players-symbolic", gettext("Two Players")),
            ("computer", "wuzi-computer-symbolic", gettext("Play the Computer")),
            ("watch", "wuzi-watch-symbolic", gettext("Watch")),
        ] {
            self.imp().modes.append(&self.mode_button(mode, icon, &name));
        }
    }

    fn add_practice(&self, settings: &Settings) {
        for (kind, icon, name) in [
            (practice::Kind::Lessons, "wuzi-learn-symbolic", gettext("Learn")),
            (practice::Kind::Puzzles, "application-x-addon-symbolic", gettext("Puzzles")),
        ] {
            let content = adw::ButtonContent::builder()
                .icon_name(icon)
                .label(&name)
                .halign(gtk::Align::Center)
                .build();
            let button = gtk::Button::builder()
                .child(&content)
                .css_classes(["card", "practice-entry"])
                .build();
            button.connect_clicked(clone!(
                #[weak(rename_to = dialog)]
                self,
                #[strong]
                settings,
                move |_| {
                    // The progress is that of the player in view.
                    settings.set_string("player", &dialog.draft().string("player")).ok();
                    dialog.finish(Answer::Practise(kind));
                }
            ));
            self.imp().practice.append(&button);
        }
    }

    fn mode_button(&self, mode: &str, icon: &str, name: &str) -> gtk::ToggleButton {
        let content = gtk::Box::new(gtk::Orientation::Vertical, 4);
        content.append(&gtk::Image::builder().icon_name(icon).pixel_size(32).build());
        let label =
            gtk::Label::builder().label(name).wrap(true).justify(gtk::Justification::Center);
        content.append(&label.vexpand(true).max_width_chars(10).build());
        let button = gtk::ToggleButton::builder()
            .child(&content)
            .css_classes(["card", "mode"])
            .vexpand(false)
            // So that Enter still starts the game after a click here.
            .focus_on_click(false)
            .action_name("draft.mode")
            .action_target(&mode.to_variant())
            .build();
        button.update_property(&[gtk::accessible::Property::Label(name)]);
        button
    }
}
