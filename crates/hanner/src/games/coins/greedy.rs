//! What taking the larger end secures in one row.

use crate::{Number, budget};
use std::ops::{Add, Sub};

/// The margin against the best replies, with each tie broken for the worse. It takes O(n²) time and
/// O(n) memory.
pub(super) fn secured(row: &[Number]) -> Number {
    let whole = |scale: Number, coin: &Number| {
        let larger = Number::from((coin * &scale).denominator()) * scale;
        larger.to_i64().map(|_| larger)
    };
    let in_words = || {
        let scale = row.iter().try_fold(Number::ONE, whole)?;
        let total = (row.iter().map(Number::abs).sum::<Number>() * &scale).to_i64()?;
        let words = row.iter().map(|coin| (coin * &scale).to_i64()).collect::<Option<Vec<_>>>()?;
        // No margin is further from 0 than the total.
        let margin = match i32::try_from(total) {
            Ok(_) => by_length(&Vec::from_iter(words.iter().map(|&coin| coin as i32))).into(),
            Err(_) => by_length(&words),
        };
        Number::from(margin).divide(&scale).ok()
    };
    in_words().unwrap_or_else(|| by_length(row))
}

/// Finds the margin of each stretch of the row from those that are one coin shorter.
fn by_length<T: Clone + Default + Ord>(row: &[T]) -> T
where
    for<'a> &'a T: Add<Output = T> + Sub<Output = T>,
{
    let (mut shorter, mut margins) = (vec![T::default(); row.len() + 1], Vec::new());
    for length in 1..=row.len() {
        budget::spend(shorter.len() / 16);
        let ends = row.iter().zip(&row[length - 1..]);
        let stretches = ends.zip(shorter[1..].iter().zip(&shorter));
        if (row.len() - length).is_multiple_of(2) {
            margins.extend(stretches.map(|((first, last), (after_first, after_last))| {
                let (left, right) = (after_first + first, after_last + last);
                let left_or_else = if first >= last { &left } else { &right };
                let right_or_else = if last >= first { &right } else { &left };
                left_or_else.min(right_or_else).clone()
            }));
        } else {
            margins.extend(stretches.map(|((first, last), (after_first, after_last))| {
                (after_first - first).min(after_last - last)
            }));
        }
        std::mem::swap(&mut shorter, &mut margins);
        margins.clear();
    }
    shorter.swap_remove(0)
}
