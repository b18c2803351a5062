//! The background music: a slow tune for zither, on a five-note scale.

use super::synth::Track;

const BEAT: f64 = 1.05;
const BEATS_IN_A_BAR: f64 = 8.0;

/// Each bar's bass note, and its tune as the beat and MIDI number of each note.
const BARS: [(u8, &[(f64, u8)]); 8] = [
    (50, &[(0.0, 69), (1.5, 66), (2.0, 64), (3.0, 62), (5.0, 64), (6.0, 66)]),
    (47, &[(0.0, 71), (2.0, 69), (3.0, 66), (3.5, 69), (4.0, 64)]),
    (45, &[(0.0, 64), (1.0, 66), (2.0, 69), (3.5, 71), (4.0, 74), (6.0, 71), (7.0, 69)]),
    (50, &[(0.0, 66), (2.5, 64), (3.0, 62)]),
    (47, &[(0.0, 74), (1.5, 76), (2.0, 78), (4.0, 76), (5.0, 74), (6.0, 71)]),
    (52, &[(0.0, 69), (2.0, 71), (2.5, 69), (3.0, 66), (4.0, 64)]),
    (45, &[(0.0, 59), (1.0, 62), (2.0, 64), (4.0, 69), (5.5, 66), (6.0, 64)]),
    (50, &[(0.0, 62), (4.0, 57), (6.0, 62), (7.0, 66)]),
];

/// One turn of the loop. The last notes ring on over the first, so there is no seam.
pub fn render() -> Vec<f32> {
    let mut track = Track::silent(BARS.len() as f64 * BEATS_IN_A_BAR * BEAT);
    for (bar, (bass, tune)) in (0..).zip(BARS) {
        let at = |beat: f64| (f64::from(bar) * BEATS_IN_A_BAR + beat) * BEAT;
        // The root, its fifth and its octave, spread through the bar.
        for (beat, interval) in [(0.0, 0), (1.0, 7), (4.0, 12), (5.0, 7)] {
            track.pluck(at(beat), bass + interval, 0.035, 7.0);
        }
        for &(beat, note) in tune {
            let stress = if beat % 2.0 == 0.0 { 0.06 } else { 0.045 };
            track.pluck(at(beat) + 0.02, note, stress, 5.0);
        }
    }
    track.echo();
    track.into_samples()
}
