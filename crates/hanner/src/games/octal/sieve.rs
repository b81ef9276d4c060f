//! The Grundy values of a game that leaves at most two heaps, block by block.
//!
//! Each value depends on those before it, so threads can share only a part of the work on a block: to
//! try the moves that leave no heap of the block, and to check values that were guessed.

use super::guess::{Barred, GROUP};
use super::scan::Scan;
use super::share::{WORTH_SHARING, share};
use super::sparse::Space;
use super::takes::Takes;
use super::values::{Values, Width, with_list};
use super::witnesses::{ROW, Witnesses};

/// The most heaps that are guessed before they are checked.
const LONGEST_GUESS: usize = 1 << 18;
/// Without a sparse space. In a longer block, the moves inside it would change more values.
const BLOCK: usize = 128;

/// Adds values until there are `length`.
pub(super) fn extend(takes: &Takes, values: &mut Values, length: usize) {
    while values.len() < length {
        if let Some(large) = with_list!(values, list => extend_below_bound(takes, list, length)) {
            values.push(large);
        }
    }
}

/// Ends early with the first value that has more bits than those before it, and does not add that.
fn extend_below_bound<T: Width>(
    takes: &Takes,
    values: &mut Vec<T>,
    length: usize,
) -> Option<usize> {
    let bits = values.iter().fold(T::of(0), |bits, &value| bits | value);
    let bound = (bits.index() + 1).next_power_of_two();
    let mut sieve = Sieve { takes, values, bound, scan: Scan::new(bound) };
    match Space::find(takes, sieve.values, bound) {
        Some(space) => sieve.extend_sparse(space, length),
        None => sieve.extend_dense(length),
    }
    (values.len() < length).then_some(bound)
}

/// It stops short at a heap whose value is `bound`.
struct Sieve<'a, T> {
    takes: &'a Takes,
    values: &'a mut Vec<T>,
    /// A power of 2 above all values, and so above all options.
    bound: usize,
    scan: Scan<T>,
}

impl<T: Width> Sieve<'_, T> {
    fn extend_sparse(&mut self, mut space: Space<T>, length: usize) {
        let (takes, bound) = (self.takes, self.bound);
        let witnesses = Witnesses::new(takes, self.values, bound);
        let mut barred = Barred::new::<T>(bound);
        while self.values.len() < length {
            let start = self.values.len();
            // The work past a wrong guess is lost, so a block is short soon after a rare heap.
            let block = ((start - space.last_rare_heap) / 4).clamp(GROUP, LONGEST_GUESS);
            let end = length.min(start + (1 << block.ilog2()));
            barred.guess(takes, &space, self.values, end);
            let heap =
                self.first_wrong(&space, witnesses.as_ref(), start).unwrap_or(self.values.len());
            if heap == end {
                continue;
            }
            self.values.truncate(heap);
            let Some(value) = self.scan.first_missing(takes, self.values, heap, 0..bound) else {
                return;
            };
            space.add(takes, heap, T::of(value));
            self.values.push(T::of(value));
        }
    }

    /// The first heap from `start` on that lacks a rare option below its guessed value.
    fn first_wrong(
        &mut self,
        space: &Space<T>,
        witnesses: Option<&Witnesses<T>>,
        start: usize,
    ) -> Option<usize> {
        let (takes, values) = (self.takes, &self.values[..]);
        let heaps = values.len() - start;
        let steps = heaps * self.bound * if witnesses.is_some() { 1 } else { 8 };
        let wrong = share(0..heaps.div_ceil(ROW), steps, &mut self.scan, |scan, wrong, row| {
            let row = start + row * ROW..values.len().min(start + (row + 1) * ROW);
            let doubts = match witnesses {
                _ if !wrong.is_empty() => return,
                Some(witnesses) if row.len() == ROW => {
                    witnesses.doubts(&space.is_rare, values, row.start)
                }
                _ => [true; ROW],
            };
            wrong.extend(row.zip(doubts).find(|&(heap, is_doubtful)| {
                let rare = &space.rare_values[heap % 2];
                let smaller = rare.iter().copied().take_while(|&rare| rare < values[heap].index());
                is_doubtful && scan.first_missing(takes, values, heap, smaller).is_some()
            }));
        });
        wrong.first().map(|&(heap, _)| heap)
    }

    fn extend_dense(&mut self, length: usize) {
        let (takes, bound) = (self.takes, self.bound);
        while self.values.len() < length {
            let start = self.values.len();
            let heaps = start..length.min(start + BLOCK);
            let steps = heaps.len() * takes.splitting().len() * (start / 2);
            // What the heaps before the block leave missing is mostly the value itself.
            let shared = if steps < WORTH_SHARING { 0..0 } else { heaps.clone() };
            let floors = share(shared, steps, &mut self.scan, |scan, floors, heap| {
                floors.push(scan.first_missing(takes, self.values, heap, 0..bound));
            });
            for heap in heaps {
                let mut least_from =
                    |floor: usize| self.scan.first_missing(takes, self.values, heap, floor..bound);
                let value = match floors.get(heap - start) {
                    Some(&Some(floor)) if is_reached_within(takes, self.values, start, floor) => {
                        least_from(floor + 1)
                    }
                    Some(&floor) => floor,
                    None => least_from(0),
                };
                let Some(value) = value else { return };
                self.values.push(T::of(value));
            }
        }
    }
}

/// Whether a move from the next heap has this value, if none does that leaves only heaps below `start`.
fn is_reached_within<T: Width>(takes: &Takes, values: &[T], start: usize, value: usize) -> bool {
    let mut is_reached = false;
    takes.unsplit(values, values.len(), |option| is_reached |= option == value);
    is_reached
        || takes.lefts(2, values.len()).any(|left| {
            (1..=takes.half(left).min(left.saturating_sub(start)))
                .any(|piece| (values[piece] ^ values[left - piece]).index() == value)
        })
}
