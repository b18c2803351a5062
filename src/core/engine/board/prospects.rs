//! What a stone of either colour would make at one point.

use bytemuck::{Pod, Zeroable, cast};

use super::{Pattern, PatternTable, Shape, Shapes};
use crate::rules::{Direction, Side};

/// One word, so that a move and its undo write each point once. An occupied point has the default.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C, align(8))]
pub struct Prospects {
    shapes: [Shapes; 2],
    patterns: [Pattern; 2],
}

impl Prospects {
    #[inline(always)]
    pub fn shapes(&self, side: Side) -> Shapes {
        self.shapes[side as usize]
    }

    #[inline(always)]
    pub fn pattern(&self, side: Side) -> Pattern {
        self.patterns[side as usize]
    }

    /// With these shapes along one line. They and the tables are by side.
    #[inline(always)]
    pub(super) fn with(
        self,
        direction: Direction,
        [black, white]: [Shape; 2],
        tables: [PatternTable; 2],
    ) -> Self {
        let along = |both: [u16; 2]| cast::<_, u32>(both) << (4 * direction as u32);
        let others = cast::<_, u32>(self.shapes) & !along([15, 15]);
        let shapes: [Shapes; 2] = cast(others | along([black as u16, white as u16]));
        Self { shapes, patterns: [tables[0].get(shapes[0]), tables[1].get(shapes[1])] }
    }

    #[inline(always)]
    pub(super) fn has_same_shapes(self, other: Self) -> bool {
        cast::<_, u32>(self.shapes) == cast::<_, u32>(other.shapes)
    }

    #[inline(always)]
    pub(super) fn has_same_threats(self, other: Self) -> bool {
        let threats: u64 = cast([0, 0, Pattern::THREAT_BITS, Pattern::THREAT_BITS]);
        (cast::<_, u64>(self) ^ cast::<_, u64>(other)) & threats == 0
    }
}
