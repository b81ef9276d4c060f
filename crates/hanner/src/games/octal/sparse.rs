//! The sparse space method: in many games, few heaps have a value of a certain kind.
//!
//! A heap's *key* is its value and, as a further bit, whether a take leaves an odd count of it. The
//! heap is *rare* if its key has an even number of the bits of a mask. A split can give a value that
//! would make a heap common only if one piece is rare, so the rare heaps give all such options.
//!
//! The further bit needs all takes that split to have one parity. Otherwise a mask for each parity
//! would gain nothing: if both left few rare heaps, so would their Nim-sum, which lacks that bit.

use super::takes::Takes;
use super::values::Width;
use crate::budget;

/// With more than one rare heap in so many, a scan of all splits is faster than one of theirs.
const SPARSE: usize = 10;
/// The mask is chosen by at most so many of the first heaps, and as many of the last.
const SAMPLE: usize = 1 << 17;

/// The rare heaps so far.
pub(super) struct Space<T> {
    /// For each value, whether it makes an even heap rare, and an odd one.
    pub(super) is_rare: Vec<[bool; 2]>,
    /// The same values as two lists.
    pub(super) rare_values: [Vec<usize>; 2],
    /// Each split with a rare piece: how much smaller than the heap it leaves the other piece, and
    /// the rare one's value. They are in order.
    pub(super) splits: Vec<(usize, T)>,
    pub(super) last_rare_heap: usize,
}

impl<T: Width> Space<T> {
    /// The space with the fewest rare heaps, if they are few. All values are below `bound`.
    pub(super) fn find(takes: &Takes, values: &[T], bound: usize) -> Option<Space<T>> {
        let first = *takes.splitting().first()?;
        let has_parity = takes.splitting().iter().all(|take| take % 2 == first % 2);
        let key =
            |heap: usize, value: usize| 2 * value + ((heap ^ first) & usize::from(has_parity));
        let (length, mut excess) = (values.len(), vec![0; 2 * bound]);
        let early = length.min(SAMPLE);
        for heap in (0..early).chain(length.saturating_sub(SAMPLE).max(early)..length) {
            excess[key(heap, values[heap].index())] += 1;
        }
        hadamard(&mut excess);
        let mask = (0..2 * bound).min_by_key(|&mask| excess[mask])?;
        let is_rare = |heap, value| (key(heap, value) & mask).count_ones().is_multiple_of(2);
        let rare_values = [0, 1].map(|heap| (0..bound).filter(|&v| is_rare(heap, v)).collect());
        let is_rare = (0..bound).map(|value| [is_rare(0, value), is_rare(1, value)]).collect();
        let mut space = Space { is_rare, rare_values, splits: Vec::new(), last_rare_heap: 0 };
        let most = length / SPARSE * takes.splitting().len();
        for (heap, &value) in values.iter().enumerate().skip(1) {
            if space.is_rare[value.index()][heap % 2] {
                space.add(takes, heap, value);
                if space.splits.len() > most {
                    return None;
                }
            }
        }
        (most > 0).then_some(space)
    }

    /// Takes in a rare heap, which is later than the others.
    pub(super) fn add(&mut self, takes: &Takes, heap: usize, value: T) {
        for take in takes.splitting() {
            budget::tick();
            let later = self.splits.iter().rev().take_while(|split| split.0 > heap + take).count();
            self.splits.insert(self.splits.len() - later, (heap + take, value));
        }
        self.last_rare_heap = heap;
    }
}

/// Turns the count of each key into, for each mask, how many more heaps are rare than common.
fn hadamard(counts: &mut [isize]) {
    for bit in 0..counts.len().ilog2() {
        budget::spend(counts.len() / 16);
        for group in counts.chunks_mut(2 << bit) {
            let (without, with) = group.split_at_mut(1 << bit);
            without.iter_mut().zip(with).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
}
