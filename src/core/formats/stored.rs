//! Wuzi's small files other than games: JSON that names its format and version.

use std::io::Read;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{disk, json, limits};
use crate::{message, message::Message};

/// Read on its own, because a later version may give the other keys any shape.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize)]
struct File<'a, T> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    contents: &'a T,
}

pub trait Stored: Serialize + DeserializeOwned + Default {
    const FORMAT: &str;
    const VERSION: u64;

    /// The key of a value that is of the right kind, but cannot be right.
    fn flaw(&self) -> Option<&'static str> {
        None
    }

    /// Whether the file says that it is one of these. Wuzi writes that first.
    fn is_named_in(bytes: &[u8]) -> bool {
        String::from_utf8_lossy(&bytes[..bytes.len().min(100)]).contains(Self::FORMAT)
    }

    /// Whether only a later release reads this file.
    fn is_newer(bytes: &[u8]) -> bool {
        json::is_from_newer_release(bytes, Self::VERSION)
    }

    fn read(input: impl Read) -> Result<Self, Message> {
        let bytes = disk::read_bytes(input).map_err(disk::explain)?;
        limits::check_file_size(bytes.len())?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let flawed = |key| {
            message!(
                "The file is damaged: a value is missing or of the wrong kind ({detail})",
                detail = key
            )
        };
        let Header { format, version } = json::parse(&text)?;
        if !format.trim().eq_ignore_ascii_case(Self::FORMAT) {
            return Err(flawed("format"));
        }
        json::check_version(version, Self::VERSION)?;
        let contents: Self = json::parse(&text)?;
        contents.flaw().map_or(Ok(contents), |key| Err(flawed(key)))
    }

    fn to_json(&self) -> String {
        let header = Header { format: Self::FORMAT.to_owned(), version: Self::VERSION };
        let file = File { header, contents: self };
        serde_json::to_string_pretty(&file).expect("its keys are strings") + "\n"
    }
}
