//! What an expression evaluates to.

mod arithmetic;
mod convert;
mod figures;
mod list;
mod order;
mod pool;
mod regions;
mod scoring;
mod tally;

use crate::eval::Function;
use crate::output::Report;
use hanner::rules::go::Go;
use hanner::scoring::Form;
use hanner::{Game, Number, Position, Thermograph};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use list::List;
pub(crate) use order::{Ranking, sort_by_keys};
pub use pool::Pool;
pub use regions::Regions;
pub use scoring::{Scored, ScoredBoard};
pub(crate) use tally::Counts;
pub use tally::{Check, Tally};

/// A value of the language. Rust's `==` on it is identity of form, which memoising needs;
/// [`Value::equals`] is the language's `==`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Value {
    /// An exact number.
    Number(Number),
    /// A normal-play value that is no number.
    Game(Game),
    /// A normal-play game with its moves kept.
    Position(Arc<Position>),
    /// A scoring game as a tree. One with no moves is a number, but keeps the conventions of scoring.
    Form(Form),
    /// A position of a scoring game.
    Scored(Arc<Scored>),
    /// A Go board.
    Go(Arc<Go>),
    /// A board that is kept as its regions.
    Endgame(Arc<Regions>),
    /// `true` or `false`.
    Bool(bool),
    /// A truth value that remembers the census behind it.
    Check(Arc<Check>),
    /// Text.
    Text(Arc<str>),
    /// A list.
    List(List),
    /// A list whose items are made on demand.
    Pool(Arc<Pool>),
    /// A table of counts.
    Tally(Arc<Tally>),
    /// A thermograph.
    Thermograph(Thermograph),
    /// A function.
    Function(Function),
    /// Text and tables for a person to read.
    Report(Arc<Report>),
}

const _: () = assert!(size_of::<Value>() == 24);

impl Value {
    /// The name of the type, as JSON output gives it.
    pub fn kind(&self) -> &'static str {
        match self {
            Value::Number(_) => "number",
            Value::Game(_) => "game",
            Value::Form(_) => "scoring game",
            Value::Position(_) | Value::Scored(_) | Value::Go(_) => "position",
            Value::Endgame(_) => "endgame",
            Value::Bool(_) | Value::Check(_) => "boolean",
            Value::Text(_) => "text",
            Value::List(_) | Value::Pool(_) => "list",
            Value::Tally(_) => "tally",
            Value::Thermograph(_) => "thermograph",
            Value::Function(_) => "function",
            Value::Report(_) => "report",
        }
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Number(a), Value::Number(b)) => a == b,
            (Value::Game(a), Value::Game(b)) => a == b,
            (Value::Position(a), Value::Position(b)) => a == b,
            (Value::Form(a), Value::Form(b)) => a == b,
            (Value::Scored(a), Value::Scored(b)) => a == b,
            (Value::Go(a), Value::Go(b)) => a == b,
            (Value::Endgame(a), Value::Endgame(b)) => a == b,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::List(a), Value::List(b)) => a == b,
            (Value::Pool(a), Value::Pool(b)) => a == b,
            (Value::Tally(a), Value::Tally(b)) => a == b,
            (Value::Thermograph(a), Value::Thermograph(b)) => a == b,
            (Value::Function(a), Value::Function(b)) => a == b,
            (Value::Check(a), Value::Check(b)) => Arc::ptr_eq(a, b),
            (Value::Report(a), Value::Report(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Number(x) => x.hash(state),
            Value::Game(game) => game.hash(state),
            Value::Position(position) => position.hash(state),
            Value::Form(form) => form.hash(state),
            Value::Scored(scored) => scored.hash(state),
            Value::Go(board) => board.hash(state),
            Value::Endgame(regions) => regions.hash(state),
            Value::Bool(truth) => truth.hash(state),
            Value::Text(text) => text.hash(state),
            Value::List(list) => list.hash(state),
            Value::Pool(pool) => pool.hash(state),
            Value::Thermograph(thermograph) => thermograph.hash(state),
            // Rare as keys, so their type alone will do.
            Value::Check(_) | Value::Tally(_) | Value::Function(_) | Value::Report(_) => {
                self.kind().hash(state)
            }
        }
    }
}
