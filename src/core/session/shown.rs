//! What a session shows, and which commands it would obey: the answers that span its parts.

use super::{
    Activity, Mode, Play, Session, Study, Terms, Tool, UndoReach, Walk,
    coaching::{Analysing, Aside, Coach, Retry, Review},
};
use crate::{
    coach::{Markup, Remark, hint, short_of_five},
    engine::Answer,
    game::{Game, Labels, NodeId, Proved, STONES_BEFORE_OFFERS, Seat, Step, offer_letter},
    library::Borrowed,
    message,
    message::Message,
    online::Matter,
    rules::{Move, Point, Position, Side, Symmetry},
};

impl Session {
    /// What Sage can think about on a person's time. It leaves the cores to the coach.
    pub fn to_ponder(&self) -> Option<&Position> {
        self.play.to_ponder().filter(|_| !self.coach.is_busy())
    }

    pub fn play(&self) -> &Play {
        &self.play
    }

    pub fn game(&self) -> &Game {
        self.play.game()
    }

    pub fn coach(&self) -> &Coach {
        &self.coach
    }

    pub fn analysing(&self) -> Option<&Analysing> {
        self.coach.analysing()
    }

    pub fn review(&self) -> Option<&Review> {
        if let Activity::Reviewing(review) = &self.activity { Some(review) } else { None }
    }

    /// The colour of the stones that are being set up.
    pub fn setting_up(&self) -> Option<Side> {
        if let Activity::SettingUp(colour) = self.activity { Some(colour) } else { None }
    }

    /// A review is a study too.
    pub fn is_studying(&self) -> bool {
        self.study().is_some()
    }

    pub fn shown_node(&self) -> NodeId {
        self.study().map_or(self.game().head(), |study| study.node(self.game()))
    }

    pub fn shown_position(&self) -> &Position {
        self.study().map_or(self.game().position(), |study| study.position(self.game()))
    }

    pub fn is_looking_away(&self) -> bool {
        self.study().is_some_and(Study::is_looking_away)
    }

    pub fn view(&self) -> Symmetry {
        self.view
    }

    pub fn tool(&self) -> &Tool {
        &self.tool
    }

    /// What the game has for the shown position where it is reached otherwise.
    pub fn borrowed(&self) -> Option<&Borrowed> {
        self.study().map(Study::borrowed)
    }

    /// The game's own moves from the shown position, and then the borrowed.
    pub fn next_moves(&self) -> impl Iterator<Item = Move> {
        let (tree, borrowed) =
            (self.game().tree(), self.borrowed().into_iter().flat_map(|it| &it.moves));
        tree.children(self.shown_node()).map(|next| tree.played(next)).chain(borrowed.copied())
    }

    /// Those of the shown position, over any that are borrowed.
    pub fn labels(&self) -> Labels {
        let (own, borrowed) = (self.game().tree().labels(self.shown_node()), self.borrowed());
        let all = borrowed.map(|it| &it.labels).into_iter().chain(own).flatten();
        all.map(|(&point, text)| (point, text.clone())).collect()
    }

    pub fn proof(&self) -> Option<Proved> {
        self.game().proofs.of(self.shown_position())
    }

    /// The side whose turn it is, in the shown position.
    pub fn shown_turn(&self) -> Option<Side> {
        match self.is_looking_away() || self.game().is_study() {
            true => self.shown_position().to_move(),
            false => self.game().side_to_act(),
        }
    }

    /// The game's next moves would be taken for part of what the coach shows.
    pub fn shows_next_moves(&self) -> bool {
        matches!(self.activity, Activity::Studying(_)) && self.coach.is_idle()
    }

    /// The points that the opening rule keeps the next stone from.
    pub fn barred(&self) -> Vec<Point> {
        let game = self.game();
        let is_ruled = game.step().is_some() && !self.is_exploring();
        if is_ruled { game.course().stage().barred(game.position()) } else { Vec::new() }
    }

    /// The offered fifth moves, while the position that they were offered in is shown.
    pub fn offers(&self) -> Vec<Point> {
        let is_shown = self.shown_position().moves().len() == STONES_BEFORE_OFFERS
            && self.game().is_on_main_line(self.shown_node());
        self.game().course().offers().take_while(|_| is_shown).collect()
    }

    pub fn marks_fouls(&self) -> bool {
        let is_at_stake = self.game().outcome().is_none() && !self.game().is_study();
        !(self.play.preferences.hide_fouls && is_at_stake)
    }

    pub fn hinted_point(&self) -> Option<Point> {
        match self.play.hint().filter(|_| !self.is_looking_away())? {
            Answer::Move(played) => played.point(),
            Answer::Choice(choice) => choice.offered(),
            Answer::Draw { .. } => None,
        }
    }

    /// A hinted point, and what a stone there does.
    pub fn hint(&self) -> Option<Remark> {
        let Some(point) = self.hinted_move() else {
            let is_pick = self.game().step() == Some(Step::Pick);
            let words = |point| match self.game().course().offers().position(|it| it == point) {
                Some(index) if is_pick => {
                    message!(
                        "Hint: pick {letter} on {point}",
                        letter = offer_letter(index),
                        point = point
                    )
                }
                _ => message!("Hint: try {point}", point = point),
            };
            return self.hinted_point().map(|at| Remark::new(words(at), Markup::of_target(at)));
        };
        Some(hint(self.game().position(), point, self.coach.finds_hint_lost()))
    }

    /// A stone that the opponent may take over, or that is picked for them, is not meant to win.
    pub(super) fn hinted_move(&self) -> Option<Point> {
        let is_own = self.game().course().has_settled_colours()
            && !matches!(self.game().step(), Some(Step::Offer { .. } | Step::Pick));
        self.hinted_point().filter(|_| is_own)
    }

    /// What the coach draws on the shown position.
    pub fn markup(&self) -> Markup {
        let (position, review) = (self.shown_position(), self.review());
        let mut markup = match review {
            Some(review) => review.markup(self.game()),
            None => self.coach.markup(position),
        };
        let remark = self.hint().or_else(|| short_of_five(position).filter(|_| review.is_none()));
        markup = remark.into_iter().fold(markup, |all, remark| all.and(remark.markup));
        // Ghosts change what is a threat, and a retry is to be found unaided.
        let is_retrying = review.is_some_and(Review::is_retrying);
        if self.play.coaching().show_threats && markup.ghosts.is_empty() && !is_retrying {
            markup = markup.and(Markup::of_threats(position));
        }
        markup.names_points =
            self.analysing().is_some() || review.is_some() || self.game().is_study();
        markup
    }

    /// The colour of the stone that a click would place.
    pub fn placing_side(&self) -> Option<Side> {
        let to_move = match self.is_exploring() {
            _ if self.tool != Tool::Stone => None,
            true if !self.play.permits().help => None,
            true => self.shown_position().to_move(),
            false => self.play.person_to_move().and(self.game().to_move()),
        };
        self.setting_up().or(to_move)
    }

    /// Whether picking this point would place a stone.
    pub fn accepts(&self, point: Point) -> bool {
        self.placing_side().is_some() && self.objection(point).is_none()
    }

    /// Against the computer the person may resign at any time; between two people, whoever has to
    /// act.
    pub fn resigning_seat(&self) -> Option<Seat> {
        let is_on =
            self.setting_up().is_none() && self.game().has_begun() && !self.game().is_study();
        let is_resigning = self.play.footing().is_some_and(|it| it.is_resigning);
        let to_act = self.game().seat_to_act().filter(|_| is_on && !is_resigning)?;
        match self.play.mode() {
            Mode::TwoPlayers => Some(to_act),
            Mode::OnePlayer { person } => Some(self.game().seats.seat(person)),
            Mode::Watch => None,
        }
    }

    pub fn can_hint(&self) -> bool {
        self.awaits_person() && self.play.permits().help && self.play.has_own_coach() != Some(false)
    }

    fn awaits_person(&self) -> bool {
        let is_at_play = !self.is_looking_away() && self.setting_up().is_none();
        is_at_play && self.play.person_to_move().is_some() && self.play.awaited().is_none()
    }

    /// A person may offer one draw on each of their turns, once the colours are settled. A friend
    /// can be asked on their turn too.
    pub fn can_offer_draw(&self) -> bool {
        if self.play.link().is_some() {
            return self.play.can_propose(Matter::Draw);
        }
        self.awaits_person()
            && self.play.draw_offer().is_none()
            && self.game().has_begun()
            && self.game().course().has_settled_colours()
    }

    pub fn can_chat(&self) -> bool {
        self.play.link().is_some_and(|link| link.is_online() || self.game().outcome().is_none())
    }

    pub fn can_rematch(&self) -> bool {
        match self.play.link() {
            Some(_) => self.play.can_propose(Matter::Rematch),
            None => Terms::rematch(self.game()).is_some(),
        }
    }

    /// The seat of a person who may pass now.
    pub fn passing_seat(&self) -> Option<Seat> {
        self.game().seat_to_act().filter(|_| self.awaits_person() && self.game().may_pass())
    }

    pub fn can_undo(&self) -> bool {
        if let Some(aside) = self.aside() {
            return matches!(aside, Aside::Retry(retry) if !matches!(retry, Retry::Awaited));
        }
        let can_take_back = match self.play.take_back() {
            Some(take_back) => self.play.can_propose(take_back),
            None => self.is_in_view() && self.game().can_undo() && !self.game().is_study(),
        };
        self.can_undo_edit() || can_take_back
    }

    /// Whether Undo would take back an edit, rather than a move of the game.
    pub fn can_undo_edit(&self) -> bool {
        self.is_in_view() && self.study().is_some_and(|study| study.history.can_undo())
    }

    /// Whether the latest edit is a promotion or a deletion.
    pub fn can_restore(&self) -> bool {
        self.is_in_view() && self.study().is_some_and(|study| study.history.can_restore())
    }

    pub fn can_redo(&self) -> bool {
        self.aside().is_none() && (self.can_redo_edit() || self.play.can_redo())
    }

    /// A proof or a retry, in which Undo and Redo leave the game alone.
    fn aside(&self) -> Option<&Aside> {
        self.review()?.aside()
    }

    pub(super) fn can_redo_edit(&self) -> bool {
        self.is_in_view() && self.study().is_some_and(|study| study.history.can_redo())
    }

    pub fn can_use(&self, tool: &Tool) -> bool {
        match tool {
            Tool::Stone => true,
            Tool::Label(_) => self.can_analyse() && self.review().is_none(),
            Tool::Exclude | Tool::Include => {
                self.analysing().is_some_and(|it| it.query.can_exclude())
            }
        }
    }

    /// A game that is played here has the details that it was played with.
    pub fn can_describe(&self) -> bool {
        self.can_analyse() && (self.game().is_study() || self.game().rule_is_guessed)
    }

    pub fn can_walk(&self, walk: Walk) -> bool {
        let shown = self.shown_node();
        if walk == Walk::Head
            && self.game().is_study()
            && self.review().is_none_or(|it| it.aside().is_none())
        {
            // There is no game to go back to.
            return false;
        }
        let is_lent = self.study().is_some_and(|study| study.borrowed_step(walk).is_some());
        self.is_in_view()
            && (is_lent || walk.destination(self.game(), shown).is_some_and(|to| to != shown))
    }

    pub fn can_promote(&self) -> bool {
        self.is_in_view() && self.may_rewrite() && !self.game().is_on_main_line(self.shown_node())
    }

    pub fn can_delete(&self) -> bool {
        let is_free = self.may_rewrite() || !self.game().is_on_main_line(self.shown_node());
        self.is_in_view() && is_free && self.shown_node() != NodeId::ROOT
    }

    pub fn can_play_from_here(&self) -> bool {
        self.may_be_helped() && self.shown_position().to_move().is_some()
    }

    /// Whether the shown position may be taken to the engine, here or in another game.
    pub fn may_be_helped(&self) -> bool {
        self.is_in_view() && self.play.permits().help
    }

    pub fn can_list_moves(&self) -> bool {
        self.is_in_view() && self.setting_up().is_none()
    }

    pub fn can_analyse(&self) -> bool {
        self.can_list_moves() && self.may_be_helped()
    }

    /// What others played would be help in a game that goes on.
    pub fn can_explore(&self) -> bool {
        self.can_analyse() && (self.game().is_study() || self.game().outcome().is_some())
    }

    pub fn can_review(&self) -> bool {
        let has_moves = !self.game().position().moves().is_empty();
        self.can_analyse() && has_moves && self.play.awaited().is_none()
    }

    /// Whether the coach is telling the players more than the board does.
    pub fn is_coached(&self) -> bool {
        self.play.coaching().show_threats || self.review().is_some() || self.coach.is_telling()
    }

    /// The position that an analysis should be at, with the points that it must leave out.
    pub(super) fn analysis_subject(&self) -> Option<(Position, Vec<Point>)> {
        self.can_analyse().then(|| (self.shown_position().clone(), self.barred()))
    }

    /// Whether a stone would go into a variation, rather than into the game.
    pub(super) fn is_exploring(&self) -> bool {
        let is_over = self.game().outcome().is_some() || self.game().is_study();
        self.is_in_view() && (self.is_looking_away() || self.is_studying() && is_over)
    }

    /// Why a person may not put a stone on this point of the shown position.
    pub(super) fn objection(&self, point: Point) -> Option<Message> {
        let (game, position) = (self.game(), self.shown_position());
        if self.is_exploring() || self.setting_up().is_some() {
            return position.board().check_free(point).err().map(Message::from);
        }
        let foul = position.foul_at(point).filter(|_| !self.play.preferences.strict_fouls);
        let refusal = game
            .check(game.seat_to_act(), game.step().unwrap_or(Step::Move).action_at(point))
            .err();
        refusal.or(foul.map(|foul| foul.explanation(point)))
    }

    fn may_rewrite(&self) -> bool {
        self.play.permits().undo != UndoReach::ByConsent
    }

    fn is_in_view(&self) -> bool {
        !self.play.is_board_hidden()
    }

    fn study(&self) -> Option<&Study> {
        match &self.activity {
            Activity::Studying(study) => Some(study),
            Activity::Reviewing(review) => Some(&review.study),
            Activity::Playing | Activity::SettingUp(_) => None,
        }
    }
}
