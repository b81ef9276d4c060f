//! The language of Hanner: the notation of combinatorial games, inside a small expression
//! language whose comprehensions run on every core.
//!
//! ```
//! use hanner_lang::{Value, eval};
//!
//! let hot = eval("count(is_hot(g) for g in day(3))")?;
//! assert_eq!(hot, Value::from(1122_i64));
//!
//! let g = eval("{2|1||0} + *")?.to_game()?;
//! assert_eq!(g.temperature().to_string(), "3/4");
//! # Ok::<(), hanner_lang::Error>(())
//! ```
//!
//! A [`Session`] keeps variables between inputs, and runs scripts under a budget.

// A new kind of value must be met by every match, and never slip into a `_`.
#![warn(clippy::wildcard_enum_match_arm)]

mod analysis;
pub mod builtins;
mod error;
mod eval;
pub mod games;
mod load;
pub mod output;
pub mod play;
mod session;
mod source;
#[allow(clippy::wildcard_enum_match_arm, reason = "it matches tokens and nodes, never values")]
mod syntax;
mod value;

pub use analysis::PATIENCE;
pub use error::{Error, Result};
pub use eval::{Shard, Sharding};
pub use games::from_bytes;
pub use session::{Answer, Session};
pub use syntax::{Script, decoded, is_complete, is_name};
pub use value::{
    Check, Convention, Function, Kind, List, Playable, Pool, Regions, Scored, Tally, Text, Value,
    Worth, Writer,
};

/// The result of the last statement of `source`, in a new session with the default budget.
pub fn eval(source: &str) -> Result<Value> {
    Session::new().eval(source)
}
