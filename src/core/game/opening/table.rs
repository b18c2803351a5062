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

const CENTRE: Row = row(Black, Step::Within(1), || message!("The first stone goes in the centre"));

const fn pro(barred_lines: u8) -> [Row; 3] {
    [
        CENTRE,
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

/// The most fifth moves that Black can offer whatever the first four stones are. With all four on
/// one axis, it is that line's 11 free points and half of the 210 others.
pub const MOST_OFFERS: u8 = 116;

const OPENERS_FIRST: Row = row(Black, Step::Within(1), || {
    message!(
        "You place three stones, and your opponent may then swap. The first goes in the centre"
    )
});
const OPENERS_SECOND: Row =
    row(Black, Step::Within(3), || message!("Now place the white stone, next to the first"));
const OPENERS_THIRD: Row = row(Black, Step::Within(5), || {
    message!(
        "Place a black stone inside the light square, and keep it even: your opponent may swap"
    )
});
const WHITE_MAY_SWAP: Row = row(White, Step::Choose(&[Choice::White, Choice::Black]), || {
    message!("Swap colours, or keep White? Whoever then has White places the next stone")
});
const FOURTH: Row = row(White, Step::Move, || {
    message!("Place the fourth stone anywhere. Black then offers fifth moves")
});
const PICK: Row = row(White, Step::Pick, || {
    message!(
        "Pick the lettered stone that stays as Black’s move: the worst for Black. You then move"
    )
});

/// A declaration overrules the count.
const fn offers(count: u8) -> Row {
    Row { holder: Some(Black), step: Step::Offer { left: count }, prompt: None, branch: None }
}

const RIF: Rows =
    &[OPENERS_FIRST, OPENERS_SECOND, OPENERS_THIRD, WHITE_MAY_SWAP, FOURTH, offers(2), PICK];

const YAMAGUCHI: Rows = &[
    OPENERS_FIRST,
    OPENERS_SECOND,
    OPENERS_THIRD,
    row(Black, Step::Declare { most: MOST_OFFERS }, DECLARE_PROMPT),
    WHITE_MAY_SWAP,
    FOURTH,
    offers(1),
    PICK,
];

const DECLARE_PROMPT: fn() -> Message = || {
    message!(
        "How many fifth moves must Black offer? More is harder for Black. Your opponent may then swap"
    )
};

const SOOSYRV: Rows = &[
    OPENERS_FIRST,
    OPENERS_SECOND,
    OPENERS_THIRD,
    WHITE_MAY_SWAP,
    row(White, Step::Move, || {
        message!(
            "Place the fourth stone anywhere. You then declare a number, and your opponent may swap"
        )
    }),
    row(White, Step::Declare { most: 8 }, DECLARE_PROMPT),
    row(Black, Step::Choose(&[Choice::Black, Choice::White]), || {
        message!("Swap colours, or keep Black? Whoever then has Black offers the fifth moves")
    }),
    offers(1),
    PICK,
];

const fn swappable(holder: Side, lines: u8) -> Row {
    row(holder, Step::Within(lines), || {
        message!("Place a stone inside the light square, and keep it even: your opponent may swap")
    })
}

const TARAGUCHI: Rows = &[
    CENTRE,
    WHITE_MAY_SWAP,
    swappable(White, 3),
    row(Black, Step::Choose(&[Choice::Black, Choice::White]), || {
        message!("Swap colours, or keep Black? Whoever then has Black places the next stone")
    }),
    swappable(Black, 5),
    WHITE_MAY_SWAP,
    swappable(White, 7),
    Row {
        branch: Some((Choice::OfferTen, &[offers(10), PICK])),
        ..row(Black, Step::Choose(&[Choice::Black, Choice::White, Choice::OfferTen]), || {
            message!(
                "Keep or swap: Black then places one stone, and White may swap. Or, with Offer Ten, stay Black and offer ten fifth moves"
            )
        })
    },
    swappable(Black, 9),
    WHITE_MAY_SWAP,
];

pub fn of(rule: OpeningRule) -> Rows {
    match rule {
        OpeningRule::Free => &[],
        OpeningRule::Balanced => BALANCED,
        OpeningRule::Swap => SWAP,
        OpeningRule::Swap2 => SWAP2,
        OpeningRule::Pro => PRO,
        OpeningRule::LongPro => LONG_PRO,
        OpeningRule::Rif => RIF,
        OpeningRule::Yamaguchi => YAMAGUCHI,
        OpeningRule::Soosyrv8 => SOOSYRV,
        OpeningRule::Taraguchi10 => TARAGUCHI,
    }
}

/// The table from the row that an action answers. A record may leave out a declaration. One that
/// runs past any other choice has left the rule, since no later choice could be told from that one.
pub fn answered_by(table: Rows, action: Action) -> Rows {
    match (table, action) {
        ([row, ..], Action::Move(_)) if !row.step.takes_stone() => &[],
        (
            [Row { step: Step::Declare { .. }, .. }, rest @ ..],
            Action::Choose(Choice::Black | Choice::White),
        ) => rest,
        _ => table,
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
        _ => table.get(1..).unwrap_or_default(),
    }
}
