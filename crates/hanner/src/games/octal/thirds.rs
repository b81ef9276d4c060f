//! The Grundy values of a game that may leave three heaps.

use crate::budget;

/// A set of values, as bits.
type Set = Vec<u64>;

/// For each size, the values of its splits into two heaps.
#[derive(Default)]
pub(super) struct Thirds(Vec<Set>);

/// The word with each bit i moved to i ^ `change`.
fn turned(mut word: u64, change: usize) -> u64 {
    for bit in (0..6).filter(|bit| change >> bit & 1 != 0) {
        let distance = 1 << bit;
        let lower = u64::MAX / ((1 << distance) + 1);
        word = (word & lower) << distance | (word >> distance) & lower;
    }
    word
}

impl Thirds {
    pub(super) fn next(&mut self, takes: &[(u64, u8)], values: &[u32]) -> u32 {
        let heap = values.len();
        let words = (values.iter().max().map_or(0, |&largest| largest as usize) / 64 + 1)
            .next_power_of_two();
        while self.0.len() <= heap {
            let (size, mut set) = (self.0.len(), vec![0; words]);
            budget::spend(size / 8);
            (1..=size / 2).for_each(|piece| add(&mut set, values[piece] ^ values[size - piece]));
            self.0.push(set);
        }
        // A third heap turns a whole set. Those with the same low bits are joined first, and turned once.
        let mut sets = vec![vec![0; words]; 64];
        for &(take, digit) in takes {
            let Some(left) = heap.checked_sub(take as usize) else { break };
            if digit & if left == 0 { 1 } else { 2 } != 0 {
                add(&mut sets[0], if left == 0 { 0 } else { values[left] });
            }
            let none = (digit & 4 != 0).then_some((0, left));
            let smallest = (1..=if digit & 8 != 0 { left / 3 } else { 0 })
                .map(|piece| (values[piece] as usize, left - piece));
            for (value, rest) in none.into_iter().chain(smallest) {
                budget::spend(1 + words / 16);
                let set = &mut sets[value % 64];
                self.0[rest].iter().enumerate().for_each(|(i, word)| set[i ^ (value / 64)] |= word);
            }
        }
        let word = |i: usize| {
            sets.iter().enumerate().fold(0, |all, (change, set)| all | turned(set[i], change))
        };
        let gap = (0..words).map(|i| (i, word(i))).find(|&(_, word)| word != u64::MAX);
        gap.map_or(64 * words as u32, |(i, word)| 64 * i as u32 + word.trailing_ones())
    }
}

fn add(set: &mut Set, value: u32) {
    set[value as usize / 64] |= 1 << (value % 64);
}
