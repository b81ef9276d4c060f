//! Linear recurrences with constant coefficients.

use super::{Guess, Pattern};
use crate::{Number, budget};

/// The most terms before a recurrence takes over.
pub const MAX_ORDER: usize = 32;

/// How far the term at `n` is from what the recurrence says, given as 1 and its negated coefficients.
fn discrepancy(terms: &[Number], n: usize, polynomial: &[Number]) -> Number {
    budget::spend(polynomial.len());
    polynomial.iter().zip(terms[..=n].iter().rev()).map(|(weight, term)| weight * term).sum()
}

/// The shortest recurrence, by Berlekamp and Massey, if no more than `room` terms fix it.
pub(super) fn find(terms: &[Number], room: usize) -> Option<Guess<Number>> {
    let (mut current, mut previous) = (vec![Number::ONE], vec![Number::ONE]);
    let (mut length, mut gap, mut last_error) = (0, 1, Number::ONE);
    for n in 0..terms.len() {
        let error = discrepancy(terms, n, &current);
        if error.is_zero() {
            gap += 1;
            continue;
        }
        let longer = if 2 * length <= n { n + 1 - length } else { length };
        if longer > MAX_ORDER || 2 * longer > room {
            return None;
        }
        let (scale, mut mended) = (error.divide(&last_error).ok()?, current.clone());
        mended.resize(mended.len().max(previous.len() + gap), Number::ZERO);
        mended[gap..].iter_mut().zip(&previous).for_each(|(own, other)| *own -= &(&scale * other));
        let old = std::mem::replace(&mut current, mended);
        gap += 1;
        if longer > length {
            (previous, length, gap, last_error) = (old, longer, 1, error);
        }
    }
    let order = current.iter().rposition(|weight| !weight.is_zero()).filter(|&order| order > 0)?;
    let coefficients = current[1..=order].iter().map(|weight| -weight).collect();
    Some(Guess {
        pattern: Pattern::Recurrence(coefficients),
        start: length - order,
        fitted: 2 * length,
    })
}
