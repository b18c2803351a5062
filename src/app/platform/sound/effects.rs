//! The short sounds of a game.

use rand::Rng;

use super::synth::{Mode, Track};

#[derive(Clone, Copy, Debug)]
pub enum Cue {
    Stone,
    Win,
    Loss,
    LowTime,
}

impl Cue {
    pub fn render(self, rng: &mut impl Rng) -> Vec<f32> {
        match self {
            Self::Stone => stone(rng),
            Self::Win => phrase(&[67, 69, 74, 76, 79, 86], 0.085),
            Self::Loss => phrase(&[64, 62, 57], 0.24),
            Self::LowTime => low_time(),
        }
        .into_samples()
    }
}

/// Slate on wood: the stone's bright click over the board's low knock, never twice the same.
fn stone(rng: &mut impl Rng) -> Track {
    let mut track = Track::silent(0.2);
    let force = rng.random_range(0.8..1.0);
    for (hertz, level, ring) in [
        (235.0, 0.13, 0.13),
        (520.0, 0.16, 0.09),
        (940.0, 0.16, 0.06),
        (1_730.0, 0.17, 0.04),
        (2_650.0, 0.19, 0.028),
        (4_100.0, 0.13, 0.017),
        (6_300.0, 0.08, 0.01),
    ] {
        let hertz = hertz * rng.random_range(0.93..1.07);
        track.strike(0.0, 0.0002, Mode { hertz, level: level * force, ring });
    }
    track
}

fn phrase(notes: &[u8], step: f64) -> Track {
    // The last stone's click comes first.
    const LEAD_IN: f64 = 0.15;
    const RING: f64 = 1.5;
    let mut track = Track::silent(LEAD_IN + step * notes.len() as f64 + RING);
    for (index, &note) in (0..).zip(notes) {
        track.pluck(LEAD_IN + step * f64::from(index), note, 0.2, RING);
    }
    track
}

fn low_time() -> Track {
    let mut track = Track::silent(0.65);
    for at in [0.0, 0.16, 0.32] {
        track.strike(at, 0.003, Mode { hertz: 1_175.0, level: 0.35, ring: 0.3 });
    }
    track
}
