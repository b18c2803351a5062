//! Where a pane puts its parts. The board's size and place follow from the pane's size alone, so
//! nothing that appears around the board can move it.

/// Left, top, width and height.
pub type Area = [i32; 4];

const SIDEBAR_WIDTH: i32 = 320;
/// The least that the sidebar gets below the board.
const SHEET_HEIGHT: i32 = 196;
/// Above and below a board that a low window has made smaller, the others stay this wide.
const NARROWEST_COLUMN: i32 = 420;
const CARD_HEIGHT: i32 = 42;
const GAP: i32 = 6;
const MARGIN: i32 = 12;

#[derive(Debug, PartialEq, Eq)]
pub struct Arrangement {
    /// Whether the sidebar lies below the board, and not beside it.
    pub is_stacked: bool,
    pub cards: Vec<Area>,
    pub board: Area,
    pub sidebar: Area,
}

impl Arrangement {
    /// Whichever leaves the board larger.
    pub fn new(width: i32, height: i32, cards: i32) -> Self {
        let [beside, stacked] = [Self::beside, Self::stacked].map(|way| way(width, height, cards));
        if beside.board[2] >= stacked.board[2] { beside } else { stacked }
    }

    /// The least height that leaves room for a board of this side, however narrow the pane.
    pub fn least_height(side: i32, cards: i32) -> i32 {
        cards.min(1) * CARD_HEIGHT + side + SHEET_HEIGHT / 2
    }

    fn beside(width: i32, height: i32, cards: i32) -> Self {
        let side = height.min(width - SIDEBAR_WIDTH);
        // Flush with the slab, which leaves room for its shadow.
        let down = if side < height { height.min(side.max(2 * SIDEBAR_WIDTH)) } else { height };
        let (left, inset) = ((width - side - SIDEBAR_WIDTH) / 2, side / 55);
        let (beside, top) = (left + side, (height - down) / 2 + inset);
        let card_top = |index| top + index * (CARD_HEIGHT + GAP);
        let card =
            |index| [beside + GAP, card_top(index), SIDEBAR_WIDTH - GAP - MARGIN, CARD_HEIGHT];
        Self {
            is_stacked: false,
            cards: (0..cards).map(card).collect(),
            board: [left, (height - side) / 2, side, side],
            sidebar: [
                beside + GAP,
                card_top(cards),
                SIDEBAR_WIDTH - GAP - MARGIN,
                top + down - 2 * inset - card_top(cards),
            ],
        }
    }

    fn stacked(width: i32, height: i32, cards: i32) -> Self {
        let top = cards.min(1) * CARD_HEIGHT;
        let side = width.min(height - top - SHEET_HEIGHT.min((height - top) * 9 / 25));
        let across = side.max(NARROWEST_COLUMN).min(width) - 2 * GAP;
        let (left, card_width) = ((width - across) / 2, (across + GAP) / cards.max(1) - GAP);
        let card = |index| [left + index * (card_width + GAP), 0, card_width, CARD_HEIGHT];
        Self {
            is_stacked: true,
            cards: (0..cards).map(card).collect(),
            board: [(width - side) / 2, top, side, side],
            sidebar: [left, top + side, across, height - top - side - GAP],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_any_size_the_parts_lie_within_the_pane_and_apart() {
        let sizes =
            (360..2600).step_by(37).flat_map(|w| (310..1500).step_by(41).map(move |h| (w, h)));
        for ((width, height), cards) in sizes.zip([0, 2].into_iter().cycle()) {
            let Arrangement { cards, board, sidebar, .. } = Arrangement::new(width, height, cards);
            let parts = [cards, vec![board, sidebar]].concat();
            for (index, &[x, y, across, down]) in parts.iter().enumerate() {
                let is_inside = x >= 0 && y >= 0 && x + across <= width && y + down <= height;
                let is_apart = |&[left, top, wide, high]: &Area| {
                    x >= left + wide || left >= x + across || y >= top + high || top >= y + down
                };
                assert!(is_inside && down > 0, "{width}×{height}: {parts:?}");
                assert!(parts[..index].iter().all(is_apart), "{width}×{height}: {parts:?}");
            }
        }
    }

    #[test]
    fn a_phone_gives_the_board_its_width_and_a_desktop_its_height() {
        assert_eq!(Arrangement::new(360, 600, 2).board, [0, 42, 360, 360]);
        assert_eq!(Arrangement::new(1920, 1000, 2).board, [300, 0, 1000, 1000]);
    }
}
