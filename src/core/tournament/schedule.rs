//! The Berger tables: who meets whom in each round, and who has the first seat.

use std::ops::Range;

/// Each cycle has one game for every pair, and the next exchanges their seats. Games, rounds and
/// cycles count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    entrants: usize,
    cycles: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pairing {
    pub cycle: usize,
    pub round: usize,
    /// The entrant in each.
    pub seats: [usize; 2],
}

impl Schedule {
    pub fn new(entrants: usize, cycles: usize) -> Self {
        Self { entrants, cycles }
    }

    pub fn round_count(self) -> usize {
        self.cycles * self.cycle_length()
    }

    pub fn game_count(self) -> usize {
        self.round_count() * self.boards()
    }

    /// The games in each round.
    pub fn boards(self) -> usize {
        self.entrants / 2
    }

    pub fn games_of(self, round: usize) -> Range<usize> {
        round * self.boards()..(round + 1) * self.boards()
    }

    /// Who sits this round out.
    pub fn bye(self, round: usize) -> Option<usize> {
        self.has_byes().then(|| self.pivot(self.table_row(round)))
    }

    /// All the entrants but the last stand in a ring, and meet across it. The one left over, the
    /// pivot, meets the last entrant, or has a bye in an odd field.
    pub fn pairing(self, number: usize) -> Pairing {
        let (round, ring) = (number / self.boards(), self.cycle_length());
        let (cycle, row) = (round / ring, self.table_row(round));
        let pivot = self.pivot(row);
        let mut seats = match number % self.boards() + usize::from(self.has_byes()) {
            0 if row.is_multiple_of(2) => [pivot, ring],
            0 => [ring, pivot],
            reach => [(pivot + reach) % ring, (pivot + ring - reach) % ring],
        };
        seats.rotate_left(cycle % 2);
        Pairing { cycle, round, seats }
    }

    fn has_byes(self) -> bool {
        !self.entrants.is_multiple_of(2)
    }

    fn cycle_length(self) -> usize {
        (self.entrants + usize::from(self.has_byes())).saturating_sub(1)
    }

    fn pivot(self, row: usize) -> usize {
        row * self.entrants.div_ceil(2) % self.cycle_length()
    }

    /// Each cycle begins one row further down the table. Otherwise somebody would have the same
    /// seat three times running.
    fn table_row(self, round: usize) -> usize {
        (round + round / self.cycle_length()) % self.cycle_length()
    }
}
