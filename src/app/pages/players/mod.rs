//! The Players window: the list of profiles, and what can be done with each.
//!
//! Its two pages are never added or removed, so either may be asked for while the other slides in.

mod editor;
mod portrait;

use std::{
    cell::{OnceCell, RefCell},
    fs::File,
    rc::Rc,
};

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use portrait::Portrait;
use wuzi_core::{formats::Stored, message::Message, players::Roster, practice::Progress};

use crate::app::{
    controller::profiles::Profiles,
    dialogs::show_error,
    platform::language::translate,
    settings::Settings,
    widgets::{avatar, page_window, rows},
};

/// What the window is opened with.
struct Context {
    profiles: Rc<Profiles>,
    settings: Settings,
    on_games: Box<dyn Fn(&str)>,
}

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "players.ui")]
    pub struct PlayersWindow {
        #[template_child]
        pub(super) toasts: TemplateChild<adw::ToastOverlay>,
        #[template_child]
        pub(super) pages: TemplateChild<adw::Leaflet>,
        #[template_child]
        pub(super) header: TemplateChild<adw::HeaderBar>,
        #[template_child]
        pub(super) list: TemplateChild<gtk::ListBox>,
        #[template_child]
        pub(super) list_page: TemplateChild<gtk::Box>,
        #[template_child]
        pub(super) portrait_page: TemplateChild<adw::Bin>,
        pub(super) context: OnceCell<Context>,
        /// Of the player in the latest portrait.
        pub(super) id: RefCell<String>,
        pub(super) editor: glib::WeakRef<adw::MessageDialog>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for PlayersWindow {
        const NAME: &str = "WuziPlayersWindow";
        type Type = super::PlayersWindow;
        type ParentType = adw::Window;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
            for (name, act) in ACTIONS {
                class.install_action(name, None, move |window, _, _| {
                    if window.is_listening() {
                        act(window);
                    }
                });
            }
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for PlayersWindow {}
    impl WidgetImpl for PlayersWindow {}
    impl WindowImpl for PlayersWindow {}
    impl AdwWindowImpl for PlayersWindow {}
}

glib::wrapper! {
    pub struct PlayersWindow(ObjectSubclass<imp::PlayersWindow>)
        @extends adw::Window, gtk::Window, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget,
            gtk::Native, gtk::Root, gtk::ShortcutManager;
}

type Perform = fn(&PlayersWindow);

const ACTIONS: [(&str, Perform); 6] = [
    ("players.add", PlayersWindow::add),
    ("players.back", PlayersWindow::show_list),
    ("players.escape", PlayersWindow::escape),
    ("players.edit", PlayersWindow::edit),
    ("players.delete", PlayersWindow::delete),
    ("players.games", PlayersWindow::show_games),
];

impl PlayersWindow {
    /// The caller presents it. `on_games` gets a profile's id, which is empty for the guest.
    pub fn open(
        parent: &gtk::Window,
        settings: &Settings,
        profiles: Rc<Profiles>,
        on_games: impl Fn(&str) + 'static,
    ) -> Self {
        let window: Self = glib::Object::new();
        let context =
            Context { profiles, settings: settings.clone(), on_games: Box::new(on_games) };
        window.imp().context.get_or_init(|| context);
        page_window::place_over(&window, parent);
        page_window::follow_header_style(&window.imp().header);
        window.fill_list();
        window
    }

    fn context(&self) -> &Context {
        self.imp().context.get().expect("the window is made by PlayersWindow::open")
    }

    /// A second press may arrive after the first has closed the window or opened the editor.
    fn is_listening(&self) -> bool {
        self.is_visible() && self.imp().editor.upgrade().is_none_or(|editor| !editor.is_visible())
    }

    /// `None` once the portrait has begun to slide away, though its buttons can still be pressed.
    fn shown_id(&self) -> Option<String> {
        let imp = self.imp();
        (imp.pages.visible_child()? == *imp.portrait_page).then(|| imp.id.borrow().clone())
    }

    fn fill_list(&self) {
        let (list, roster) = (&self.imp().list, self.roster());
        rows::empty(list);
        let guest = gettext("Guest");
        let profiles = roster.profiles().map(|it| (it.id(), it.name(), it.avatar.as_str()));
        for (id, name, picture) in profiles.chain([("", guest.as_str(), "")]) {
            let row = rows::plain(name, &translate(&portrait::rating(roster.results(Some(id)))));
            row.set_activatable(true);
            row.add_prefix(&avatar::new(picture, 24));
            row.add_suffix(&gtk::Image::from_icon_name("go-next-symbolic"));
            let id = id.to_owned();
            row.connect_activated(clone!(
                #[weak(rename_to = window)]
                self,
                move |_| window.show_portrait(&id)
            ));
            list.append(&row);
        }
    }

    fn show_portrait(&self, id: &str) {
        let (imp, portrait) = (self.imp(), Portrait::new(&self.roster(), id, &self.progress(id)));
        imp.id.replace(id.to_owned());
        // The focus goes from the old portrait to the new one.
        if imp.portrait_page.focus_child().is_some() {
            GtkWindowExt::set_focus(self, gtk::Widget::NONE);
        }
        imp.portrait_page.set_child(Some(&portrait));
        imp.pages.set_visible_child(&*imp.portrait_page);
        if imp.portrait_page.focus_child().is_none() {
            portrait.child_focus(gtk::DirectionType::TabForward);
        }
    }

    fn show_list(&self) {
        self.imp().pages.set_visible_child(&*self.imp().list_page);
    }

    fn escape(&self) {
        if self.shown_id().is_some() { self.show_list() } else { self.close() }
    }

    fn show_games(&self) {
        let Some(id) = self.shown_id() else { return };
        self.close();
        (self.context().on_games)(&id);
    }

    fn add(&self) {
        self.present_editor(None, |window, name, picture| {
            if let Some(id) = window.change(|roster| roster.add(name, picture, &mut rand::rng())) {
                window.give_seat(&id);
            }
        });
    }

    /// Whoever has just made a profile means to play with it.
    fn give_seat(&self, id: &str) {
        let (settings, roster) = (&self.context().settings, self.roster());
        let is_guests = |key: &&str| roster.profile(&settings.string(key)).is_none();
        let seat = ["player", "second-player"].into_iter().find(is_guests);
        seat.inspect(|key| _ = settings.set_string(key, id));
    }

    fn edit(&self) {
        let Some(id) = self.shown_id() else { return };
        self.present_editor(Some(&id.clone()), move |window, name, picture| {
            window.change(|roster| roster.edit(&id, name, picture));
            window.show_portrait(&id);
        });
    }

    fn present_editor(&self, id: Option<&str>, on_save: impl Fn(&Self, &str, &str) + 'static) {
        let roster = self.roster();
        let on_save = clone!(
            #[weak(rename_to = window)]
            self,
            move |name: &str, picture: &str| on_save(&window, name, picture)
        );
        let editor = editor::new(self, &roster, id.and_then(|id| roster.profile(id)), on_save);
        self.imp().editor.set(Some(&editor));
        editor.present();
    }

    fn delete(&self) {
        let Some(id) = self.shown_id() else { return };
        let deleted = self.change(|roster| {
            roster.delete(&id);
            Ok(())
        });
        if deleted.is_none() {
            return;
        }
        self.show_list();
        let toast = adw::Toast::builder()
            .title(gettext("Player deleted"))
            .button_label(gettext("Restore"))
            .timeout(10)
            .build();
        toast.connect_button_clicked(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| _ = window.change(|roster| roster.restore(&id))
        ));
        self.imp().toasts.add_toast(toast);
    }

    fn roster(&self) -> Rc<Roster> {
        self.context().profiles.roster()
    }

    fn progress(&self, id: &str) -> Progress {
        let file = File::open(self.context().profiles.progress_file(id)).ok();
        file.and_then(|file| Progress::read(file).ok()).unwrap_or_default()
    }

    fn change<T>(&self, change: impl FnOnce(&mut Roster) -> Result<T, Message>) -> Option<T> {
        let changed = self.context().profiles.change(change);
        self.fill_list();
        changed
            .inspect_err(|cause| show_error(self, &gettext("Could Not Save the Players"), cause))
            .ok()
    }
}
