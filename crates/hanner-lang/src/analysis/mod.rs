//! The reports of `hanner analyze`, for the games that have none of their own.

mod endgame;
mod games;
mod positions;
mod scoring;

use crate::Result;
use crate::value::{Playable, Regions, Report, Value};
use hanner::budget;
use std::time::Duration;

pub(crate) use scoring::add_scores;

/// How long a report waits for a figure that it can go without, unless a timeout is given.
pub const PATIENCE: Duration = Duration::from_secs(10);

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
    if let [_] = parts {
        return games::report(parts);
    }
    // The canonical form of many hot parts can be out of reach, while all else is not.
    budget::try_for(PATIENCE / 5, || games::report(parts))
        .unwrap_or_else(|| report(&[Regions::new(parts)?.into()]))
}
