//! Puzzles and lessons, in a window of their own above the game.

use adw::prelude::*;
use glib::clone;

use super::Window;
use crate::app::trainer;

impl Window {
    pub(super) fn train(&self, kind: trainer::Kind) {
        let (club, id) = (&self.parts().club, self.settings().string("player"));
        let (profile, progress) = (club.roster().profile(&id).cloned(), club.progress_file(&id));
        let trainer =
            trainer::open(self.upcast_ref(), self.settings(), kind, profile.as_ref(), progress);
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
