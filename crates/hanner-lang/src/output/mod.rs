//! Values as text, as tables, as JSON and as CSV.

mod csv;
mod json;
mod report;
mod text;

pub use json::error_json;
pub use report::{Block, Report, Table};
pub use text::quoted;
