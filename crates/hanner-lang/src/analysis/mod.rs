//! The reports of `hanner analyze`, for the games that have none of their own.

mod endgame;
mod games;
mod loopy;
mod positions;
mod scoring;

use crate::Result;
use crate::value::{Playable, Regions, Report, Value, Worth};
use hanner::budget;
use hanner::normal::Summands;
use std::time::Duration;

pub(crate) use scoring::add_scores;

/// How long a report waits for a figure that it can go without, unless a timeout is given.
pub const PATIENCE: Duration = Duration::from_secs(10);

/// About the steps that a fifth of that time allows.
const ADDING_STEPS: u64 = 1 << 23;

impl Value {
    /// The report of `hanner analyze`.
    pub fn analysis(&self) -> Result<Report> {
        report(std::slice::from_ref(self))
    }
}

/// The report on a sum, given its parts.
pub(crate) fn report(parts: &[Value]) -> Result<Report> {
    if let [list] = parts
        && list.is_sequence()
    {
        return budget::deeper(|| report(&list.to_list()?));
    }
    if parts.iter().any(Value::keeps_moves) {
        let sum = Value::sum(parts.iter().cloned())?;
        return match (sum.known(Playable::report)?, sum.position_of::<Regions>()) {
            (Some(own), _) => Ok(own),
            (None, Some(regions)) => endgame::report(&sum, regions),
            (None, None) if sum.is_scoring() => scoring::report(&sum, parts),
            (None, None) => positions::report(&sum),
        };
    }
    if parts.iter().any(|part| matches!(part, Value::Worth(Worth::Loopy(_)))) {
        return loopy::report(parts);
    }
    if let [_] = parts {
        return games::report(parts);
    }
    // The canonical form of many hot parts can be out of reach, while all else is not.
    let sum: Summands = parts.iter().map(Value::to_game).collect::<Result<_>>()?;
    let whole = || sum.value_within(ADDING_STEPS).map(|_| games::report(parts));
    budget::try_for(PATIENCE / 5, whole).flatten().unwrap_or_else(|| report_by_regions(parts))
}

/// The report on a sum of values, which is on its terms if it cannot be added up soon.
pub(crate) fn report_on_terms(sum: &Summands) -> Result<Report> {
    let value = sum.value_within(ADDING_STEPS);
    match value.is_none().then(|| sum.listed()).flatten() {
        Some(terms) => report_by_regions(&Vec::from_iter(terms.into_iter().map(Value::from))),
        None => report(&[value.unwrap_or_else(|| sum.value()).into()]),
    }
}

fn report_by_regions(parts: &[Value]) -> Result<Report> {
    report(&[Regions::new(parts)?.into()])
}
