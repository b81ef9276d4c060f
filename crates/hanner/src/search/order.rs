//! The order in which moves are tried: the highest rank first, and equal ones as they came.

use smallvec::SmallVec;
use std::cmp::Reverse;

/// Ranks and indices. Sorting these, and not the moves, is the same code for every ruleset.
pub(super) struct Order(SmallVec<[(Reverse<i64>, usize); 32]>);

impl Order {
    #[inline]
    pub(super) fn new(ranks: impl Iterator<Item = i64>) -> Order {
        Order(ranks.map(Reverse).zip(0..).collect())
    }

    /// The index of the move to try after `tried` others. They must be asked for in turn.
    pub(super) fn nth(&mut self, tried: usize) -> usize {
        // The first move usually wins, so the others are sorted only if it does not.
        if tried == 0 {
            return self.0.iter().min_by_key(|(rank, _)| *rank).expect("there is a move").1;
        }
        if tried == 1 {
            self.0.sort_unstable();
        }
        self.0[tried].1
    }
}
