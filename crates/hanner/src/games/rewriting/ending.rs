//! A proof from the rules alone that play ends on every board.
//!
//! If no rule raises some quantity, a rule that lowers it is on no cycle, and can be left out of the rest of
//! the proof. The quantities are the count of cells with certain letters and, where all rules keep that, the
//! sum of their rows or columns.

use super::patterns::{Cell, Letters, Pattern, WALL};
use crate::budget;

/// Whether no cycle can be made of these patterns, whose letters are below `letters` or the wall.
pub(super) fn always_end<'a>(patterns: impl Iterator<Item = &'a Pattern>, letters: usize) -> bool {
    let mut patterns: Vec<&Pattern> = patterns.collect();
    let sets = (0..1 << letters).flat_map(|set: Letters| [set, set | 1 << WALL]);
    let weights: [fn(&Cell) -> i32; 5] =
        [|_| 1, |cell| cell.row, |cell| -cell.row, |cell| cell.column, |cell| -cell.column];
    loop {
        let before = patterns.len();
        for set in sets.clone() {
            for weight in weights {
                budget::spend(patterns.len());
                if patterns.iter().all(|pattern| most_gained(pattern, set, weight) <= 0) {
                    patterns.retain(|pattern| most_gained(pattern, set, weight) == 0);
                }
                // Otherwise the sum would depend on where on the board a rule is placed.
                let keeps_count = |pattern: &&Pattern| {
                    most_gained(pattern, set, |_| 1) == 0 && most_gained(pattern, set, |_| -1) == 0
                };
                if !patterns.iter().all(keeps_count) {
                    break;
                }
            }
        }
        if patterns.is_empty() || patterns.len() == before {
            return patterns.is_empty();
        }
    }
}

/// The most that a pattern can add to the weight of the cells with a letter of `set`.
fn most_gained(pattern: &[Cell], set: Letters, weight: fn(&Cell) -> i32) -> i64 {
    let gain = |cell: &Cell| {
        let is_in = set >> cell.writes? & 1 == 1;
        let befores = [(cell.accepts & set, true), (cell.accepts & !set, false)];
        let possible = befores.into_iter().filter(|&(letters, _)| letters != 0);
        possible
            .map(|(_, was_in)| i64::from(weight(cell)) * (i64::from(is_in) - i64::from(was_in)))
            .max()
    };
    pattern.iter().filter_map(gain).sum()
}
