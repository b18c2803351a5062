//! A game in play against a friend on another computer. The [`Link`] decides; this tells what came
//! of it.

use std::time::Instant;

use rand::Rng;

use super::{Play, effect_of};
use crate::{
    game::Game,
    online::{Footing, Link, Matter},
    session::{Effect, WithFriend},
};

impl Play {
    pub fn link(&self) -> Option<&Link> {
        self.link.as_ref()
    }

    /// How things stand with the friend, as of the last command.
    pub fn footing(&self) -> Option<&Footing> {
        self.footing.as_ref()
    }

    pub fn can_propose(&self, matter: Matter) -> bool {
        self.link().is_some_and(|link| link.can_propose(&self.game, matter))
    }

    /// What Undo asks of the friend.
    pub fn take_back(&self) -> Option<Matter> {
        self.link().map(|link| Matter::TakeBack(link.own_seat()))
    }

    /// Whether the next step is not one for a friend's computer to take.
    pub(super) fn leads(&self) -> bool {
        self.link().is_none_or(|link| link.leads(&self.game))
    }

    pub(in crate::session) fn wish(&mut self, matter: Matter, agrees: bool) {
        self.with_link(|link, game| link.wish(game, matter, agrees));
    }

    pub(in crate::session) fn with_friend(&mut self, command: WithFriend, now: Instant) {
        let (id, is_muted) = (self.rng.random(), self.preferences.mute_chat);
        match command {
            WithFriend::Rematch => self.wish(Matter::Rematch, true),
            WithFriend::Claim => _ = self.with_link(Link::claim),
            WithFriend::Connected => _ = self.with_link(|link, _| link.greet()),
            WithFriend::Disconnected => _ = self.with_link(|link, _| link.lose()),
            WithFriend::Dropped(reason) => _ = self.with_link(|link, _| link.drop_for(reason)),
            WithFriend::Say(text) => {
                let said = self.with_link(|link, _| link.say(id, &text));
                self.effects.extend(said.map(|()| Effect::Chatted(None)));
            }
            WithFriend::Heard(report, date) => {
                if !self.link().is_some_and(|link| link.is_online() && link.pact().id == report.id)
                {
                    return;
                }
                match self.with_link(|link, game| link.hear(game, &report, (now, date), is_muted)) {
                    Some(Err(reason)) => {
                        self.with_friend(WithFriend::Dropped(reason), now);
                        self.effects.push(Effect::Objected);
                    }
                    heard => {
                        self.paused &= !self.link().is_some_and(Link::has_heard);
                        let lines = heard.into_iter().flatten().flatten();
                        self.effects.extend(lines.map(|line| Effect::Chatted(Some(line))));
                    }
                }
            }
        }
    }

    /// Follows every command.
    pub(super) fn keep_in_touch(&mut self, now: Instant) {
        if self.with_link(|link, game| link.settle(game, now)) == Some(true) {
            self.effects.extend([Effect::Edited, Effect::Changed]);
        }
        let footing = self.link().map(|link| link.footing(&self.game));
        if footing != self.footing {
            self.footing = footing;
            self.effects.push(Effect::Offered);
        }
        let Some(link) = &mut self.link else { return };
        self.effects.extend(link.report(&self.game, now).map(|it| Effect::Tell(Box::new(it))));
        self.effects.extend(link.has_just_agreed_to_rematch().then_some(Effect::RematchAgreed));
    }

    /// Whatever that does to the game has the same effects as if it had been done here.
    pub(super) fn with_link<T>(
        &mut self,
        act: impl FnOnce(&mut Link, &mut Game) -> T,
    ) -> Option<T> {
        let link = self.link.as_mut()?;
        let progress = |link: &Link, game: &Game| (link.place_in(game), game.outcome());
        let ((take_backs, actions), outcome) = progress(link, &self.game);
        let result = act(link, &mut self.game);
        let after = progress(link, &self.game);
        if after.0.0 != take_backs {
            self.effects.push(Effect::TookBack);
        } else if let Some((_, action, _)) = self.game.course().actions().skip(actions).last() {
            self.effects.extend(effect_of(action));
        }
        if after != ((take_backs, actions), outcome) {
            self.advanced();
        }
        Some(result)
    }
}
