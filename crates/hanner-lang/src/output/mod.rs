//! Values as JSON, CSV, LaTeX and pictures.

mod csv;
mod json;
mod latex;
mod picture;

pub use crate::value::{Block, Fact, Report, Table, quoted};
pub use json::error_json;
