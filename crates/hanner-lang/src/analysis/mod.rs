//! The reports of `hanner analyze`.

mod games;
mod positions;
mod scoring;

use crate::output::Report;
use crate::{Result, Value};

/// The report on a sum, given its parts.
pub(crate) fn report(parts: &[Value]) -> Result<Report> {
    match parts {
        [list] if list.is_sequence() => hanner::budget::deeper(|| report(&list.to_list()?)),
        _ if parts.iter().any(Value::is_scoring) => scoring::report(parts),
        _ if parts.iter().any(|part| matches!(part, Value::Position(_))) => {
            positions::report(parts)
        }
        _ => games::report(parts),
    }
}
