use rand::{SeedableRng, rngs::StdRng};

use super::{Cue, music, synth::RATE};

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

#[test]
fn every_effect_is_audible_unclipped_and_dies_away() {
    let mut rng = StdRng::seed_from_u64(0);
    for cue in [Cue::Stone, Cue::Win, Cue::Loss, Cue::LowTime] {
        let samples = cue.render(&mut rng);
        assert!((0.2..1.0).contains(&peak(&samples)), "{cue:?} peaks at {}", peak(&samples));
        assert!(peak(&samples[samples.len() - 100..]) < 0.001, "{cue:?} is cut off");
    }
}

#[test]
fn no_two_stones_sound_the_same() {
    let mut rng = StdRng::seed_from_u64(0);
    assert_ne!(Cue::Stone.render(&mut rng), Cue::Stone.render(&mut rng));
}

#[test]
fn the_music_is_quiet_and_loops_with_no_gap_or_click() {
    let music = music::render();
    assert!(peak(&music) < 0.3);
    let window = RATE / 100;
    let around_the_seam = [&music[music.len() - window..], &music[..window]].concat();
    assert!(around_the_seam.chunks(window).all(|half| peak(half) > 0.005));
    let steps: Vec<f32> = around_the_seam.windows(2).map(|pair| pair[1] - pair[0]).collect();
    assert!(steps[window - 1].abs() <= 1.1 * peak(&steps[..window - 1]));
}
