//! The X server, spoken to directly: its windows, and input far quicker than xdotool gives.

use std::{
    thread,
    time::{Duration, Instant},
};

use x11rb::{
    CURRENT_TIME, NONE,
    connection::Connection,
    protocol::{
        Event,
        xproto::{self, AtomEnum, ClientMessageEvent, ConnectionExt as _, EventMask, MapState},
        xtest::ConnectionExt as _,
    },
    rust_connection::RustConnection,
};

use crate::desktop::{Desktop, PATIENCE};

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        WM_DELETE_WINDOW,
        WM_PROTOCOLS,
        _NET_ACTIVE_WINDOW,
        _NET_CLIENT_LIST,
        _NET_MOVERESIZE_WINDOW,
        _NET_WM_NAME,
        _NET_WM_PING,
    }
}

#[derive(Clone, Debug)]
pub struct Window {
    id: xproto::Window,
    pub title: String,
    pub area: Area,
}

/// In the coordinates of the screen.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn contains(self, (x, y): (i32, i32)) -> bool {
        (0..self.width).contains(&(x - self.left)) && (0..self.height).contains(&(y - self.top))
    }
}

/// A window may close at any moment, so a request about one that has gone does nothing.
pub struct Display {
    server: RustConnection,
    root: xproto::Window,
    atoms: Atoms,
    keyboard: xproto::GetKeyboardMappingReply,
}

impl Display {
    pub fn of(desktop: &Desktop) -> Self {
        let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
        let setup = server.setup();
        let root = setup.roots[screen].root;
        let atoms = Atoms::new(&server).unwrap().reply().unwrap();
        let keys = setup.max_keycode - setup.min_keycode + 1;
        let keyboard =
            server.get_keyboard_mapping(setup.min_keycode, keys).unwrap().reply().unwrap();
        // The answer to a ping goes to the root window.
        let listen =
            xproto::ChangeWindowAttributesAux::new().event_mask(EventMask::SUBSTRUCTURE_NOTIFY);
        server.change_window_attributes(root, &listen).unwrap();
        Self { server, root, atoms, keyboard }
    }

    /// The windows and dialogs, oldest first.
    pub fn windows(&self) -> Vec<Window> {
        let ids = self.root_windows(self.atoms._NET_CLIENT_LIST);
        ids.into_iter().filter_map(|id| self.describe(id)).collect()
    }

    /// The topmost menu, drop-down or tooltip.
    pub fn popup(&self) -> Option<Window> {
        let is_popup = |&id: &xproto::Window| {
            let attributes = self.server.get_window_attributes(id).unwrap().reply();
            attributes.is_ok_and(|it| it.override_redirect && it.map_state == MapState::VIEWABLE)
        };
        let ids = self.server.query_tree(self.root).unwrap().reply().unwrap().children;
        let popups = ids.into_iter().rev().filter(is_popup).filter_map(|id| self.describe(id));
        // Openbox and GTK each keep a window of one pixel out of sight.
        popups.into_iter().find(|popup| popup.area.width > 1)
    }

    pub fn is_active(&self, window: &Window) -> bool {
        self.root_windows(self.atoms._NET_ACTIVE_WINDOW) == [window.id]
    }

    pub fn activate(&self, window: &Window) {
        const FROM_A_PAGER: u32 = 2;
        self.ask_manager(window, self.atoms._NET_ACTIVE_WINDOW, [FROM_A_PAGER, 0, 0, 0, 0]);
    }

    pub fn resize(&self, window: &Window, width: u32, height: u32) {
        const SIZE_ONLY: u32 = 0b11 << 10;
        let request = [SIZE_ONLY, 0, 0, width, height];
        self.ask_manager(window, self.atoms._NET_MOVERESIZE_WINDOW, request);
    }

    /// Asks as the window manager's close button would.
    pub fn close(&self, window: &Window) {
        self.tell(window, self.atoms.WM_DELETE_WINDOW);
    }

    /// Waits until the program has taken all input so far. Fails the test if it hangs, or if this
    /// window has gone.
    pub fn await_answer(&self, window: &Window) {
        self.tell(window, self.atoms._NET_WM_PING);
        let asked = Instant::now();
        loop {
            match self.server.poll_for_event().unwrap() {
                Some(Event::ClientMessage(message))
                    if message.data.as_data32()[0] == self.atoms._NET_WM_PING =>
                {
                    return;
                }
                Some(_) => {}
                None => {
                    assert!(asked.elapsed() < PATIENCE, "the program does not answer");
                    thread::sleep(Duration::from_millis(2));
                }
            }
        }
    }

    pub fn move_pointer(&self, (x, y): (i32, i32)) {
        let (x, y) = (x as i16, y as i16);
        let motion = xproto::MOTION_NOTIFY_EVENT;
        self.server.xtest_fake_input(motion, 0, CURRENT_TIME, self.root, x, y, 0).unwrap();
        self.server.flush().unwrap();
    }

    pub fn set_button(&self, button: u8, is_down: bool) {
        let kind = if is_down { xproto::BUTTON_PRESS_EVENT } else { xproto::BUTTON_RELEASE_EVENT };
        self.fake(kind, button);
    }

    /// Presses the keys with these keysyms in order, and lets them go in reverse.
    pub fn press_keys(&self, keysyms: &[u32]) {
        const SHIFT: u32 = 0xffe1;
        let mut codes = Vec::new();
        for &keysym in keysyms {
            let (code, is_shifted) = self.key_of(keysym);
            codes.extend(is_shifted.then(|| self.key_of(SHIFT).0).into_iter().chain([code]));
        }
        codes.iter().for_each(|&code| self.fake(xproto::KEY_PRESS_EVENT, code));
        codes.iter().rev().for_each(|&code| self.fake(xproto::KEY_RELEASE_EVENT, code));
    }

    /// Its code, and whether it needs Shift.
    fn key_of(&self, keysym: u32) -> (u8, bool) {
        let keys = self.keyboard.keysyms.chunks(self.keyboard.keysyms_per_keycode.into());
        let mut keys = keys.zip(self.server.setup().min_keycode..=u8::MAX);
        let found = keys.find(|(levels, _)| levels[..2].contains(&keysym));
        let (levels, code) = found.unwrap_or_else(|| panic!("no key has the keysym {keysym:#x}"));
        (code, levels[0] != keysym)
    }

    fn fake(&self, kind: u8, detail: u8) {
        self.server.xtest_fake_input(kind, detail, CURRENT_TIME, NONE, 0, 0, 0).unwrap();
        self.server.flush().unwrap();
    }

    fn tell(&self, window: &Window, protocol: xproto::Atom) {
        let data = [protocol, CURRENT_TIME, window.id, 0, 0];
        let message = ClientMessageEvent::new(32, window.id, self.atoms.WM_PROTOCOLS, data);
        self.server.send_event(false, window.id, EventMask::NO_EVENT, message).unwrap();
        self.server.flush().unwrap();
    }

    fn ask_manager(&self, window: &Window, request: xproto::Atom, data: [u32; 5]) {
        let message = ClientMessageEvent::new(32, window.id, request, data);
        self.server
            .send_event(false, self.root, EventMask::SUBSTRUCTURE_REDIRECT, message)
            .unwrap();
        self.server.flush().unwrap();
    }

    fn root_windows(&self, name: xproto::Atom) -> Vec<xproto::Window> {
        self.property(self.root, name).unwrap().value32().into_iter().flatten().collect()
    }

    fn property(&self, id: xproto::Window, name: xproto::Atom) -> Option<xproto::GetPropertyReply> {
        self.server.get_property(false, id, name, AtomEnum::ANY, 0, 1024).unwrap().reply().ok()
    }

    fn describe(&self, id: xproto::Window) -> Option<Window> {
        let title = self.property(id, self.atoms._NET_WM_NAME)?.value;
        let size = self.server.get_geometry(id).unwrap().reply().ok()?;
        let origin =
            self.server.translate_coordinates(id, self.root, 0, 0).unwrap().reply().ok()?;
        let area = Area {
            left: origin.dst_x.into(),
            top: origin.dst_y.into(),
            width: size.width.into(),
            height: size.height.into(),
        };
        Some(Window { id, title: String::from_utf8_lossy(&title).into_owned(), area })
    }
}
