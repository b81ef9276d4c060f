//! Games that are written in the language. Only the checks of their arguments are in Rust.

pub(super) mod grids;
pub(super) mod heaps;
pub(super) mod others;

use crate::{Result, Value};
use hanner::rules::board::Cells;

/// The heading of them all in the reference.
const TOPIC: &str = "Games with a definition";

/// One row of these letters, in their case and without spaces.
fn row(text: &Value, letters: &str) -> Result<String> {
    let cells = Cells::parse(text.as_text()?, letters)?;
    if cells.rows() > 1 {
        return Err(text.is_not("one row"));
    }
    Ok(cells.iter().map(|(_, letter)| letter).collect())
}
