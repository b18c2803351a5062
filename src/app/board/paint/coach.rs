//! The coach's markup: threats, lines of ghost stones, candidate moves and verdicts.

use std::f64::consts::PI;

use wuzi_core::{
    coach::{
        Markup,
        analysis::Worth,
        threats::{Threat, ThreatKind},
    },
    game::Verdict,
    rules::{Point, Side},
};

use super::{Painted, Scene, circle, marks::Marks, stone, tags::Tags, theme::Colour};

/// As shares of a stone's radius.
const CANDIDATE_FONT: f64 = 0.8;
const LOSING_FONT: f64 = 0.72;

/// White text can be read on each.
pub fn verdict_colour(verdict: Verdict) -> Colour {
    Colour(match verdict {
        Verdict::Best | Verdict::Good => 0x1b7f4b,
        Verdict::Inaccuracy => 0x8f6a00,
        Verdict::Mistake => 0xc64600,
        Verdict::Blunder => 0xc01c28,
    })
}

impl Marks<'_> {
    /// The font must have been selected.
    pub fn markup(&self, markup: &Markup, scene: &Scene, font_family: &str) -> Painted {
        let radius = self.geometry.stone_radius();
        for &(point, side) in &markup.ghosts {
            let centre = self.geometry.centre(point);
            stone::paint_faded(self.cr, centre, radius * 0.88, side, self.theme, 0.7)?;
        }
        let numbered = (1..).zip(&markup.ghosts).filter(|_| markup.ghosts.len() > 1);
        self.numbers(numbered.map(|(number, &(point, side))| (number, point, side)))?;
        markup.rows.iter().try_for_each(|&ends| self.sketch(ends))?;
        markup.threats.iter().rev().try_for_each(|threat| self.outline(threat))?;
        markup.ruled_out.map_or(Ok(()), |point| self.forbidden(point))?;
        for &(point, side, _) in markup.winning_points.iter().rev() {
            self.diamond(point, side)?;
        }
        markup.targets.iter().try_for_each(|&point| self.hint(point))?;
        for (rank, &(point, worth)) in markup.candidates.iter().enumerate() {
            self.candidate(point, worth, rank == 0)?;
        }
        markup.losing.iter().try_for_each(|&(point, moves)| self.losing(point, moves))?;
        markup
            .holding
            .iter()
            .try_for_each(|&point| self.holding(point, markup.losing.is_empty()))?;
        markup.excluded.iter().try_for_each(|&point| self.excluded(point))?;
        markup.included.iter().try_for_each(|&point| self.included(point))?;
        self.name_threats(markup, scene, font_family)?;
        markup.verdict.map_or(Ok(()), |(point, verdict)| self.badge(point, verdict, font_family))
    }

    fn outline(&self, threat: &Threat) -> Painted {
        self.trace(threat.ends());
        // A pale edge sets it off from dark stones, and from the lines of the board.
        Colour::WHITE.set(self.cr, 0.7);
        self.stroke(0.26)?;
        self.trace(threat.ends());
        let is_three = threat.kind == ThreatKind::OpenThree;
        if is_three { self.theme.accent } else { self.theme.warning }.set(self.cr, 1.0);
        self.stroke(0.12)
    }

    fn sketch(&self, ends: [Point; 2]) -> Painted {
        self.trace(ends);
        self.theme.accent.set(self.cr, 1.0);
        self.cr.set_dash(&[self.geometry.pitch * 0.16], 0.0);
        let stroked = self.stroke(0.09);
        self.cr.set_dash(&[], 0.0);
        stroked
    }

    /// Makes a path around a row of points.
    fn trace(&self, ends: [Point; 2]) {
        let [from, to] = ends.map(|end| self.geometry.centre(end));
        let (angle, reach) = ((to.1 - from.1).atan2(to.0 - from.0), self.geometry.pitch * 0.53);
        self.cr.new_sub_path();
        self.cr.arc(to.0, to.1, reach, angle - PI / 2.0, angle + PI / 2.0);
        self.cr.arc(from.0, from.1, reach, angle + PI / 2.0, angle + PI * 1.5);
        self.cr.close_path();
    }

    fn diamond(&self, point: Point, side: Side) -> Painted {
        let ((x, y), reach) = (self.geometry.centre(point), self.geometry.stone_radius() * 0.55);
        for (across, down) in [(0.0, -reach), (reach, 0.0), (0.0, reach), (-reach, 0.0)] {
            self.cr.line_to(x + across, y + down);
        }
        self.cr.close_path();
        stone::ink(side.other()).set(self.cr, 1.0);
        self.cr.fill_preserve()?;
        self.theme.warning.set(self.cr, 1.0);
        self.stroke(0.12)
    }

    /// A low tag, which no stone looks like. The best is filled.
    fn candidate(&self, point: Point, worth: Option<Worth>, is_best: bool) -> Painted {
        let ((x, y), radius) = (self.geometry.centre(point), self.geometry.stone_radius());
        let (slab, accent) = (self.theme.slab, self.theme.accent);
        let (ground, ink) = if is_best { (accent, slab) } else { (slab, accent) };
        let is_cramped = radius < self.geometry.legible_font();
        let text = match worth {
            // A lone digit would be taken for a rank.
            Some(Worth::Percent(percent @ 10..)) if is_cramped => percent.to_string(),
            Some(Worth::Percent(percent)) => format!("{percent}%"),
            Some(Worth::WonIn(moves)) => format!("+{moves}"),
            Some(Worth::LostIn(moves)) => format!("−{moves}"),
            None => "?".to_owned(),
        };
        let height = self.figure_size(CANDIDATE_FONT) * 1.375;
        self.cr.rectangle(x - radius * 0.96, y - height / 2.0, radius * 1.92, height);
        ground.set(self.cr, 1.0);
        self.cr.fill_preserve()?;
        accent.set(self.cr, 1.0);
        self.stroke(0.09)?;
        ink.set(self.cr, 1.0);
        self.figure(point, &text, if text.chars().count() < 4 { CANDIDATE_FONT } else { 0.64 })
    }

    /// The moves that the opponent then needs, after a minus.
    fn losing(&self, point: Point, moves: u32) -> Painted {
        let (centre, radius) = (self.geometry.centre(point), self.geometry.stone_radius());
        self.theme.slab.set(self.cr, 0.92);
        circle(self.cr, centre, (self.figure_size(LOSING_FONT) * 0.92).min(radius));
        self.cr.fill()?;
        self.theme.warning.set(self.cr, 0.9);
        self.figure(point, &format!("−{moves}"), LOSING_FONT)
    }

    /// A tick, or just a dot where there is no threat and so every point holds.
    fn holding(&self, point: Point, is_calm: bool) -> Painted {
        let ((x, y), radius) = (self.geometry.centre(point), self.geometry.stone_radius());
        verdict_colour(Verdict::Good).set(self.cr, 1.0);
        circle(self.cr, (x, y), radius * if is_calm { 0.2 } else { 0.62 });
        self.cr.fill()?;
        for (across, down) in
            [(-0.3, 0.02), (-0.08, 0.24), (0.3, -0.22)].into_iter().filter(|_| !is_calm)
        {
            self.cr.line_to(x + across * radius, y + down * radius);
        }
        Colour::WHITE.set(self.cr, 1.0);
        self.stroke(0.13)
    }

    /// A ring that is struck through.
    fn excluded(&self, point: Point) -> Painted {
        let ((x, y), reach) = (self.geometry.centre(point), self.geometry.stone_radius() * 0.6);
        circle(self.cr, (x, y), reach);
        self.cr.move_to(x - reach * 0.7, y + reach * 0.7);
        self.cr.line_to(x + reach * 0.7, y - reach * 0.7);
        self.theme.warning.set(self.cr, 1.0);
        self.stroke(0.15)
    }

    fn included(&self, point: Point) -> Painted {
        self.sketch([point; 2])
    }

    fn badge(&self, point: Point, verdict: Verdict, font_family: &str) -> Painted {
        let ((x, y), radius) = (self.geometry.centre(point), self.geometry.stone_radius());
        let centre = (x + radius * 0.78, y - radius * 0.78);
        let reach = (radius * 0.56).max(self.geometry.legible_font() * 0.7);
        circle(self.cr, centre, reach);
        verdict_colour(verdict).set(self.cr, 1.0);
        self.cr.fill_preserve()?;
        Colour::WHITE.set(self.cr, 1.0);
        self.stroke(0.06)?;
        let layout = self.layout(font_family, reach * 1.25);
        layout.set_text(verdict.sign());
        let (ink, _) = layout.pixel_extents();
        let middle = |start: i32, length: i32| f64::from(start) + f64::from(length) / 2.0;
        self.cr.move_to(
            centre.0 - middle(ink.x(), ink.width()),
            centre.1 - middle(ink.y(), ink.height()),
        );
        pangocairo::functions::show_layout(self.cr, &layout);
        self.cr.new_path();
        Ok(())
    }

    fn name_threats(&self, markup: &Markup, scene: &Scene, font_family: &str) -> Painted {
        if markup.threats.is_empty() && markup.winning_points.is_empty() {
            return Ok(());
        }
        let centre = |point| self.geometry.centre(point);
        let mut tags = Tags::new(self, font_family);
        scene.position.board().stones().for_each(|(point, _)| tags.keep_clear(centre(point), 2.0));
        let ghosts = markup.ghosts.iter().map(|&(point, _)| point);
        let candidates = markup.candidates.iter().map(|&(point, _)| point);
        let winning = markup.winning_points.iter().map(|&(point, ..)| point);
        let in_threats = markup.threats.iter().flat_map(|t| t.stones.iter().chain(&t.completions));
        let marked = markup.targets.iter().chain(&scene.forbidden).chain(in_threats).copied();
        for point in ghosts.chain(candidates).chain(winning).chain(marked) {
            tags.keep_clear(centre(point), 4.0);
        }
        for &(point, side, tactic) in &markup.winning_points {
            tags.write(&(scene.translate)(&tactic.name()), side, &[centre(point)])?;
        }
        for threat in &markup.threats {
            let stones: Vec<_> = threat.stones.iter().copied().map(centre).collect();
            tags.write(&(scene.translate)(&threat.tactic().name()), threat.side, &stones)?;
        }
        Ok(())
    }
}
