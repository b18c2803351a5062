//! The instrument behind every sound: sine waves that are struck and die away.

use std::f64::consts::TAU;

/// Samples a second.
pub const RATE: usize = 44_100;

/// One way in which a struck thing rings.
#[derive(Clone, Copy)]
pub struct Mode {
    pub hertz: f64,
    pub level: f64,
    /// The seconds in which it falls by 60 dB.
    pub ring: f64,
}

/// A stretch of sound whose end joins its beginning: what rings past the one goes on at the other.
pub struct Track(Vec<f32>);

impl Track {
    pub fn silent(seconds: f64) -> Self {
        Self(vec![0.0; samples(seconds)])
    }

    /// `attack` is the seconds that the sound takes to rise.
    pub fn strike(&mut self, at: f64, attack: f64, mode: Mode) {
        let (start, length, rise) = (samples(at), samples(mode.ring), samples(attack).max(1));
        // A point that turns and shrinks traces a dying sine, far more cheaply than `sin` does.
        let (sin, cos) = (TAU * mode.hertz / RATE as f64).sin_cos();
        let decay = 0.001_f64.powf(1.0 / length as f64);
        let (mut x, mut y) = (mode.level, 0.0);
        let total = self.0.len();
        for (age, index) in (0..length).zip((start..total).chain((0..total).cycle())) {
            self.0[index] += (y * (age as f64 / rise as f64).min(1.0)) as f32;
            (x, y) = ((x * cos - y * sin) * decay, (x * sin + y * cos) * decay);
        }
    }

    /// A plucked string, as of a zither. `note` is a MIDI number.
    pub fn pluck(&mut self, at: f64, note: u8, level: f64, ring: f64) {
        for (harmonic, share) in (1..).map(f64::from).zip([1.0, 0.42, 0.26, 0.09, 0.07, 0.03]) {
            // A real string is stiff, so its overtones lie a little sharp and fade first.
            let hertz = pitch(note) * harmonic * (1.0 + 0.0002 * harmonic * harmonic);
            self.strike(
                at,
                0.004,
                Mode { hertz, level: level * share, ring: ring / harmonic.powf(0.8) },
            );
        }
    }

    /// Adds the echoes of a room.
    pub fn echo(&mut self) {
        let dry = self.0.clone();
        for (delay, level) in
            [(0.083, 0.22), (0.149, 0.17), (0.271, 0.13), (0.443, 0.09), (0.701, 0.05)]
        {
            let late = dry.iter().cycle().skip(dry.len() - samples(delay));
            self.0.iter_mut().zip(late).for_each(|(sample, late)| *sample += late * level);
        }
    }

    pub fn into_samples(self) -> Vec<f32> {
        self.0
    }
}

fn samples(seconds: f64) -> usize {
    (seconds * RATE as f64) as usize
}

fn pitch(note: u8) -> f64 {
    440.0 * ((f64::from(note) - 69.0) / 12.0).exp2()
}
