//! A live analysis: how the player has steered it, and what it has found.

use std::{path::PathBuf, time::Duration};

use crate::{
    coach::{
        Markup,
        analysis::{Findings, Inquiry, Query},
    },
    game::Proved,
    rules::{Point, Position, Side, Status},
};

/// A longer line is guesswork, and would bury the position.
const MOST_GHOSTS: usize = 10;
/// Until then the best move changes too often to be read out.
const TIME_TO_SETTLE: Duration = Duration::from_secs(1);

#[derive(Clone, Debug)]
pub enum Steer {
    Query(Query),
    Prefer(Analyser),
    /// Lets it search every move again.
    ForgetPicks,
}

/// The preferences, which hold from one analysis to the next.
#[derive(Clone, Debug)]
pub struct Analyser {
    pub lines: usize,
    pub engine: Option<PathBuf>,
}

impl Default for Analyser {
    fn default() -> Self {
        Self { lines: 3, engine: None }
    }
}

#[derive(Default)]
pub struct Analysing {
    pub query: Query,
    /// What was last asked. There is none while the board is hidden.
    inquiry: Option<Inquiry>,
    pub findings: Findings,
    pub pointed_at: Option<Point>,
    /// The moves to leave out or, if `keeps_picked`, the only ones to search.
    picked: Vec<Point>,
    keeps_picked: bool,
}

impl Analysing {
    /// Once the search has an answer, or if the game is over.
    pub fn black_chance(&self) -> Option<f64> {
        let best = || self.findings.lines.first()?.chance;
        match self.inquiry.as_ref()?.position.status() {
            Status::ToMove(Side::Black) => best(),
            Status::ToMove(Side::White) => Some(1.0 - best()?),
            Status::Five { winner } => Some(f64::from(winner == Side::Black)),
            Status::BlackFouled { .. } => Some(0.0),
            Status::Full => Some(0.5),
        }
    }

    /// Whether its best line is the best that the position has, and so tells the position's chances.
    pub fn judges_position(&self) -> bool {
        matches!(self.query, Query::Best | Query::Defences) && !self.has_picks()
    }

    pub fn has_picks(&self) -> bool {
        !self.picked.is_empty()
    }

    /// How many lines were asked for.
    pub fn line_count(&self) -> usize {
        let asked = self.inquiry.as_ref().map_or(0, |inquiry| inquiry.lines);
        if self.query.can_exclude() { asked } else { 1 }
    }

    pub(in crate::session) fn proof(&self) -> Option<(Position, Proved)> {
        let inquiry = self.inquiry.as_ref()?;
        inquiry.proof(&self.findings).map(|proved| (inquiry.position.clone(), proved))
    }

    /// Returns whether they are news: the first that have had time to settle, or the first proof.
    pub(super) fn take(&mut self, findings: Findings) -> bool {
        let stage = |it: &Findings| {
            let best = it.lines.first()?;
            let is_proved = best.win_in.is_some();
            (is_proved || it.elapsed >= TIME_TO_SETTLE).then_some(is_proved)
        };
        let is_news = stage(&findings) > stage(&self.findings);
        self.findings = findings;
        is_news
    }

    pub(super) fn forget_picks(&mut self) {
        self.picked.clear();
    }

    /// A second pick of a point takes the first back, and one of the other kind starts afresh.
    pub(super) fn pick(&mut self, point: Point, keeps_it: bool) {
        if std::mem::replace(&mut self.keeps_picked, keeps_it) != keeps_it {
            self.picked.clear();
        }
        if self.picked.contains(&point) {
            self.picked.retain(|&other| other != point);
        } else if self.inquiry.as_ref().is_some_and(|it| it.position.board().is_free(point)) {
            self.picked.push(point);
        }
    }

    /// `subject` is where it should be, with the points that an opening rule bars. Returns whether
    /// that makes another inquiry.
    pub(super) fn follow(
        &mut self,
        subject: Option<(Position, Vec<Point>)>,
        analyser: &Analyser,
    ) -> bool {
        let has_moved =
            self.inquiry.as_ref().map(|it| &it.position) != subject.as_ref().map(|it| &it.0);
        if has_moved || !self.query.can_exclude() {
            self.picked.clear();
        }
        let inquiry = subject.map(|(position, barred)| {
            let is_left_out = |point: &Point| {
                barred.contains(point)
                    || self.has_picks() && self.picked.contains(point) != self.keeps_picked
            };
            let excluded = position.board().free_points().filter(is_left_out).collect();
            Inquiry {
                position,
                query: self.query,
                lines: analyser.lines,
                excluded,
                analyser: analyser.engine.clone(),
            }
        });
        let is_new = self.inquiry != inquiry;
        if is_new {
            (self.inquiry, self.findings, self.pointed_at) = (inquiry, Findings::default(), None);
        }
        is_new
    }

    /// There is nothing to search once the game is over.
    pub(super) fn open_inquiry(&self) -> Option<Inquiry> {
        self.inquiry.clone().filter(|inquiry| inquiry.position.to_move().is_some())
    }

    pub(super) fn markup(&self, position: &Position) -> Markup {
        let lines = &self.findings.lines;
        let mut markup = match lines.iter().find(|line| Some(line.first()) == self.pointed_at) {
            Some(line) if line.win_in.is_some() => return Markup::of_line(position, &line.points),
            Some(line) => {
                return Markup::of_line(
                    position,
                    &line.points[..line.points.len().min(MOST_GHOSTS)],
                );
            }
            None if self.query == Query::Defences => Markup {
                losing: lines
                    .iter()
                    .filter_map(|line| Some((line.first(), line.lost_in()?)))
                    .collect(),
                holding: lines
                    .iter()
                    .filter(|it| it.lost_in().is_none())
                    .map(|it| it.first())
                    .collect(),
                ..Markup::default()
            },
            None => {
                let candidates = lines.iter().map(|line| (line.first(), line.worth())).collect();
                Markup { candidates, ..Markup::default() }
            }
        };
        *(if self.keeps_picked { &mut markup.included } else { &mut markup.excluded }) =
            self.picked.clone();
        markup
    }
}
