//! Sound, sent to PulseAudio or PipeWire. Each sound is made and played on a thread of its own, so
//! the window never waits for it, and nothing runs during silence.

mod effects;
mod music;
mod stream;
mod synth;

use std::{
    cell::RefCell,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
    thread,
    time::Duration,
};

pub use effects::Cue;
use gio::prelude::*;
use stream::Stream;

use crate::app::settings::Settings;

/// A sound server that hangs must not gather threads without end.
const MOST_AT_ONCE: usize = 6;
const EFFECT_BUFFER: Duration = Duration::from_millis(120);
/// Long enough to ride out a busy moment, short enough for the volume to follow its slider.
const MUSIC_BUFFER: Duration = Duration::from_millis(400);

pub struct Sound {
    settings: Settings,
    /// Shared with each effect that is playing, and so counts them.
    playing: Arc<()>,
    /// The volume of the music, which plays for as long as its thread is not the only owner.
    music: RefCell<Option<Arc<AtomicU32>>>,
}

impl Sound {
    pub fn new(settings: Settings) -> Self {
        Self { settings, playing: Arc::default(), music: RefCell::default() }
    }

    pub fn play(&self, cue: Cue) {
        let volume = self.settings.uint("volume");
        if self.settings.boolean("sound-effects")
            && volume > 0
            && Arc::strong_count(&self.playing) <= MOST_AT_ONCE
        {
            let playing = self.playing.clone();
            // With no sound server the thread ends at once, and the game is just silent.
            thread::spawn(move || {
                let _counted = playing;
                let stream = Stream::open(c"Effect", EFFECT_BUFFER)?;
                stream.write(&cue.render(&mut rand::rng()), volume)?;
                stream.drain()
            });
        }
    }

    /// Starts or stops the music, and sets its volume.
    pub fn follow_settings(&self) {
        let volume = self.settings.uint("volume");
        let playing = self.music.take().filter(|shared| Arc::strong_count(shared) > 1);
        if self.settings.boolean("music") && volume > 0 {
            let shared = playing.unwrap_or_else(|| start_music(volume));
            shared.store(volume, Ordering::Relaxed);
            self.music.replace(Some(shared));
        }
    }
}

fn start_music(volume: u32) -> Arc<AtomicU32> {
    let shared = Arc::new(AtomicU32::new(volume));
    let volume = shared.clone();
    thread::spawn(move || {
        let stream = Stream::open(c"Music", MUSIC_BUFFER)?;
        music::render()
            .chunks(synth::RATE / 20)
            .cycle()
            .take_while(|_| Arc::strong_count(&volume) > 1)
            .try_for_each(|chunk| stream.write(chunk, volume.load(Ordering::Relaxed)))
    });
    shared
}

#[cfg(test)]
mod tests;
