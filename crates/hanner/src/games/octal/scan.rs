//! The least value that no move from a heap reaches, without a look at every split.

use super::takes::Takes;
use super::values::Width;
use crate::budget;
use multiversion::multiversion;

/// So many values are compared at once.
const LANES: usize = 64;
/// The most splits of one take that are listed at once.
const LONGEST_RUN: usize = 1024;
/// To start a search costs as much as to mark so many values.
const SEARCH_COST: usize = 12;

/// One thread's space for work on a heap.
///
/// Most values turn up within a few splits, and marking those finds them all at once. A straggler is
/// found sooner by a search for it alone, which compares many splits in one instruction. Neither is
/// known to be better beforehand, so both get the same time.
#[derive(Clone)]
pub(super) struct Scan<T> {
    /// The values that need no search.
    seen: Vec<bool>,
    /// The values of the splits that are listed so far, the most uneven first.
    splits: Vec<T>,
    /// How many those are for each take.
    depth: usize,
}

impl<T: Width> Scan<T> {
    /// All values are below `bound`, which is a power of 2.
    pub(super) fn new(bound: usize) -> Scan<T> {
        Scan { seen: vec![false; bound], splits: Vec::new(), depth: 0 }
    }

    /// The first of the `wanted` values that no move from `heap` has. A move counts only if `values`
    /// has all the heaps that it leaves.
    pub(super) fn first_missing(
        &mut self,
        takes: &Takes,
        values: &[T],
        heap: usize,
        wanted: impl Iterator<Item = usize>,
    ) -> Option<usize> {
        first_missing(self, takes, values, heap, wanted)
    }

    /// About where `wanted` is among the splits, from the place `from` on.
    #[inline(always)]
    fn search(
        &mut self,
        takes: &Takes,
        values: &[T],
        heap: usize,
        mut from: usize,
        wanted: T,
    ) -> Option<usize> {
        loop {
            if let Some(place) = find(&self.splits[from..], wanted) {
                return Some(from + place);
            }
            from = self.splits.len();
            self.list_more(takes, values, heap);
            if from == self.splits.len() {
                return None;
            }
        }
    }

    #[inline(always)]
    fn list_more(&mut self, takes: &Takes, values: &[T], heap: usize) {
        let run = self.depth.clamp(LANES, LONGEST_RUN);
        for left in takes.lefts(2, heap) {
            let first = (left + 1).saturating_sub(values.len()).max(1) + self.depth;
            let end = (first + run).min(takes.half(left) + 1);
            if first < end {
                let (small, large) = (&values[first..end], &values[left + 1 - end..=left - first]);
                self.splits.extend(small.iter().zip(large.iter().rev()).map(|(&a, &b)| a ^ b));
            }
        }
        self.depth += run;
        budget::spend(run / 256 * takes.splitting().len());
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn first_missing<T: Width, I: Iterator<Item = usize>>(
    scan: &mut Scan<T>,
    takes: &Takes,
    values: &[T],
    heap: usize,
    mut wanted: I,
) -> Option<usize> {
    scan.seen.fill(false);
    takes.unsplit(values, heap, |value| scan.seen[value] = true);
    scan.splits.clear();
    scan.depth = 0;
    budget::spend(1 + (scan.seen.len() + takes.len()) / 64);
    let (mut marked, mut cost) = (0, 0);
    loop {
        let value = wanted.find(|&value| !scan.seen[value])?;
        let Some(place) = scan.search(takes, values, heap, marked, T::of(value)) else {
            return Some(value);
        };
        cost += SEARCH_COST + (place - marked) * size_of::<T>() / 128;
        let due = cost.min(scan.splits.len());
        if due >= marked + LANES {
            let (seen, (groups, _)) = (&mut scan.seen[..], scan.splits[marked..due].as_chunks());
            // To read a whole group first keeps the reads from waiting for the writes.
            for &group in groups {
                let group: [T; 8] = group;
                group.iter().for_each(|value| seen[value.index()] = true);
            }
            marked += 8 * groups.len();
        }
    }
}

/// The start of the first group of values that has `wanted`.
#[inline(always)]
fn find<T: Width>(values: &[T], wanted: T) -> Option<usize> {
    // With no early exit inside a group, the compiler makes vector instructions of it.
    let has = |group: &[T]| group.iter().fold(false, |has, &value| has | (value == wanted));
    let (groups, rest) = values.as_chunks::<LANES>();
    for (i, group) in groups.iter().enumerate() {
        if has(group) {
            return Some(i * LANES);
        }
    }
    has(rest).then_some(groups.len() * LANES)
}
