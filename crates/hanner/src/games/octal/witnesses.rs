//! A quick proof that guessed heaps have every smaller rare value among their options.
//!
//! A split has the value `v` if its large piece has some value `a`, and its small piece has `a ^ v`.
//! The small piece can be chosen, so `a` is taken to be a frequent value. One comparison then tries
//! that split for a whole row of heaps, and succeeds far more often than an arbitrary split would.

use super::takes::Takes;
use super::values::Width;
use crate::budget;
use multiversion::multiversion;
use std::array::from_fn;
use std::cmp::Reverse;

/// So many heaps are tried at once. It is even.
pub(super) const ROW: usize = 64;
/// The small pieces are among so many first heaps, and as many last ones show which values are frequent.
const SAMPLE: usize = 1 << 16;
/// The most splits that are kept for a value and a parity.
const KEPT: usize = 256;
/// So many are tried before a look at whether more are needed.
const AT_ONCE: usize = 16;
/// After so many looks for each heap that still lacks a value, a scan of those heaps is cheaper.
const PATIENCE: usize = 32;
/// Where fewer than one in so many pairs of heaps have equal values, no value is frequent enough.
const FLAT: u64 = 64;

pub(super) struct Witnesses<T> {
    /// Values, each with the parity of the heaps that have it, the most frequent first.
    frequent: Vec<(T, usize)>,
    /// By the small piece's value, how much smaller than the heap the large one is: even and odd.
    distances: Vec<[Vec<usize>; 2]>,
}

impl<T: Width> Witnesses<T> {
    /// Those for the heaps after `values`, all of which are below `bound`, if they would save time.
    pub(super) fn new(takes: &Takes, values: &[T], bound: usize) -> Option<Witnesses<T>> {
        let (sample, mut counts) = (SAMPLE.min(values.len() / 2), vec![0_u64; 2 * bound]);
        for heap in values.len() - sample..values.len() {
            counts[2 * values[heap].index() + heap % 2] += 1;
        }
        let equal_pairs: u64 = counts.iter().map(|count| 2 * count * count).sum();
        if equal_pairs * FLAT < (sample as u64).pow(2) {
            return None;
        }
        let mut keys = Vec::from_iter((0..2 * bound).filter(|&key| counts[key] > 0));
        keys.sort_by_key(|&key| Reverse(counts[key]));
        let mut distances = vec![[Vec::new(), Vec::new()]; bound];
        for left in takes.lefts(2, values.len()) {
            budget::spend(SAMPLE.min(left) / 16);
            for piece in 1..=takes.half(left).min(SAMPLE) {
                let distance = values.len() - left + piece;
                let kept = &mut distances[values[piece].index()][distance % 2];
                kept.extend((kept.len() < KEPT).then_some(distance));
            }
        }
        let frequent = keys.into_iter().map(|key| (T::of(key / 2), key % 2)).collect();
        Some(Witnesses { frequent, distances })
    }

    /// Which heaps of the row from `start` on may lack a smaller rare value.
    pub(super) fn doubts(&self, is_rare: &[[bool; 2]], values: &[T], start: usize) -> [bool; ROW] {
        doubts(self, is_rare, values, start)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn doubts<T: Width>(
    witnesses: &Witnesses<T>,
    is_rare: &[[bool; 2]],
    values: &[T],
    start: usize,
) -> [bool; ROW] {
    let row = |start: usize| values[start..].first_chunk::<ROW>().expect("the row is known");
    // Flags are as wide as values, so that no vector has to be packed.
    let flag = |is_set: bool| if is_set { !T::of(0) } else { T::of(0) };
    let (guesses, mut doubts) = (row(start), [T::of(0); ROW]);
    let largest = guesses.iter().fold(T::of(0), |largest, &guess| largest.max(guess));
    let odd: [T; ROW] = from_fn(|i| flag((start % 2 + i) % 2 == 1));
    'values: for (value, &is_rare) in is_rare[..largest.index()].iter().enumerate() {
        if is_rare == [false; 2] {
            continue;
        }
        let (wanted, [if_even, if_odd]) = (T::of(value), is_rare.map(flag));
        let mut open: [T; ROW] = from_fn(|i| {
            flag(guesses[i] > wanted) & (odd[i] & if_odd | !odd[i] & if_even) & !doubts[i]
        });
        let mut tries = 0;
        'tries: for &(large, parity) in &witnesses.frequent {
            let distances = &witnesses.distances[(large ^ wanted).index()];
            for heap_parity in (0..2).filter(|&heap_parity| is_rare[heap_parity]) {
                for distances in distances[heap_parity ^ parity].chunks(AT_ONCE) {
                    for &distance in distances {
                        let pieces = row(start - distance);
                        open = from_fn(|i| open[i] & flag(pieces[i] != large));
                    }
                    budget::tick();
                    tries += 1;
                    let left = open
                        .iter()
                        .fold(0_u8, |left, &f| left.wrapping_add((f != T::of(0)).into()));
                    if left == 0 {
                        continue 'values;
                    }
                    if tries > PATIENCE * usize::from(left) {
                        break 'tries;
                    }
                }
            }
        }
        doubts = from_fn(|i| doubts[i] | open[i]);
    }
    doubts.map(|doubt| doubt != T::of(0))
}
