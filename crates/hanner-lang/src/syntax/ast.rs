//! The tree of a logical line. Nodes lie in one vector, so no depth of nesting makes a drop recurse.

use crate::Error;
use crate::source::Source;
use hanner::{Game, Number, Pair};
use std::ops::Range;
use std::sync::Arc;

/// The index of a node.
pub(crate) type Id = usize;

#[derive(Default)]
pub(crate) struct Code {
    pub(crate) source: Arc<Source>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) spans: Vec<Range<usize>>,
    pub(crate) statements: Vec<Statement>,
    /// How many local variables the longest statement needs.
    pub(crate) slots: usize,
}

impl Code {
    pub(crate) fn text(&self, id: Id) -> &str {
        &self.source.text[self.spans[id].clone()]
    }

    #[cold]
    pub(crate) fn locate(&self, id: Id, error: Error) -> Error {
        error.at(&self.source, self.spans[id].clone())
    }
}

pub(crate) enum Statement {
    Expression(Id),
    Assign { name: String, value: Id },
    Define { name: String, parameters: Vec<String>, body: Id },
    Assert { claim: Id, message: Option<Id> },
}

impl Statement {
    /// The part that does the work.
    pub(crate) fn expression(&self) -> Id {
        let (Statement::Expression(id)
        | Statement::Assign { value: id, .. }
        | Statement::Define { body: id, .. }
        | Statement::Assert { claim: id, .. }) = self;
        *id
    }
}

/// What a text spells out whole.
#[derive(Clone)]
pub(crate) enum Constant {
    Number(Number),
    /// It is no number.
    Game(Game),
    Bool(bool),
    Text(Arc<str>),
}

impl From<Game> for Constant {
    fn from(game: Game) -> Constant {
        game.as_number().map_or(Constant::Game(game), |x| Constant::Number(x.clone()))
    }
}

#[derive(Clone)]
pub(crate) enum Node {
    Constant(Constant),
    /// Resolving turns it into one of the next two.
    Name(String),
    Local(usize),
    Global(usize),
    List(Vec<Id>),
    Braces(Pair<Vec<Id>>),
    /// A scoring game. Each side has options, or else an atom.
    Angles(Box<Pair<(Vec<Id>, Option<Id>)>>),
    /// `+-`, before a game or a list of them.
    Switch(Id),
    Negate(Id),
    Not(Id),
    Binary(Operator, Id, Id),
    /// `a < b <= c`.
    Compare(Id, Vec<(Relation, Id)>),
    /// `or` if the value that decides is true, `and` if it is false.
    Logic {
        decisive: bool,
        first: Id,
        second: Id,
    },
    Conditional {
        condition: Id,
        then: Id,
        otherwise: Id,
    },
    Index(Id, Id),
    Slice(Id, Box<[Option<Id>; 3]>),
    Call {
        function: Id,
        arguments: Vec<Id>,
        keywords: Box<[(String, Id)]>,
    },
    Comprehension(Box<Comprehension>),
}

#[derive(Clone)]
pub(crate) struct Comprehension {
    pub(crate) element: Id,
    /// The first is always a `For`.
    pub(crate) clauses: Vec<Clause>,
    /// The name and slot of each variable, once resolved.
    pub(crate) variables: Vec<(String, usize)>,
}

/// A pattern is a node too: a name, or a list of patterns.
#[derive(Clone, Copy)]
pub(crate) enum Clause {
    For { pattern: Id, pool: Id },
    Let { pattern: Id, value: Id },
    If(Id),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Remainder,
    Power,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    NotIn,
}
