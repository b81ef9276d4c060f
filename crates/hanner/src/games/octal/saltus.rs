//! A proof that the values of a hexadecimal game rise by a power of 2 with each period.
//!
//! Write a value as its *high* part, the quotient by the saltus, and its low part. A period more adds 1 to
//! the high part and keeps the low one. By induction the pattern holds for every heap if, in a stretch of
//! large heaps:
//!
//! 1. No option can ever equal the heap's value. The high parts of an option's heaps have a Nim-sum that is
//!    at most their sum, and of the same parity. A period more adds 1 to that sum and to the heap's own high
//!    part. So it is enough that, where the low parts agree, the sum is smaller or of the other parity.
//! 2. Each smaller value is that of a *plain* option: one heap has its high part, and the others' cancel.
//!    A period more on the first heap gives the value plus the saltus. For a small value the other two heaps
//!    are large, and a period more on both gives the same value.

use crate::budget;
use crate::pattern::repeats;

/// From `start` on, a heap `length` larger has a value `saltus` larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The preperiod.
    pub start: usize,
    /// The period.
    pub length: usize,
    /// It is 0 for a plain period.
    pub saltus: u32,
    /// How many values the proof needs.
    pub(super) needs: usize,
}

/// `options` gives the heaps, perhaps empty, that each move from a heap leaves.
pub(super) fn proved<I: Iterator<Item = [u64; 3]>>(
    values: &[u32],
    longest_take: usize,
    options: impl Fn(u64) -> I,
) -> Option<Period> {
    let steps: Vec<i64> =
        values.windows(2).map(|pair| i64::from(pair[1]) - i64::from(pair[0])).collect();
    let (length, start) =
        repeats(&steps).find(|(length, start)| 3 * (start + length) <= steps.len())?;
    let saltus = values[start + length]
        .checked_sub(values[start])
        .filter(|saltus| saltus.is_power_of_two())?;
    // With a longer period, more options are plain.
    [1, 2, 4].into_iter().find_map(|times| {
        let needs = proof(
            values,
            start.max(1),
            (times * length, saltus.checked_mul(times as u32)?),
            longest_take,
            &options,
        )?;
        Some(Period { start, length, saltus, needs })
    })
}

/// How many values it takes, if it succeeds.
fn proof<I: Iterator<Item = [u64; 3]>>(
    values: &[u32],
    start: usize,
    (period, saltus): (usize, u32),
    longest_take: usize,
    options: impl Fn(u64) -> I,
) -> Option<usize> {
    let high = |heap: u64| values[heap as usize] / saltus;
    // A value is small if its high part is at most 1 above all in the preperiod.
    let small = (0..start as u64).map(high).max()? + 1;
    let last_small = values.iter().rposition(|value| value / saltus <= small)?;
    let first = 3 * last_small.max(start + period) + longest_take + 1;
    let needs = first + 2 * period;
    let holds = |heap: usize| {
        let (value, own) = (values[heap], high(heap as u64));
        let mut is_reached = vec![false; value as usize];
        for pieces in options(heap as u64) {
            budget::tick();
            let sum = pieces.iter().fold(0, |sum, &piece| sum ^ values[piece as usize]);
            let [a, b, c] = pieces.map(high);
            if (sum ^ value).is_multiple_of(saltus)
                && (a + b + c).checked_sub(own).is_some_and(|excess| excess.is_multiple_of(2))
            {
                return false;
            }
            if sum < value && (a == b || a == c || b == c) {
                is_reached[sum as usize] = true;
            }
        }
        is_reached.into_iter().all(|is_reached| is_reached)
    };
    (needs <= values.len() && (first..needs).all(holds)).then_some(needs)
}
