//! The Grundy values of a game that leaves at most two heaps.

use crate::budget;

/// Finds each next value without trying every split (the sparse space method).
///
/// Call a value *rare* if it has an even number of the bits of a mask. A split is *common* only if
/// one piece is rare, so the few rare heaps give all common options. The other splits are tried
/// only until each smaller rare value has turned up.
pub(super) struct Sieve {
    /// Whether the two heaps of a split must differ.
    is_unequal: bool,
    mask: u32,
    rare_heaps: Vec<usize>,
    /// For each value, the last heap that had it among its options.
    seen_at: Vec<usize>,
}

fn is_rare(value: u32, mask: u32) -> bool {
    (value & mask).count_ones().is_multiple_of(2)
}

impl Sieve {
    pub(super) fn new(values: &[u32], is_unequal: bool) -> Sieve {
        let bound = values.iter().max().map_or(2, |largest| 2 * (largest + 1).next_power_of_two());
        let mut counts = vec![0; bound as usize];
        values.iter().for_each(|&value| counts[value as usize] += 1);
        let rare_count = |&mask: &u32| {
            (0..bound)
                .filter(|&value| is_rare(value, mask))
                .map(|value| counts[value as usize])
                .sum::<usize>()
        };
        let mask = (1..bound.min(1 << 10)).min_by_key(rare_count).unwrap_or(1);
        let rare_heaps = (1..values.len()).filter(|&heap| is_rare(values[heap], mask)).collect();
        Sieve { is_unequal, mask, rare_heaps, seen_at: vec![usize::MAX; bound as usize] }
    }

    pub(super) fn next(&mut self, takes: &[(u64, u8)], values: &[u32]) -> u32 {
        let (heap, seen_at) = (values.len(), &mut self.seen_at);
        let is_allowed = |piece: usize, left: usize| !self.is_unequal || 2 * piece != left;
        let lefts = |bit: u8| {
            takes
                .iter()
                .filter(move |take| take.1 & bit != 0)
                .filter_map(move |take| heap.checked_sub(take.0 as usize))
        };
        lefts(1).filter(|&left| left == 0).for_each(|_| seen_at[0] = heap);
        lefts(2).filter(|&left| left > 0).for_each(|left| seen_at[values[left] as usize] = heap);
        for left in lefts(4) {
            budget::spend(self.rare_heaps.len() / 8);
            for &piece in self.rare_heaps.iter().take_while(|&&piece| piece < left) {
                if is_allowed(piece, left) {
                    seen_at[(values[piece] ^ values[left - piece]) as usize] = heap;
                }
            }
        }
        let unseen = |seen_at: &[usize], from: u32| {
            (from..).find(|&value| seen_at.get(value as usize) != Some(&heap)).unwrap_or(from)
        };
        let mut least = unseen(seen_at, 0);
        for piece in 1..=lefts(4).max().unwrap_or(0) / 2 {
            if !is_rare(least, self.mask) {
                break;
            }
            budget::tick();
            lefts(4)
                .filter(|&left| piece < left && is_allowed(piece, left))
                .for_each(|left| seen_at[(values[piece] ^ values[left - piece]) as usize] = heap);
            least = unseen(seen_at, least);
        }
        budget::spend(takes.len());
        seen_at.resize(seen_at.len().max((least as usize + 1).next_power_of_two()), usize::MAX);
        self.rare_heaps.extend((heap > 0 && is_rare(least, self.mask)).then_some(heap));
        least
    }
}
