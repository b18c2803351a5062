use serde::{Deserialize, Serialize};

use crate::{message, message::Message};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[serde(alias = "Black")]
    Black,
    #[serde(alias = "White")]
    White,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    pub const fn other(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    pub fn name(self) -> Message {
        match self {
            Self::Black => message!("Black"),
            Self::White => message!("White"),
        }
    }
}
