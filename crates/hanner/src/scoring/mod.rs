//! Scoring games: play ends with a score, which Left wants high and Right low.
//!
//! A [`Form`] is a game tree, kept as it was written. Whether two forms are equal depends on the
//! [`Class`] of games that they may be added to.
//!
//! ```
//! use hanner::scoring::{Class, Form};
//! use hanner::{Number, Player};
//! use std::cmp::Ordering;
//!
//! let g = Form::new([Form::from(5)], [Form::from(1)])?;
//! assert_eq!((g + g).score(Player::Left), Number::from(6));
//! assert_eq!(Class::Milnor.compare(g + g, Form::from(6))?, Some(Ordering::Equal));
//! assert_eq!(*g.thermograph()?.temperature(), Number::from(2));
//! # Ok::<(), hanner::Error>(())
//! ```

mod class;
mod form;
mod guaranteed;
mod milnor;
mod passing;
mod reduce;
mod sum;
mod well_tempered;

pub use class::Class;
pub use form::{Form, Side};
pub(crate) use passing::{Passing, passing, with_standing_score};
