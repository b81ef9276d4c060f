//! What an expression evaluates to.

mod arithmetic;
mod choices;
mod convert;
mod figures;
mod function;
mod identity;
mod list;
mod order;
mod playable;
mod pool;
mod position;
mod regions;
mod report;
mod scored;
mod sequence;
mod tally;
mod text;
mod worth;
mod writer;

use hanner::{Number, Thermograph};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use function::Definition;
pub use function::Function;
pub use list::List;
pub(crate) use order::{Ranking, sort_by_keys};
pub use playable::{Action, Playable, Setup, Step};
pub(crate) use playable::{only_score, standing};
pub(crate) use pool::Numbered;
pub use pool::Pool;
pub use regions::Regions;
pub use report::{Block, Fact, Report, Table};
pub use scored::Scored;
pub(crate) use sequence::{place, span};
pub(crate) use tally::Counts;
pub use tally::{Check, Tally};
pub use text::Text;
pub use worth::{Convention, Worth};
pub use writer::{Writer, quoted};

/// A value of the language. Rust's `==` on it is identity of form, which memoising needs;
/// [`Value::equals`] is the language's `==`.
#[derive(Clone, Debug)]
// With a tag of one byte, the rest is copied from an odd address, which stalls the processor.
#[repr(u64)]
pub enum Value {
    /// An exact number.
    Number(Number),
    /// A game in one of the theories. A normal-play one is no number.
    Worth(Worth),
    /// A game with its moves kept.
    Position(Arc<dyn Playable>),
    /// `true` or `false`.
    Bool(bool),
    /// A truth value that remembers the census behind it.
    Check(Arc<Check>),
    /// Text.
    Text(Text),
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

/// The type of a value, as users know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Kind {
    Number,
    Game,
    ScoringGame,
    Position,
    Endgame,
    Boolean,
    Text,
    List,
    Tally,
    Thermograph,
    Function,
    Report,
}

impl Kind {
    /// Its name in messages, and in JSON output.
    pub const fn name(self) -> &'static str {
        match self {
            Kind::Number => "number",
            Kind::Game => "game",
            Kind::ScoringGame => "scoring game",
            Kind::Position => "position",
            Kind::Endgame => "endgame",
            Kind::Boolean => "boolean",
            Kind::Text => "text",
            Kind::List => "list",
            Kind::Tally => "tally",
            Kind::Thermograph => "thermograph",
            Kind::Function => "function",
            Kind::Report => "report",
        }
    }
}

impl Value {
    /// Moves it out of its place.
    #[inline]
    pub(crate) fn take(&mut self) -> Value {
        std::mem::replace(self, Value::Bool(false))
    }

    /// The value, if it is an integer that fits a machine word.
    #[inline]
    pub(crate) fn as_small(&self) -> Option<i64> {
        if let Value::Number(x) = self { x.to_i64() } else { None }
    }

    /// Its type.
    pub fn kind(&self) -> Kind {
        match self {
            Value::Number(_) => Kind::Number,
            Value::Worth(Worth::Normal(_) | Worth::Loopy(_)) => Kind::Game,
            Value::Worth(Worth::Scoring(_)) => Kind::ScoringGame,
            Value::Position(position) => position.kind(),
            Value::Bool(_) | Value::Check(_) => Kind::Boolean,
            Value::Text(_) => Kind::Text,
            Value::List(_) | Value::Pool(_) => Kind::List,
            Value::Tally(_) => Kind::Tally,
            Value::Thermograph(_) => Kind::Thermograph,
            Value::Function(_) => Kind::Function,
            Value::Report(_) => Kind::Report,
        }
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Value) -> bool {
        match self {
            Value::Number(a) => matches!(other, Value::Number(b) if a == b),
            Value::Worth(a) => matches!(other, Value::Worth(b) if a == b),
            Value::Position(a) => {
                matches!(other, Value::Position(b) if Arc::ptr_eq(a, b) || **a == **b)
            }
            Value::Bool(a) => matches!(other, Value::Bool(b) if a == b),
            Value::Text(a) => matches!(other, Value::Text(b) if a == b),
            Value::List(a) => matches!(other, Value::List(b) if a == b),
            Value::Pool(a) => matches!(other, Value::Pool(b) if a == b),
            Value::Tally(a) => matches!(other, Value::Tally(b) if Arc::ptr_eq(a, b) || a == b),
            Value::Thermograph(a) => matches!(other, Value::Thermograph(b) if a == b),
            Value::Function(a) => matches!(other, Value::Function(b) if a == b),
            Value::Check(a) => matches!(other, Value::Check(b) if Arc::ptr_eq(a, b)),
            Value::Report(a) => matches!(other, Value::Report(b) if Arc::ptr_eq(a, b)),
        }
    }
}

impl Eq for Value {}

impl Hash for Value {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Value::Number(x) => x.hash(state),
            Value::Worth(worth) => worth.hash(state),
            Value::Position(position) => position.hash(state),
            Value::Bool(truth) => truth.hash(state),
            Value::Text(text) => text.hash(state),
            Value::List(list) => list.hash(state),
            Value::Pool(pool) => pool.hash(state),
            Value::Thermograph(thermograph) => thermograph.hash(state),
            Value::Function(function) => function.0.address().hash(state),
            // Rare as keys, so their type alone will do.
            Value::Check(_) | Value::Tally(_) | Value::Report(_) => self.kind().hash(state),
        }
    }
}
