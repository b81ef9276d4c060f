//! Patterns in sequences. Each is fitted on the first terms, and must then hold for all the others.

mod recurrence;

use crate::{Game, Number, budget};
use std::ops::Sub;

/// What holds from some term on, counted from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pattern<T> {
    /// `a(n + period) = a(n) + saltus`.
    Periodic {
        /// The least one.
        period: usize,
        /// `None` for 0.
        saltus: Option<T>,
    },
    /// For each remainder of `n`, the coefficients of a polynomial in `n`, from the constant one up.
    Polynomials(Vec<Vec<Number>>),
    /// `a(n)` is the sum of `a(n - 1)`, `a(n - 2)` and so on, times these.
    Recurrence(Vec<Number>),
}

/// A pattern that is not proved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Guess<T> {
    /// The pattern.
    pub pattern: Pattern<T>,
    /// The first term that it describes.
    pub start: usize,
    /// How many terms fix it. All later ones test it.
    pub fitted: usize,
}

/// The highest degree of a polynomial.
pub const MAX_DEGREE: usize = 8;
/// The most classes of remainders.
pub const MAX_CLASSES: usize = 720;
pub use recurrence::MAX_ORDER;

/// The most terms on which a pattern may be fitted: it needs a third of all, and three, for its test.
pub fn most_fitted(terms: usize) -> usize {
    terms.saturating_sub(terms.div_ceil(3).max(3))
}

/// For each shift from 1 up, the first index from which the values equal those so much later.
/// This is the Z-algorithm, from the end.
pub(crate) fn repeats<T: PartialEq>(values: &[T]) -> impl Iterator<Item = (usize, usize)> {
    let length = values.len();
    let back = move |i: usize| &values[length - 1 - i];
    budget::reserve::<usize>(length);
    let (mut matched, mut window) = (vec![0; length], 0..0);
    (1..length).map(move |shift| {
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
        (shift, length - shift - run)
    })
}

/// Whether the last `count` values may also stand earlier. Where they do not, this is mostly far quicker
/// to see than by [`repeats`].
pub(crate) fn end_may_recur<T: PartialEq>(values: &[T], count: usize) -> bool {
    let (earlier, end) = values.split_at(values.len() - count);
    let Some(head) = end.first_chunk::<16>() else { return true };
    let mut steps = values.len();
    budget::spend(steps / 64);
    values.windows(head.len()).take(earlier.len()).enumerate().any(|(start, window)| {
        window.first_chunk() == Some(head) && {
            // Near misses could take quadratic time, so after too many it gives up.
            let agreed = values[start..].iter().zip(end).take_while(|(a, b)| a == b).count();
            steps = steps.saturating_sub(agreed);
            agreed == count || steps == 0
        }
    })
}

/// The start and the period that take fewest terms, among those that come round once more in full.
fn shortest_period<T: PartialEq>(values: &[T], most: usize) -> Option<(usize, usize)> {
    let fits = |&(period, start): &(usize, usize)| {
        start + period <= most && start + 2 * period <= values.len()
    };
    let (period, start) =
        repeats(values).take(most).filter(fits).min_by_key(|(period, start)| period + start)?;
    Some((start, period))
}

/// An eventual period, in terms of any kind.
pub fn period<T: PartialEq, S>(terms: &[T]) -> Option<Guess<S>> {
    let (start, period) = shortest_period(terms, most_fitted(terms.len()))?;
    Some(Guess {
        pattern: Pattern::Periodic { period, saltus: None },
        start,
        fitted: start + period,
    })
}

fn differences<T: Clone + Sub<Output = T>>(terms: &[T], stride: usize) -> Vec<T> {
    budget::reserve::<T>(terms.len());
    let later = terms.iter().skip(stride).inspect(|_| budget::tick());
    later.zip(terms).map(|(b, a)| b.clone() - a.clone()).collect()
}

fn period_with_saltus<T: Clone + PartialEq + Sub<Output = T>>(terms: &[T]) -> Option<Guess<T>> {
    let most = most_fitted(terms.len()).checked_sub(1)?;
    let (start, period) = shortest_period(&differences(terms, 1), most)?;
    let saltus = Some(terms[start + period].clone() - terms[start].clone());
    Some(Guess { pattern: Pattern::Periodic { period, saltus }, start, fitted: start + period + 1 })
}

/// The simplest pattern in values of games.
pub fn in_games(terms: &[Game]) -> Option<Guess<Game>> {
    period(terms).or_else(|| period_with_saltus(terms))
}

/// The simplest pattern in numbers: the one that fewest terms fix.
pub fn in_numbers(terms: &[Number]) -> Option<Guess<Number>> {
    let mut best = period(terms);
    let room = |best: &Option<Guess<Number>>| {
        best.as_ref().map_or(most_fitted(terms.len()), |best| best.fitted - 1)
    };
    best = period_with_saltus(terms).filter(|guess| guess.fitted <= room(&best)).or(best);
    for classes in 1..=MAX_CLASSES {
        for degree in 1..=MAX_DEGREE {
            best = polynomials(terms, classes, degree, room(&best)).or(best);
        }
    }
    recurrence::find(terms, room(&best)).or(best)
}

/// A polynomial for each remainder, if no more than `room` terms fix them.
fn polynomials(
    terms: &[Number],
    classes: usize,
    degree: usize,
    room: usize,
) -> Option<Guess<Number>> {
    let span = classes * (degree + 1);
    if span > room || span + classes > terms.len() {
        return None;
    }
    // The difference of one order more than the degree, from the term at `first` on.
    let vanishes = |first: usize| {
        budget::spend(degree);
        let (mut sum, mut weight) = (Number::ZERO, 1_i64);
        for i in 0..=degree + 1 {
            sum += &(Number::from(weight) * &terms[first + i * classes]);
            weight = -weight * (degree + 1 - i) as i64 / (i as i64 + 1);
        }
        sum.is_zero()
    };
    let start = (0..terms.len() - span).rfind(|&first| !vanishes(first)).map_or(0, |last| last + 1);
    if start + span > room || start + span + classes > terms.len() {
        return None;
    }
    let polynomial = |class: usize| {
        let first = start + (class + classes - start % classes) % classes;
        let points: Vec<Number> =
            terms[first..].iter().step_by(classes).take(degree + 1).cloned().collect();
        through(first, classes, points)
    };
    Some(Guess {
        pattern: Pattern::Polynomials((0..classes).map(polynomial).collect()),
        start,
        fitted: start + span,
    })
}

/// The polynomial that has these values at `first`, `first + step` and so on, by Newton's differences.
fn through(first: usize, step: usize, mut values: Vec<Number>) -> Vec<Number> {
    let (mut sum, mut basis) = (vec![Number::ZERO; values.len()], vec![Number::ONE]);
    for i in 0..sum.len() {
        sum.iter_mut().zip(&basis).for_each(|(total, own)| *total += &(own * &values[0]));
        // The next basis is this one times (n - root) / (step * (i + 1)).
        let (root, scale) = (Number::from(first + i * step), Number::from(step * (i + 1)));
        let at = |power: Option<usize>| {
            power.and_then(|power| basis.get(power)).cloned().unwrap_or_default()
        };
        let next = |power: usize| {
            (at(power.checked_sub(1)) - &root * at(Some(power)))
                .divide(&scale)
                .expect("it is positive")
        };
        (basis, values) = ((0..=basis.len()).map(next).collect(), differences(&values, 1));
    }
    sum
}
