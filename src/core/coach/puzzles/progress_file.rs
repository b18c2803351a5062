//! The progress as JSON, which `docs/training.md` describes.

use std::io::Read;

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::{formats::parse_json, message, message::Message};

const FORMAT: &str = "wuzi-progress";
const VERSION: u64 = 1;
/// Every puzzle missed takes a tenth of this. A longer file is read as cut short.
const MOST_BYTES: u64 = 1 << 20;

/// Read on its own, because a later version may give the other keys any shape.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Serialize)]
struct File<'a> {
    #[serde(flatten)]
    header: Header,
    #[serde(flatten)]
    progress: &'a Progress,
}

impl Progress {
    pub fn read(input: impl Read) -> Result<Self, Message> {
        let mut bytes = Vec::new();
        let failed = |error| message!("The system reports: {cause}", cause = error);
        input.take(MOST_BYTES).read_to_end(&mut bytes).map_err(failed)?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        match parse_json(&text)? {
            Header { format, .. } if !format.trim().eq_ignore_ascii_case(FORMAT) => {
                Err(message!("This JSON is not a record of progress in Wuzi"))
            }
            Header { version, .. } if version > VERSION => Err(message!(
                "This file is in format version {version}, from a newer Wuzi; this one reads version {known}",
                version = version,
                known = VERSION,
            )),
            Header { .. } => parse_json(&text),
        }
    }

    pub fn to_json(&self) -> String {
        let header = Header { format: FORMAT.to_owned(), version: VERSION };
        let file = File { header, progress: self };
        serde_json::to_string_pretty(&file).expect("its keys are strings") + "\n"
    }
}
