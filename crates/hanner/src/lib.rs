//! Exact values of combinatorial games.
//!
//! A [`Game`] is the canonical form of a short normal-play game. It is a `Copy` handle, so games
//! add, negate and compare like numbers, in their partial order.
//!
//! ```
//! use hanner::{Game, Number, Outcome};
//!
//! let g = Game::new([Game::from(2)], [Game::from(1).switch()]);
//! assert_eq!(g.to_string(), "{2|+-1}");
//! assert_eq!(g.temperature(), Number::from(1));
//! assert_eq!(g.residue(), Game::up());
//! assert_eq!((g - g).outcome(), Outcome::Previous);
//! assert_eq!(Game::star().partial_cmp(&Game::zero()), None);
//! ```
//!
//! A claim is tested on every small value with an ordinary iterator.
//!
//! ```
//! use hanner::normal::day;
//!
//! let values = day(3)?;
//! assert_eq!(values.len(), 1474);
//! assert_eq!(values.iter().filter(|g| g.is_hot()).count(), 1122);
//! # Ok::<(), hanner::Error>(())
//! ```
//!
//! Work that may be long runs under a [`Budget`], which ends it with a reason.
//!
//! ```
//! use hanner::{Budget, Game, Number, Stop};
//! use std::time::Duration;
//!
//! let budget = Budget::new().with_timeout(Duration::from_millis(20));
//! let endless = budget.run(|| (1..).map(|n| Game::from(n).switch()).sum::<Game>());
//! assert!(matches!(endless, Err(Stop::Timeout(_))));
//! ```
//!
//! To read the notation from text, use the `hanner-lang` crate.

pub mod budget;
pub mod draw;
mod error;
pub mod games;
mod graph;
pub mod graphs;
pub mod host;
pub mod loopy;
pub mod normal;
pub mod notation;
mod number;
pub mod pattern;
mod player;
pub mod position;
mod random;
pub mod rules;
pub mod scoring;
pub mod search;
mod solver;
pub mod table;
pub mod thermograph;

pub use budget::{Budget, Stop};
pub use error::{Error, Result};
pub use graph::Grundy;
pub use loopy::Loopy;
pub use normal::Game;
pub use notation::Style;
pub use number::Number;
pub use player::{Outcome, Pair, Player};
pub use position::Position;
pub use random::Random;
pub use solver::Solver;
pub use thermograph::Thermograph;
