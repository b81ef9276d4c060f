//! Values as text, as tables, as JSON and as CSV.

mod board;
mod csv;
mod json;
mod latex;
mod picture;
mod report;
mod sgf;
mod text;

pub(crate) use board::{boxes_board, go_lead};
pub use json::error_json;
pub use report::{Block, Report, Table};
pub use text::quoted;
