//! The traits that a game implements, and the games that Hanner knows: one file for each.

pub mod amazons;
pub mod board;
pub mod boxes;
pub mod clobber;
pub mod coins;
pub mod colouring;
mod display;
pub mod domineering;
pub mod go;
pub mod hackenbush;
pub mod heaps;
pub mod konane;
pub mod octal;
mod ruleset;
mod scoring;
pub mod switching;
pub mod toads_and_frogs;

pub use display::{Argument, Call, Diagram, Mark, cell_name, column_name};
pub use ruleset::{Ruleset, Signed};
pub use scoring::{ScoringMove, ScoringRuleset};
