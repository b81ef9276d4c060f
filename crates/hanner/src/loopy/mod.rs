//! Normal play in which positions may repeat. Endless play is a draw. Conventions are those of CGSuite 2.2.

mod canonical;
mod chart;
mod duel;
mod figures;
mod form;
mod fusion;
mod named;
mod order;
mod progress;
mod sidling;
mod store;
mod sum;
mod value;

pub use chart::{Chart, Charted};
pub use form::{Choice, Sketch};
pub(crate) use progress::{Cycle, distance};
pub(crate) use store::Side;
pub use value::Loopy;
