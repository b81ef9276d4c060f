//! What a game tells about itself, and the boards that games are built on.

pub mod board;
mod display;
mod ruleset;
mod scoring;
mod states;
mod stroke;

pub(crate) use display::grid_text;
pub use display::{Argument, Call, Diagram, Foreign, Mark, Square, column_name};
pub use ruleset::{Convention, Rated, Ruleset, Signed, listed};
pub(crate) use ruleset::{each_region, mark_of};
pub use scoring::{ScoringMove, ScoringRuleset};
pub use states::StateRules;
pub use stroke::{Stroke, name_of};
