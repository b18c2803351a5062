//! What a screen reader sees and can do, over AT-SPI.

use gio::{Cancellable, DBusCallFlags, DBusConnection, prelude::*};
use glib::{
    Variant,
    variant::{FromVariant, ObjectPath},
};

use crate::desktop::connect;

const FOCUSED: u32 = 12;
const SENSITIVE: u32 = 24;
const SMALLEST_BOARD: usize = 25;

#[derive(Clone, Copy)]
pub enum Role {
    CheckBox = 7,
    ListItem = 32,
    Button = 43,
    Table = 55,
    TableCell = 56,
    ToggleButton = 62,
    Switch = 130,
}

#[derive(Clone)]
pub struct Accessible {
    bus: DBusConnection,
    owner: String,
    path: String,
}

impl Accessible {
    /// The object whose children are the desktop's applications.
    pub fn desktop(session_bus: &str) -> Self {
        let launcher = Self {
            bus: connect(session_bus),
            owner: "org.a11y.Bus".into(),
            path: "/org/a11y/bus".into(),
        };
        let address: String = launcher.call("org.a11y.Bus", "GetAddress", None).unwrap();
        Self {
            bus: connect(&address),
            owner: "org.a11y.atspi.Registry".into(),
            path: "/org/a11y/atspi/accessible/root".into(),
        }
    }

    pub fn name(&self) -> String {
        self.property("org.a11y.atspi.Accessible", "Name").unwrap_or_default()
    }

    pub fn description(&self) -> String {
        self.property("org.a11y.atspi.Accessible", "Description").unwrap_or_default()
    }

    /// What a field holds.
    pub fn text(&self) -> Option<String> {
        // GTK 4.8 does not take -1 for the end.
        let length: i32 = self.property("org.a11y.atspi.Text", "CharacterCount")?;
        self.call("org.a11y.atspi.Text", "GetText", Some((0, length).to_variant()))
    }

    pub fn has_role(&self, role: Role) -> bool {
        self.call("org.a11y.atspi.Accessible", "GetRole", None) == Some(role as u32)
    }

    pub fn children(&self) -> Vec<Self> {
        let children: Vec<(String, ObjectPath)> =
            self.call("org.a11y.atspi.Accessible", "GetChildren", None).unwrap_or_default();
        children
            .into_iter()
            .map(|(owner, path)| Self { bus: self.bus.clone(), owner, path: path.into() })
            .collect()
    }

    /// Searches the newest window first, and leaves out the points of a board.
    pub fn find(&self, wanted: &impl Fn(&Self) -> bool) -> Option<Self> {
        if wanted(self) {
            return Some(self.clone());
        }
        let mut children = self.children();
        if self.path.ends_with("/root") {
            children.reverse();
        } else if children.len() >= SMALLEST_BOARD && self.has_role(Role::Table) {
            return None;
        }
        children.iter().find_map(|child| child.find(wanted))
    }

    /// Whether it is a button of any kind that has this name and can be pressed.
    pub fn is_button_named(&self, name: &str) -> bool {
        let roles = [Role::Button, Role::ToggleButton, Role::CheckBox, Role::Switch];
        // GTK 4.8 names a button that may have a mnemonic twice over: “_Close Close”.
        let own = self.name().replace('_', "");
        (own == name || own == format!("{name} {name}"))
            && roles.into_iter().any(|role| self.has_role(role))
            && self.is_sensitive()
    }

    pub fn is_focused(&self) -> bool {
        self.has_state(FOCUSED)
    }

    pub fn is_sensitive(&self) -> bool {
        self.has_state(SENSITIVE)
    }

    pub fn is_laid_out(&self) -> bool {
        self.extents().2 > 0
    }

    pub fn activate(&self) {
        assert!(self.try_activate());
    }

    pub fn try_activate(&self) -> bool {
        self.call("org.a11y.atspi.Action", "DoAction", Some((0,).to_variant())) == Some(true)
    }

    /// Left, top, width and height, within the window.
    pub fn extents(&self) -> (i32, i32, i32, i32) {
        self.call("org.a11y.atspi.Component", "GetExtents", Some((1u32,).to_variant()))
            .unwrap_or_default()
    }

    /// The same, from the corner of the X window that shows this one.
    pub fn extents_in(&self, window: &Self) -> (i32, i32, i32, i32) {
        // The window's frame, which GTK draws itself when there is no compositor.
        const FRAME: i32 = 5;
        // Versions of GTK count from different origins, which the window's own extents reveal.
        let ((left, top, width, height), (x, y, ..)) = (self.extents(), window.extents());
        (FRAME + left - x, FRAME + top - y, width, height)
    }

    fn has_state(&self, state: u32) -> bool {
        let words: Option<Vec<u32>> = self.call("org.a11y.atspi.Accessible", "GetState", None);
        words.is_some_and(|words| words[0] >> state & 1 == 1)
    }

    fn property<T: FromVariant>(&self, interface: &str, name: &str) -> Option<T> {
        let arguments = (interface, name).to_variant();
        let value: Option<Variant> =
            self.call("org.freedesktop.DBus.Properties", "Get", Some(arguments));
        value?.get()
    }

    /// `None` if the object has gone, as it may at any moment.
    fn call<T: FromVariant>(
        &self,
        interface: &str,
        method: &str,
        arguments: Option<Variant>,
    ) -> Option<T> {
        let (owner, flags) = (Some(self.owner.as_str()), DBusCallFlags::NONE);
        let reply = self.bus.call_sync(
            owner,
            &self.path,
            interface,
            method,
            arguments.as_ref(),
            None,
            flags,
            -1,
            Cancellable::NONE,
        );
        reply.ok()?.child_value(0).get()
    }
}
