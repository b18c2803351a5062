//! Each opening rule as a table of steps. Where its table ends, ordinary play begins.

use super::OpeningRule;
use crate::{
    game::{Action, Choice, Step},
    message,
    message::Message,
    rules::Side::{self, Black, White},
};

pub type Rows = &'static [Row];

#[derive(Debug)]
pub struct Row {
    /// Whoever holds this colour at the time acts. Wuzi itself deals.
    pub holder: Option<Side>,
    pub step: Step,
    /// What to tell a person who has to act.
    pub prompt: Option<fn() -> Message>,
    /// A choice that leads to another table, in place of the rows below.
    branch: Option<(Choice, Rows)>,
}

const fn row(holder: Side, step: Step, prompt: fn() -> Message) -> Row {
    Row { holder: Some(holder), step, prompt: Some(prompt), branch: None }
}

const fn last_stone(holder: Side) -> Row {
    row(holder, Step::Lay { left: 1 }, || {
        message!("Place a black stone, and keep it even: your opponent picks a colour")
    })
}

const fn pick_colour(holder: Side) -> Row {
    row(holder, Step::Choose(&[Choice::Black, Choice::White]), || {
        message!("Pick the colour that you think is better. White moves next")
    })
}

const fn pro(barred_lines: u8) -> [Row; 3] {
    [
        row(Black, Step::Centre, || message!("The first stone goes in the centre")),
        Row { holder: Some(White), step: Step::Move, prompt: None, branch: None },
        row(Black, Step::Outside(barred_lines), || {
            message!("Black’s second stone goes outside the shaded square")
        }),
    ]
}

const DEAL: Row = Row { holder: None, step: Step::Deal, prompt: None, branch: None };
const BALANCED: Rows = &[DEAL; 4];

const SWAP: Rows = &[last_stone(Black), pick_colour(White)];

const SWAP2: Rows = &[
    row(Black, Step::Lay { left: 3 }, || {
        message!("Place three stones: black, white, black. Your opponent then picks a colour")
    }),
    row(Black, Step::Lay { left: 2 }, || message!("Now place the white stone")),
    last_stone(Black),
    Row {
        branch: Some((Choice::AddTwo, TWO_MORE)),
        ..row(White, Step::Choose(&[Choice::Black, Choice::White, Choice::AddTwo]), || {
            message!(
                "Pick a colour; White moves next. Or add two stones and let your opponent pick"
            )
        })
    },
];

const TWO_MORE: Rows = &[
    row(White, Step::Lay { left: 2 }, || {
        message!("Add a white and a black stone. Your opponent then picks a colour")
    }),
    last_stone(White),
    pick_colour(Black),
];

const PRO: Rows = &pro(5);
const LONG_PRO: Rows = &pro(7);

pub fn of(rule: OpeningRule) -> Rows {
    match rule {
        OpeningRule::Free => &[],
        OpeningRule::Balanced => BALANCED,
        OpeningRule::Swap => SWAP,
        OpeningRule::Swap2 => SWAP2,
        OpeningRule::Pro => PRO,
        OpeningRule::LongPro => LONG_PRO,
    }
}

/// What is left of a table once its first step has been answered so.
pub fn after(table: Rows, action: Action) -> Rows {
    match (table, action) {
        ([Row { branch: Some((way, other)), .. }, ..], Action::Choose(choice))
            if choice == *way =>
        {
            other
        }
        // A record that runs past a choice without naming it simply goes on.
        ([Row { step: Step::Choose(_), .. }, ..], Action::Move(_)) | ([], _) => &[],
        ([_, rest @ ..], _) => rest,
    }
}
