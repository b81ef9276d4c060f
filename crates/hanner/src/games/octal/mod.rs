//! The rules of octal, hexadecimal and subtraction games, their Grundy values, and proofs of their periods.

mod guess;
mod saltus;
mod scan;
mod share;
mod sieve;
mod sparse;
mod takes;
mod thirds;
mod values;
mod witnesses;

use crate::budget;
use crate::error::{Result, undefined};
use crate::pattern::{end_may_recur, repeats};
use crate::rules::{Argument, Call};
use crate::table::remembered;
use parking_lot::RwLock;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use takes::Takes;
use thirds::Thirds;
use values::{Values, with_list};

pub use saltus::Period;

/// How many counters may be taken from a heap, and what may be left.
#[derive(Debug)]
pub struct Octal {
    /// Each count with its digit: 1 allows leaving nothing, 2 one heap, 4 two heaps, and 8 three.
    takes: Vec<(u64, u8)>,
    /// Whether two heaps that are left must differ.
    is_unequal: bool,
    sequence: RwLock<Sequence>,
}

/// The Grundy values so far.
#[derive(Debug, Default)]
struct Sequence {
    values: Values,
    /// Once it is proved.
    period: Option<Period>,
}

impl PartialEq for Octal {
    fn eq(&self, other: &Octal) -> bool {
        (&self.takes, self.is_unequal) == (&other.takes, other.is_unequal)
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
    fn shared(takes: Vec<(u64, u8)>, is_unequal: bool) -> Arc<Octal> {
        #[derive(Default)]
        struct Rules;
        let key = (takes.clone(), is_unequal);
        remembered(Rules, key, || {
            Arc::new(Octal { takes, is_unequal, sequence: RwLock::default() })
        })
    }

    /// The game of a code such as `0.137`. Before the point, `4` allows splitting without taking.
    pub fn from_code(code: &str) -> Result<Arc<Octal>> {
        Octal::from_digits(code, 8, ["octal", "`0.` or `4.`, as `0.77` does", "0 to 7"])
    }

    /// The game of a code such as `0.3F`, in which 8 allows leaving three heaps.
    pub fn from_hexadecimal_code(code: &str) -> Result<Arc<Octal>> {
        let start = "`0.`, `4.`, `8.` or `C.`, as `0.3F` does";
        Octal::from_digits(code, 16, ["hexadecimal", start, "0 to 9 and A to F"])
    }

    fn from_digits(code: &str, radix: u32, [kind, start, digits]: [&str; 3]) -> Result<Arc<Octal>> {
        let only_splits = |whole: &str| {
            whole.is_empty()
                || whole.len() == 1
                    && u8::from_str_radix(whole, radix).is_ok_and(|digit| digit & 3 == 0)
        };
        let Some((whole, rest)) =
            code.trim().split_once('.').filter(|(whole, _)| only_splits(whole))
        else {
            return undefined(format!("`{code}` is no {kind} code: it must start with {start}"));
        };
        let digit = |(take, digit): (u64, char)| match digit.to_digit(radix) {
            Some(digit) => Ok((take, digit as u8)),
            None => undefined(format!("`{digit}` is no {kind} digit: a code has only {digits}")),
        };
        let mut takes = (0..)
            .zip(whole.chars().chain(['0']).take(1).chain(rest.chars()))
            .map(digit)
            .collect::<Result<Vec<_>>>()?;
        takes.retain(|&(_, digit)| digit != 0);
        Ok(Octal::shared(takes, false))
    }

    /// Grundy's game: a move splits a heap into two of different sizes.
    pub fn grundys_game() -> Arc<Octal> {
        Octal::shared(vec![(0, 4)], true)
    }

    /// The game in which a move takes one of these numbers of counters.
    pub fn subtraction(counts: &[u64]) -> Result<Arc<Octal>> {
        if counts.contains(&0) {
            return undefined("a move must take at least one counter");
        }
        let counts: std::collections::BTreeSet<u64> = counts.iter().copied().collect();
        Ok(Octal::shared(counts.into_iter().map(|take| (take, 3)).collect(), false))
    }

    pub(super) fn call(&self) -> Call {
        if self.is_unequal {
            return Call::new("grundys_game", []);
        }
        if self.takes == [(1, 7), (2, 7)] {
            return Call::new("kayles", []);
        }
        if self.takes.iter().all(|take| take.1 == 3) {
            return Call::new(
                "subtraction",
                [Argument::counts(self.takes.iter().map(|take| take.0))],
            );
        }
        let mut digits = vec![0; self.longest_take() + 1];
        self.takes.iter().for_each(|&(take, digit)| digits[take as usize] = digit);
        let mut code: String = digits.iter().map(|digit| format!("{digit:X}")).collect();
        code.insert(1, '.');
        Call::new(
            if self.most_heaps() == 3 { "hexadecimal" } else { "octal" },
            [Argument::Text(code)],
        )
    }

    fn longest_take(&self) -> usize {
        self.takes.last().map_or(0, |take| take.0 as usize)
    }

    /// The most heaps that a move leaves, or 1 if that is less.
    pub fn most_heaps(&self) -> usize {
        self.takes.iter().map(|take| take.1.ilog2().max(1) as usize).max().unwrap_or(1)
    }

    /// The three heaps, perhaps empty, that each move leaves.
    pub(super) fn remainders(&self, size: u64) -> impl Iterator<Item = [u64; 3]> {
        self.takes.iter().take_while(move |take| take.0 <= size).flat_map(move |&(take, digit)| {
            let left = size - take;
            let whole = (digit & if left == 0 { 1 } else { 2 } != 0).then_some([0, 0, left]);
            let half =
                if digit & 4 == 0 { 0 } else { left.saturating_sub(self.is_unequal.into()) / 2 };
            let two = (1..=half).map(move |piece| [0, piece, left - piece]);
            let three = (1..=if digit & 8 == 0 { 0 } else { left / 3 })
                .flat_map(move |a| (a..=(left - a) / 2).map(move |b| [a, b, left - a - b]));
            whole.into_iter().chain(two).chain(three)
        })
    }

    pub(super) fn most_moves(&self, size: u64) -> u64 {
        let of_take = |&(_, digit): &(u64, u8)| match digit {
            8.. => (size / 3 + 2).saturating_mul(size / 4 + 2),
            4.. => size / 2 + 1,
            _ => 1,
        };
        self.takes.iter().map(of_take).fold(0, u64::saturating_add)
    }

    /// The Grundy value of a heap. Once a period is proved, any size is instant.
    pub fn grundy(&self, size: u64) -> u64 {
        loop {
            let sequence = self.sequence.read();
            let (index, rise) = match sequence.period {
                Some(Period { start, length, saltus, .. }) if size >= start as u64 => {
                    let (past, length) = (size - start as u64, length as u64);
                    (start as u64 + past % length, u128::from(past / length) * u128::from(saltus))
                }
                _ => (size, 0),
            };
            if let Some(value) =
                usize::try_from(index).ok().and_then(|index| sequence.values.get(index))
            {
                let value = u64::try_from(rise + value as u128);
                return value
                    .unwrap_or_else(|_| budget::too_large("a nimber may be at most 2^64 - 1"));
            }
            drop(sequence);
            self.extend(usize::try_from(size).unwrap_or(usize::MAX));
        }
    }

    /// The preperiod and the period, if the heaps up to `limit` prove them and there is no saltus.
    pub fn period(&self, limit: usize) -> Option<(usize, usize)> {
        let period = self.period_with_saltus(limit).filter(|period| period.saltus == 0)?;
        Some((period.start, period.length))
    }

    /// The period, if the heaps up to `limit` are enough to prove it.
    pub fn period_with_saltus(&self, limit: usize) -> Option<Period> {
        loop {
            let (period, known) = {
                let sequence = self.sequence.read();
                (sequence.period, sequence.values.len())
            };
            if period.is_some() || known > limit {
                return period.filter(|period| period.needs <= limit.saturating_add(1));
            }
            self.extend(limit);
        }
    }

    /// Computes a further stretch of values, not past the heap `last`. No lock is held meanwhile.
    fn extend(&self, last: usize) {
        let known = self.sequence.read().values.len();
        // One heap at a time would copy the values for each, so a stretch is never very short.
        let length = (known + known / 4 + 64).min(last.saturating_add(1).max(known + known / 16));
        let mut values = self.sequence.read().values.with_space_for(length);
        if self.most_heaps() == 3 {
            let (mut list, mut thirds) = (values.widened(), Thirds::default());
            (list.len()..length).for_each(|_| list.push(thirds.next(&self.takes, &list)));
            values = Values::Wide(list);
        } else {
            sieve::extend(&Takes::new(&self.takes, self.is_unequal), &mut values, length);
        }
        let period = self.proved_period(&values);
        let mut sequence = self.sequence.write();
        if values.len() > sequence.values.len() {
            *sequence = Sequence { values, period };
        }
    }

    /// Guy and Smith: if the values repeat for long enough, each later heap has the same options as the
    /// heap one period smaller, since the largest heap that a move leaves can lose a period.
    fn proved_period(&self, values: &Values) -> Option<Period> {
        if self.is_unequal {
            return None;
        }
        let (heaps, take) = (self.most_heaps(), self.longest_take());
        let period = |(length, start): (usize, usize)| {
            let needs = (start.max(1) + length).saturating_mul(heaps).saturating_add(take + 1);
            (needs <= values.len()).then_some(Period { start, length, saltus: 0, needs })
        };
        let repeated = values.len() - values.len().saturating_sub(take + 1) / heaps;
        let plain = with_list!(values, list => {
            end_may_recur(list, repeated).then(|| repeats(list).find_map(period)).flatten()
        });
        if plain.is_some() || heaps < 3 {
            return plain;
        }
        saltus::proved(&values.widened(), take, |size| self.remainders(size))
    }
}
