//! The page for finding a friend: an invitation to send, one to take up, those nearby and those
//! played before. The lobby closes with it.

mod people;
mod words;

use std::{cell::Cell, rc::Rc};

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use people::People;
use wuzi_core::{
    message,
    online::{Invitation, Joining, Lobby},
};

use super::page::Page;
use crate::app::{
    controller::{Controller, Event, online::Errand},
    platform::{
        language::translate,
        screen_reader::{Announcer, set_name},
    },
    widgets::{
        names::{conditions_in_brief, friend_name},
        toast,
    },
};

mod imp {
    use super::*;

    #[derive(Default, gtk::CompositeTemplate)]
    #[template(file = "lobby.ui")]
    pub struct LobbyView {
        #[template_child]
        pub(super) lists: TemplateChild<adw::PreferencesPage>,
        #[template_child]
        pub(super) inviting: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub(super) link: TemplateChild<adw::ActionRow>,
        #[template_child]
        pub(super) copy_button: TemplateChild<gtk::Button>,
        #[template_child]
        pub(super) listing: TemplateChild<gtk::Switch>,
        #[template_child]
        pub(super) pasting: TemplateChild<adw::PreferencesGroup>,
        #[template_child]
        pub(super) pasted: TemplateChild<adw::EntryRow>,
        #[template_child]
        pub(super) joining: TemplateChild<adw::StatusPage>,
        #[template_child]
        pub(super) spinner: TemplateChild<gtk::Spinner>,
        #[template_child]
        pub(super) stop_button: TemplateChild<gtk::Button>,
    }

    #[glib::object_subclass]
    impl ObjectSubclass for LobbyView {
        const NAME: &str = "WuziLobbyView";
        type Type = super::LobbyView;
        type ParentType = gtk::Box;

        fn class_init(class: &mut Self::Class) {
            class.bind_template();
        }

        fn instance_init(object: &glib::subclass::InitializingObject<Self>) {
            object.init_template();
        }
    }

    impl ObjectImpl for LobbyView {}
    impl WidgetImpl for LobbyView {}
    impl BoxImpl for LobbyView {}
}

glib::wrapper! {
    pub struct LobbyView(ObjectSubclass<imp::LobbyView>)
        @extends gtk::Box, gtk::Widget,
        @implements gtk::Accessible, gtk::Buildable, gtk::ConstraintTarget, gtk::Orientable;
}

struct Finder {
    controller: Controller,
    page: glib::WeakRef<Page>,
    view: LobbyView,
    knocking: People,
    nearby: People,
    friends: People,
    announcer: Announcer,
}

/// `take_up` gets the text of an invitation that was put into the page.
pub fn page(controller: &Controller, take_up: impl Fn(&str) + Clone + 'static) -> Page {
    let (page, view): (_, LobbyView) = (Page::new(&gettext("Play a Friend")), glib::Object::new());
    let finder = Rc::new(Finder {
        controller: controller.clone(),
        page: page.downgrade(),
        view: view.clone(),
        knocking: People::new("", None, controller),
        nearby: People::new(
            &gettext("Nearby"),
            Some(gettext("No invitations on this network yet")),
            controller,
        ),
        friends: People::new(&gettext("Played Before"), None, controller),
        announcer: Announcer::default(),
    });
    let imp = view.imp();
    let Finder { knocking, nearby, friends, .. } = &*finder;
    for group in [&knocking.group, &imp.inviting, &friends.group, &imp.pasting, &nearby.group] {
        imp.lists.add(group);
    }
    imp.pasted.delegate().inspect(|field| set_name(field, &imp.pasted.title()));
    finder.connect_controls(take_up);
    page.set_content(&view);
    page.set_first_focus(&*imp.copy_button);
    controller.connect_weak(&finder, |finder, events| {
        if events.iter().any(|event| matches!(event, Event::Online)) {
            finder.refresh();
        }
    });
    // As soon as it is taken off the pile, since another such page may be about to open the next.
    let finder = Cell::new(Some(finder));
    page.connect_parent_notify(move |page| {
        if page.parent().is_none() {
            finder.take().inspect(|finder| finder.controller.send(Errand::Close));
        }
    });
    page
}

impl Finder {
    fn connect_controls(self: &Rc<Self>, take_up: impl Fn(&str) + Clone + 'static) {
        let (imp, controller) = (self.view.imp(), self.controller.clone());
        imp.listing.connect_active_notify(move |it| controller.send(Errand::List(it.is_active())));
        imp.copy_button.connect_clicked(clone!(
            #[weak(rename_to = finder)]
            self,
            move |_| finder.copy()
        ));
        imp.stop_button.connect_clicked(clone!(
            #[weak(rename_to = finder)]
            self,
            move |_| finder.stop_joining()
        ));
        let take = move |row: &adw::EntryRow| {
            let (text, row, take_up) = (row.text(), row.clone(), take_up.clone());
            // Not while the field is still busy with its change.
            glib::idle_add_local_once(move || {
                if !text.is_empty() && row.text() == text && row.is_mapped() {
                    row.set_text("");
                    take_up(&text);
                }
            });
        };
        imp.pasted.connect_entry_activated(take.clone());
        imp.pasted.connect_changed(move |row| {
            if row.text().parse::<Invitation>().is_ok() {
                take(row);
            }
        });
    }

    fn copy(&self) {
        if let Some(invitation) = self.controller.switchboard().invitation() {
            self.view.clipboard().set_text(&invitation.to_string());
            let news = gettext("Link copied. Keep this page open until your friend has joined.");
            self.page.upgrade().inspect(|page| _ = toast::show(page.toasts(), &news));
            self.announce(&news);
        }
    }

    fn stop_joining(&self) {
        match self.controller.switchboard().lobby().is_some_and(Lobby::is_inviting) {
            true => self.controller.send(Errand::StopJoining),
            false => self.leave(),
        }
    }

    fn leave(&self) {
        self.page.upgrade().and_then(|page| page.navigator()).inspect(|it| it.go_back());
    }

    fn announce(&self, news: &str) {
        self.view.root().and_downcast::<gtk::Window>().inspect(|it| self.announcer.say(it, news));
    }

    fn refresh(&self) {
        let (imp, switchboard) = (self.view.imp(), self.controller.switchboard());
        let Some(lobby) = switchboard.lobby() else { return self.leave() };
        let was_joining = imp.joining.get_visible();
        let is_joining = lobby.joining().is_some() || !lobby.is_inviting();
        imp.joining.set_visible(is_joining);
        imp.lists.set_visible(!is_joining);
        if was_joining != is_joining {
            if is_joining { &imp.stop_button } else { &imp.copy_button }.grab_focus();
        }
        lobby.joining().inspect(|joining| self.show_joining(joining));

        let terms = conditions_in_brief(&lobby.offer().conditions, true);
        imp.inviting.set_description(Some(&glib::markup_escape_text(&terms)));
        imp.link.set_subtitle(&match switchboard.invitation() {
            None => gettext("Getting ready…"),
            Some(it) if it.address.relay.is_some() => {
                gettext("It lets in one person, from anywhere")
            }
            Some(it) if it.address.sockets.is_empty() => gettext("This computer is on no network"),
            Some(_) => gettext("No relay is in use, so it may work only on this network"),
        });
        let news = [
            self.knocking.show(words::knocking(lobby)),
            self.nearby.show(words::nearby(lobby)),
            self.friends.show(words::friends(lobby)),
        ];
        Some(news.concat().join(". ")).filter(|it| !it.is_empty()).inspect(|it| self.announce(it));
    }

    fn show_joining(&self, Joining { invitation, has_knocked, failure }: &Joining) {
        let (title, about) = match failure {
            Some(cause) => (message!("Could Not Join"), cause.clone()),
            None if *has_knocked => {
                (message!("Asking to Join…"), message!("{player} has yet to let you in"))
            }
            None => (
                message!("Connecting…"),
                message!("{player} must have Wuzi open, with the invitation in view"),
            ),
        };
        let name = friend_name(invitation.offer.name.given());
        let (imp, about) = (self.view.imp(), translate(&about.with_message("player", name)));
        if imp.joining.title() != translate(&title) {
            imp.joining.set_title(&translate(&title));
            self.announce(&format!("{} {about}", translate(&title)));
        }
        imp.joining.set_description(Some(&glib::markup_escape_text(&about)));
        imp.spinner.set_visible(failure.is_none());
        let label = if failure.is_some() { gettext("Close") } else { gettext("Cancel") };
        imp.stop_button.set_label(&label);
        set_name(&*imp.stop_button, &label);
    }
}
