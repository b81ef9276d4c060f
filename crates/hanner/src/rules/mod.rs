//! What a game tells about itself, and the boards that games are built on.

pub mod board;
mod display;
mod ruleset;
mod scoring;
mod stroke;

pub(crate) use display::grid_text;
pub use display::{Argument, Call, Diagram, Mark, Square, column_name};
pub use ruleset::{Ruleset, Signed};
pub use scoring::{ScoringMove, ScoringRuleset};
pub use stroke::Stroke;
