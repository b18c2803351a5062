//! The encodings of text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;

use crate::{
    message,
    message::{Message, excerpt},
};

/// Enough to tell an encoding by; the detector would take seconds over the largest file.
pub(super) const SAMPLE: usize = 1 << 18;

/// By any name that a web page may use for it.
pub fn encoding_named(name: &str) -> Result<&'static Encoding, Message> {
    Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
        message!(
            "There is no encoding “{name}”; some common ones are {names}",
            name = excerpt(name),
            names = "utf-8, gbk, big5, shift_jis, euc-kr, windows-1251"
        )
    })
}

/// The one that some text is most likely in.
pub(super) fn guess(bytes: &[u8]) -> &'static Encoding {
    let sample = &bytes[Encoding::ascii_valid_up_to(bytes).saturating_sub(2)..];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&sample[..sample.len().min(SAMPLE)], sample.len() <= SAMPLE);
    detector.guess(None, Utf8Detection::Allow)
}
