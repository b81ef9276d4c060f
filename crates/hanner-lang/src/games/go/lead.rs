//! Scores as Go players write them.

use hanner::games::go::Interval;
use hanner::{Number, Pair};

/// Such as `B+2.5`.
pub(super) fn lead(score: &Number) -> String {
    let size = score.abs().to_decimal(15).unwrap_or_else(|| score.abs().to_string());
    if score.is_zero() {
        "level".into()
    } else {
        format!("{}+{size}", if score.is_positive() { 'B' } else { 'W' })
    }
}

/// The same for the scores when each player wins every ko.
pub(super) fn lead_range(Pair([high, low]): Pair<Number>) -> String {
    if high == low { lead(&high) } else { format!("{} to {}", lead(&low), lead(&high)) }
}

/// To the nearest tenth.
pub(super) fn rounded(figure: &Number) -> Number {
    let tenths = (figure * Number::from(10) + Number::ONE.half()).floor();
    tenths.divide(&10.into()).expect("it is not 0")
}

/// A count for a person: to a tenth, and as a range where its bounds are further apart.
pub(super) fn rough_lead(count: &Interval) -> String {
    lead_range(Pair::new(rounded(&count.high), rounded(&count.low)))
}
