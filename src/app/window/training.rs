//! Puzzles and lessons, in a window of their own above the game.

use adw::prelude::*;
use glib::clone;

use super::Window;
use crate::app::pages::practice;

impl Window {
    pub(super) fn train(&self, kind: practice::Kind) {
        let (profiles, id) = (&self.parts().profiles, self.settings().string("player"));
        let (profile, progress) =
            (profiles.roster().profile(&id).cloned(), profiles.progress_file(&id));
        let trainer =
            practice::open(self.upcast_ref(), self.settings(), kind, profile.as_ref(), progress);
        trainer.connect_close_request(clone!(
            #[weak(rename_to = window)]
            self,
            #[upgrade_or]
            glib::Propagation::Proceed,
            move |_| {
                glib::idle_add_local_once(move || window.ask_for_mode_unless_playing());
                glib::Propagation::Proceed
            }
        ));
        self.present_over_game(&trainer);
    }
}
