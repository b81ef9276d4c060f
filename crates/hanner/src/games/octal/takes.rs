//! The moves of a game that leaves at most two heaps.

use super::values::Width;

/// The counts that moves may take, in order.
pub(super) struct Takes {
    /// By how many heaps they leave.
    leaving: [Vec<usize>; 3],
    /// Whether the two heaps of a split must differ.
    pub(super) is_unequal: bool,
}

impl Takes {
    pub(super) fn new(takes: &[(u64, u8)], is_unequal: bool) -> Takes {
        let leaving = [1, 2, 4].map(|bit| {
            let allowed = takes.iter().filter(|take| take.1 & bit != 0);
            allowed.filter_map(|take| usize::try_from(take.0).ok()).collect()
        });
        Takes { leaving, is_unequal }
    }

    pub(super) fn splitting(&self) -> &[usize] {
        &self.leaving[2]
    }

    /// The counters that may be left of `heap`, to make so many heaps.
    #[inline(always)]
    pub(super) fn lefts(&self, heaps: usize, heap: usize) -> impl Iterator<Item = usize> {
        self.leaving[heaps].iter().map_while(move |&take| heap.checked_sub(take))
    }

    /// The values of the moves that do not split, as far as `values` has them.
    #[inline(always)]
    pub(super) fn unsplit<T: Width>(&self, values: &[T], heap: usize, mut each: impl FnMut(usize)) {
        if self.leaving[0].last() >= Some(&heap) && self.leaving[0].binary_search(&heap).is_ok() {
            each(0);
        }
        let wholes = self.lefts(1, heap).filter(|&left| left > 0);
        wholes.filter_map(|left| values.get(left)).for_each(|value| each(value.index()));
    }

    /// The largest that the smaller heap of a split may be.
    #[inline(always)]
    pub(super) fn half(&self, left: usize) -> usize {
        left.saturating_sub(self.is_unequal.into()) / 2
    }

    /// A rough count of the steps that a heap takes beside its splits.
    pub(super) fn len(&self) -> usize {
        self.leaving[1].len() + self.leaving[2].len()
    }
}
