//! One stream to the sound server, by PulseAudio's simple API as `pulse/simple.h` declares it.
//!
//! The library is loaded for the first sound. Linking it would bring nineteen libraries into every
//! start, and slow each look-up of a symbol while GTK loads the graphics driver.

#![expect(clippy::too_many_arguments, reason = "`pa_simple_new` has nine")]

use std::{
    ffi::{CStr, c_char, c_int, c_void},
    ptr::{NonNull, null, null_mut},
    sync::LazyLock,
    time::Duration,
};

use dlopen2::wrapper::{Container, WrapperApi};

use super::synth::RATE;

const PLAYBACK: c_int = 1;
const FLOAT32_LITTLE_ENDIAN: c_int = 5;
const SERVERS_CHOICE: u32 = u32::MAX;

type Connection = NonNull<c_void>;

#[repr(C)]
struct SampleSpec {
    format: c_int,
    rate: u32,
    channels: u8,
}

/// In bytes.
#[repr(C)]
struct Buffering {
    most: u32,
    target: u32,
    before_start: u32,
    least_request: u32,
    fragment: u32,
}

#[derive(WrapperApi)]
struct Api {
    pa_simple_new: unsafe extern "C" fn(
        server: *const c_char,
        program: *const c_char,
        direction: c_int,
        device: *const c_char,
        name: *const c_char,
        spec: *const SampleSpec,
        channel_map: *const c_void,
        buffer: *const Buffering,
        error: *mut c_int,
    ) -> Option<Connection>,
    pa_simple_write: unsafe extern "C" fn(
        connection: Connection,
        data: *const u8,
        bytes: usize,
        error: *mut c_int,
    ) -> c_int,
    pa_simple_drain: unsafe extern "C" fn(connection: Connection, error: *mut c_int) -> c_int,
    pa_simple_free: unsafe extern "C" fn(connection: Connection),
}

static API: LazyLock<Option<Container<Api>>> = LazyLock::new(|| {
    // SAFETY: the library of this name and version has these functions.
    let loaded = unsafe { Container::load("libpulse-simple.so.0") };
    loaded.inspect_err(|error| glib::g_debug!("wuzi", "No sound: {error}")).ok()
});

/// Each method gives `None` if there is no sound to be had.
pub struct Stream {
    api: &'static Api,
    connection: Connection,
}

impl Stream {
    pub fn open(name: &CStr, buffer: Duration) -> Option<Self> {
        let api = API.as_deref()?;
        let spec = SampleSpec { format: FLOAT32_LITTLE_ENDIAN, rate: RATE as u32, channels: 1 };
        let buffer = Buffering {
            most: SERVERS_CHOICE,
            target: (buffer.as_secs_f32() * (RATE * size_of::<f32>()) as f32) as u32,
            before_start: SERVERS_CHOICE,
            least_request: SERVERS_CHOICE,
            fragment: SERVERS_CHOICE,
        };
        let (program, name) = (c"Wuzi".as_ptr(), name.as_ptr());
        // SAFETY: each pointer is good for the call, or null where that asks for the default.
        let connection = unsafe {
            api.pa_simple_new(
                null(),
                program,
                PLAYBACK,
                null(),
                name,
                &spec,
                null(),
                &buffer,
                null_mut(),
            )
        };
        Some(Self { api, connection: connection? })
    }

    pub fn write(&self, samples: &[f32], percent: u32) -> Option<()> {
        // The square is nearer to how loudness is heard.
        let gain = (percent as f32 / 100.0).powi(2);
        let bytes: Vec<u8> =
            samples.iter().flat_map(|sample| (sample * gain).to_le_bytes()).collect();
        // SAFETY: the connection is open, and the bytes are copied.
        let status = unsafe {
            self.api.pa_simple_write(self.connection, bytes.as_ptr(), bytes.len(), null_mut())
        };
        (status == 0).then_some(())
    }

    /// Waits until all has been played.
    pub fn drain(&self) -> Option<()> {
        // SAFETY: the connection is open.
        (unsafe { self.api.pa_simple_drain(self.connection, null_mut()) } == 0).then_some(())
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // SAFETY: the connection is open, and is not used again.
        unsafe { self.api.pa_simple_free(self.connection) }
    }
}

#[cfg(test)]
mod tests {
    /// No linker checks these names, and a wrong one would only make the game silent.
    #[test]
    fn the_library_has_every_function() {
        assert!(super::API.is_some());
    }
}
