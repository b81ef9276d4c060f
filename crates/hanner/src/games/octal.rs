//! The rules of octal and subtraction games, their Grundy values, and proofs of their periods.

use crate::budget;
use crate::error::{Result, undefined};
use crate::rules::{Argument, Call};
use crate::table::remembered;
use parking_lot::RwLock;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// How many counters may be taken from a heap, and what may be left.
#[derive(Debug)]
pub struct Octal {
    /// Each count with its digit: 1 allows leaving nothing, 2 one heap, and 4 two heaps.
    takes: Vec<(u64, u8)>,
    sequence: RwLock<Sequence>,
}

/// The Grundy values so far.
#[derive(Debug, Default)]
struct Sequence {
    values: Vec<u32>,
    /// The preperiod and the period, once proved.
    period: Option<(usize, usize)>,
}

impl PartialEq for Octal {
    fn eq(&self, other: &Octal) -> bool {
        self.takes == other.takes
    }
}

impl Eq for Octal {}

impl Hash for Octal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.takes.len().hash(state);
    }
}

impl Octal {
    /// A solver has one object for each rule, so that its values are computed once.
    fn shared(takes: Vec<(u64, u8)>) -> Arc<Octal> {
        #[derive(Default)]
        struct Rules;
        remembered(Rules, takes.clone(), || Arc::new(Octal { takes, sequence: RwLock::default() }))
    }

    /// The game of a code such as `0.137`. Before the point, `4` allows splitting without taking.
    pub fn from_code(code: &str) -> Result<Arc<Octal>> {
        let Some((whole @ ("" | "0" | "4"), digits)) = code.trim().split_once('.') else {
            return undefined(format!(
                "`{code}` is no octal code: it must start with `0.` or `4.`, as `0.77` does"
            ));
        };
        let digit = |(take, digit): (u64, char)| match digit.to_digit(8) {
            Some(digit) => Ok((take, digit as u8)),
            None => undefined(format!("`{digit}` is no octal digit: a code has only 0 to 7")),
        };
        let mut takes = (0..)
            .zip(whole.chars().chain(['0']).take(1).chain(digits.chars()))
            .map(digit)
            .collect::<Result<Vec<_>>>()?;
        takes.retain(|&(_, digit)| digit != 0);
        Ok(Octal::shared(takes))
    }

    /// The game in which a move takes one of these numbers of counters.
    pub fn subtraction(counts: &[u64]) -> Result<Arc<Octal>> {
        if counts.contains(&0) {
            return undefined("a move must take at least one counter");
        }
        let counts: std::collections::BTreeSet<u64> = counts.iter().copied().collect();
        Ok(Octal::shared(counts.into_iter().map(|take| (take, 3)).collect()))
    }

    pub(super) fn call(&self) -> Call {
        if self.takes == [(1, 7), (2, 7)] {
            return Call::new("kayles", []);
        }
        if self.takes.iter().all(|take| take.1 == 3) {
            return Call::new(
                "subtraction",
                [Argument::counts(self.takes.iter().map(|take| take.0))],
            );
        }
        let mut code = vec![b'0'; self.longest_take() + 1];
        self.takes.iter().for_each(|&(take, digit)| code[take as usize] += digit);
        code.insert(1, b'.');
        Call::new("octal", [Argument::Text(code.into_iter().map(char::from).collect())])
    }

    fn longest_take(&self) -> usize {
        self.takes.last().map_or(0, |take| take.0 as usize)
    }

    /// The two heaps, perhaps empty, that each move leaves.
    pub(super) fn remainders(&self, size: u64) -> impl Iterator<Item = [u64; 2]> {
        self.takes.iter().take_while(move |take| take.0 <= size).flat_map(move |&(take, digit)| {
            let left = size - take;
            let whole = (digit & if left == 0 { 1 } else { 2 } != 0).then_some([0, left]);
            whole.into_iter().chain(
                (1..=if digit & 4 != 0 { left / 2 } else { 0 })
                    .map(move |piece| [piece, left - piece]),
            )
        })
    }

    pub(super) fn most_moves(&self, size: u64) -> u64 {
        self.takes.iter().fold(0, |moves: u64, take| {
            moves.saturating_add(if take.1 & 4 != 0 { size / 2 + 1 } else { 1 })
        })
    }

    /// The Grundy value of a heap. Once a period is proved, any size is instant.
    pub fn grundy(&self, size: u64) -> u64 {
        loop {
            let sequence = self.sequence.read();
            let index = match sequence.period {
                Some((start, period)) if size >= start as u64 => {
                    start as u64 + (size - start as u64) % period as u64
                }
                _ => size,
            };
            if let Some(&value) =
                usize::try_from(index).ok().and_then(|index| sequence.values.get(index))
            {
                return value.into();
            }
            drop(sequence);
            self.extend(usize::try_from(size).unwrap_or(usize::MAX));
        }
    }

    /// The preperiod and the period, if the heaps up to `limit` are enough to prove them.
    pub fn period(&self, limit: usize) -> Option<(usize, usize)> {
        loop {
            let (period, known) = {
                let sequence = self.sequence.read();
                (sequence.period, sequence.values.len())
            };
            if period.is_some() || known > limit {
                return period.filter(|&(start, period)| {
                    self.heaps_to_prove(start, period) <= limit.saturating_add(1)
                });
            }
            self.extend(limit);
        }
    }

    /// Guy and Smith: if the values repeat this far, each later heap has the same options as the
    /// heap one period smaller. Without splitting, one move's reach is far enough.
    fn heaps_to_prove(&self, start: usize, period: usize) -> usize {
        let splits = self.takes.iter().any(|take| take.1 & 4 != 0);
        (start.max(1) + period)
            .saturating_mul(1 + usize::from(splits))
            .saturating_add(self.longest_take() + 1)
    }

    /// Computes a further stretch of values, not past the heap `last`. No lock is held meanwhile.
    fn extend(&self, last: usize) {
        let mut values = self.sequence.read().values.clone();
        let length = (values.len() + values.len() / 4 + 64).min(last.saturating_add(1));
        budget::reserve::<[u32; 8]>(length);
        let mut sieve = Sieve::new(&values);
        while values.len() < length {
            values.push(sieve.next(&self.takes, &values));
        }
        let period = self.proved_period(&values);
        let mut sequence = self.sequence.write();
        if values.len() > sequence.values.len() {
            *sequence = Sequence { values, period };
        }
    }

    /// The Z-algorithm, from the end: for each shift, how far back the values repeat.
    fn proved_period(&self, values: &[u32]) -> Option<(usize, usize)> {
        let length = values.len();
        let back = |i: usize| values[length - 1 - i];
        let (mut matched, mut window) = (vec![0; length], 0..0);
        (1..length).find_map(|shift| {
            let mut run = if shift < window.end {
                matched[shift - window.start].min(window.end - shift)
            } else {
                0
            };
            while shift + run < length && back(run) == back(shift + run) {
                run += 1;
            }
            matched[shift] = run;
            if shift + run > window.end {
                window = shift..shift + run;
            }
            let start = length - shift - run;
            (self.heaps_to_prove(start, shift) <= length).then_some((start, shift))
        })
    }
}

/// Finds each next value without trying every split (the sparse space method).
///
/// Call a value *rare* if it has an even number of the bits of a mask. A split is *common* only if
/// one piece is rare, so the few rare heaps give all common options. The other splits are tried
/// only until each smaller rare value has turned up.
struct Sieve {
    mask: u32,
    rare_heaps: Vec<usize>,
    /// For each value, the last heap that had it among its options.
    seen_at: Vec<usize>,
}

fn is_rare(value: u32, mask: u32) -> bool {
    (value & mask).count_ones().is_multiple_of(2)
}

impl Sieve {
    fn new(values: &[u32]) -> Sieve {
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
        Sieve { mask, rare_heaps, seen_at: vec![usize::MAX; bound as usize] }
    }

    fn next(&mut self, takes: &[(u64, u8)], values: &[u32]) -> u32 {
        let (heap, seen_at) = (values.len(), &mut self.seen_at);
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
                seen_at[(values[piece] ^ values[left - piece]) as usize] = heap;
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
                .filter(|&left| piece < left)
                .for_each(|left| seen_at[(values[piece] ^ values[left - piece]) as usize] = heap);
            least = unseen(seen_at, least);
        }
        budget::spend(takes.len());
        seen_at.resize(seen_at.len().max((least as usize + 1).next_power_of_two()), usize::MAX);
        self.rare_heaps.extend((heap > 0 && is_rare(least, self.mask)).then_some(heap));
        least
    }
}
