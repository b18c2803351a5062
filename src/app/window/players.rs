//! The players' place in the window: their list, and the results that go into their records.

use adw::{prelude::*, subclass::prelude::*};
use gettextrs::gettext;
use glib::clone;
use wuzi_core::{game::Game, message, players::RatingChange, rules::Side, session::Command};

use super::Window;
use crate::app::{
    pages::players::PlayersWindow,
    platform::language::translate,
    widgets::names::{player_name, signed},
};

impl Window {
    pub(super) fn show_players(&self) {
        let parent = self.foremost();
        let on_games = clone!(
            #[weak(rename_to = window)]
            self,
            move |id: &str| window.show_games_of(Some(id))
        );
        let players =
            PlayersWindow::open(&parent, self.settings(), self.parts().profiles.clone(), on_games);
        players.connect_unmap(clone!(
            #[weak(rename_to = window)]
            self,
            move |_| {
                window.update_names();
                let roster = window.parts().profiles.roster().clone();
                window.imp().start_dialog.upgrade().inspect(|dialog| dialog.show_players(&roster));
            }
        ));
        self.present_over_game(&players);
    }

    pub(super) fn update_names(&self) {
        let roster = Box::new(self.parts().profiles.roster().clone());
        self.apply(Command::Rename(roster));
    }

    /// Enters a finished game in the records, and says what it did to the ratings of profiles.
    pub(super) fn count(&self, game: &Game) {
        let profiles = &self.parts().profiles;
        if profiles.roster().is_unmoved_by(game) {
            return;
        }
        let changes = match profiles.change(|roster| Ok(roster.enter(game))) {
            Ok(changes) => changes,
            Err(cause) => {
                return self.toast(
                    &message!("The result is not being recorded: {cause}")
                        .with_message("cause", cause),
                );
            }
        };
        let has_profile = |side| game.seats.player(side).profile.is_some();
        let describe = |RatingChange { side, before, after }: RatingChange| {
            let change = signed((after.points() - before.points()).into());
            let news = message!(
                "{player}: rating {rating} ({change})",
                rating = after.points(),
                change = change
            );
            translate(&news.with_message("player", player_name(game, side)))
        };
        let news: Vec<_> =
            changes.into_iter().filter(|it| has_profile(it.side)).map(describe).collect();
        self.imp().rating_news.replace(match news.is_empty() {
            true => Side::BOTH.into_iter().any(has_profile).then(|| gettext("Unrated game")),
            false => Some(news.join(" · ")),
        });
        self.refresh();
    }
}
