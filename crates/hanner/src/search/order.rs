//! The order in which moves are tried: the highest rank first, and equal ones as they came.

use smallvec::SmallVec;
use std::cmp::Reverse;

/// Gives the indices of moves. Sorting these, and not the moves, is the same code for every ruleset.
pub(super) struct Order {
    ranked: SmallVec<[(Reverse<i64>, usize); 32]>,
    /// How many moves there are. Those that were put off follow them.
    count: usize,
    given: usize,
}

impl Order {
    #[inline]
    pub(super) fn new(ranks: impl Iterator<Item = i64>) -> Order {
        let ranked: SmallVec<_> = ranks.map(Reverse).zip(0..).collect();
        Order { count: ranked.len(), ranked, given: 0 }
    }

    /// Starts again, for another question about the same moves.
    pub(super) fn rewind(&mut self) {
        self.ranked.truncate(self.count);
        self.given = 0;
    }

    /// Gives the last move again after all others, as another thread is at it. False for the first
    /// move, which usually settles the question and so is shared, and for one that was put off before.
    pub(super) fn put_off(&mut self) -> bool {
        let may = (2..=self.count).contains(&self.given);
        if may {
            self.ranked.push(self.ranked[self.given - 1]);
        }
        may
    }

    /// How many moves before the last one are done with.
    pub(super) fn finished(&self) -> usize {
        self.given - 1 - (self.ranked.len() - self.count)
    }
}

impl Iterator for Order {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        self.given += 1;
        // The first move usually wins, so the others are sorted only if it does not.
        if self.given == 1 {
            return Some(self.ranked.iter().min()?.1);
        }
        if self.given == 2 {
            self.ranked.sort_unstable();
        }
        Some(self.ranked.get(self.given - 1)?.1)
    }
}
