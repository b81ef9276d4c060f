//! Normal play in which positions may repeat. Endless play is a draw. Conventions are those of CGSuite 2.2.

mod canonical;
mod chart;
mod duds;
mod duel;
mod figures;
mod fusion;
mod named;
mod order;
mod progress;
mod sidling;
mod simplify;
mod sketch;
mod store;
mod sum;
mod value;

pub use chart::{Chart, Charted};
pub(crate) use progress::{Cycle, distance};
pub use sketch::{Choice, Sketch};
pub(crate) use store::Side;
pub use value::Loopy;
