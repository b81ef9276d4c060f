//! The reports of `hanner analyze`.

mod boxes;
mod endgame;
mod games;
mod go;
mod positions;
mod scoring;

use crate::output::Report;
use crate::value::Regions;
use crate::{Result, Value};
use hanner::budget;
use std::time::Duration;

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
    let (sum, any) =
        (|| Value::sum(parts.iter().cloned()), |test: fn(&Value) -> bool| parts.iter().any(test));
    match parts {
        [list] if list.is_sequence() => budget::deeper(|| report(&list.to_list()?)),
        _ if any(|part| matches!(part, Value::Go(_) | Value::Endgame(_))) => match sum()? {
            ref board @ Value::Endgame(ref regions) => endgame::report(board, regions),
            board => go::report(&board),
        },
        _ if any(|part| part.as_boxes().is_ok()) => boxes::report(&sum()?),
        _ if any(Value::is_scoring) => scoring::report(parts),
        _ if any(Value::keeps_moves) => positions::report(parts),
        [_] => games::report(parts),
        // The canonical form of many hot parts can be out of reach, while all else is not.
        _ => budget::try_for(PATIENCE / 5, || games::report(parts))
            .unwrap_or_else(|| report(&[Regions::new(parts)?.into()])),
    }
}
