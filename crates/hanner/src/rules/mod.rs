//! The traits that a game implements, and the games that Hanner knows.

pub mod coins;
mod scoring;

pub use scoring::{ScoringMove, ScoringRuleset};
