//! The tree of a logical line. Nodes lie in one vector, so no depth of nesting makes a drop recurse.

use crate::Error;
use crate::source::Source;
use hanner::{Game, Loopy, Number, Pair};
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
    /// A definition assigns a [`Lambda`].
    Assign {
        name: String,
        value: Id,
    },
    Assert {
        claim: Id,
        message: Option<Id>,
    },
    /// The node is the file's name.
    Import(Id),
}

impl Statement {
    /// The part that does the work.
    pub(crate) fn expression(&self) -> Id {
        let (Statement::Expression(id)
        | Statement::Assign { value: id, .. }
        | Statement::Assert { claim: id, .. }
        | Statement::Import(id)) = self;
        *id
    }

    /// Gives all its parts.
    pub(crate) fn nodes(&self, mut node: impl FnMut(Id)) {
        node(self.expression());
        if let Statement::Assert { message: Some(message), .. } = self {
            node(*message);
        }
    }
}

/// What a text spells out whole.
#[derive(Clone)]
pub(crate) enum Constant {
    Number(Number),
    /// It is no number.
    Game(Loopy),
    Bool(bool),
    Text(Arc<str>),
}

impl From<Loopy> for Constant {
    fn from(game: Loopy) -> Constant {
        let number = game.as_short().and_then(Game::as_number);
        number.map_or(Constant::Game(game), |x| Constant::Number(x.clone()))
    }
}

#[derive(Clone)]
// A plain tag spares the evaluator the decoding of a packed one.
#[repr(u8)]
pub(crate) enum Node {
    /// Resolving turns it into one of the next two.
    Constant(Constant),
    Integer(i64),
    /// An index among the program's constants.
    Known(usize),
    /// Resolving turns it into one of the next two.
    Name(String),
    Local(usize),
    Global(usize),
    List(Vec<Id>),
    Braces(Pair<Vec<Id>>),
    /// Braces with a label, which is known by how many others are open around it.
    Labelled(usize, Id),
    /// An option that leads back to such braces.
    Back(usize),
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
    Lambda(Box<Lambda>),
    /// `body where pattern = value`. Of several names, the first is outermost.
    Where {
        pattern: Id,
        value: Id,
        body: Id,
    },
}

impl Node {
    /// Gives the nodes directly below it, patterns included.
    pub(crate) fn children(&self, mut child: impl FnMut(Id)) {
        match self {
            Node::Constant(_)
            | Node::Integer(_)
            | Node::Known(_)
            | Node::Name(_)
            | Node::Local(_)
            | Node::Global(_)
            | Node::Back(_) => {}
            Node::List(items) => items.iter().copied().for_each(child),
            Node::Braces(sides) => sides.iter().flatten().copied().for_each(child),
            Node::Angles(sides) => {
                for (options, atom) in sides.iter() {
                    options.iter().chain(atom).copied().for_each(&mut child);
                }
            }
            Node::Switch(a) | Node::Negate(a) | Node::Not(a) | Node::Labelled(_, a) => child(*a),
            Node::Binary(_, a, b) | Node::Index(a, b) | Node::Logic { first: a, second: b, .. } => {
                [*a, *b].into_iter().for_each(child)
            }
            Node::Compare(first, links) => {
                child(*first);
                links.iter().for_each(|link| child(link.1));
            }
            Node::Conditional { condition: a, then: b, otherwise: c }
            | Node::Where { pattern: a, value: b, body: c } => {
                [*a, *b, *c].into_iter().for_each(child)
            }
            Node::Slice(list, bounds) => {
                child(*list);
                bounds.iter().flatten().copied().for_each(child);
            }
            Node::Call { function, arguments, keywords } => {
                child(*function);
                arguments.iter().copied().for_each(&mut child);
                keywords.iter().for_each(|keyword| child(keyword.1));
            }
            Node::Comprehension(comprehension) => {
                for clause in &comprehension.clauses {
                    match *clause {
                        Clause::For { pattern, pool: value } | Clause::Let { pattern, value } => {
                            [pattern, value].into_iter().for_each(&mut child)
                        }
                        Clause::If(condition) => child(condition),
                    }
                }
                child(comprehension.element);
            }
            Node::Lambda(lambda) => child(lambda.body),
        }
    }
}

/// A function. Its frame starts with its parameters.
#[derive(Clone, Default)]
pub(crate) struct Lambda {
    /// A parameter that is a pattern has its text as its name, and the body unpacks it.
    pub(crate) parameters: Vec<String>,
    pub(crate) body: Id,
    /// The text of the body alone.
    pub(crate) span: Range<usize>,
    /// The local variables from around it that it uses, once resolved.
    pub(crate) captures: Vec<Capture>,
    /// How many local variables it has, once resolved.
    pub(crate) slots: usize,
}

#[derive(Clone)]
pub(crate) struct Capture {
    pub(crate) name: String,
    /// The slot around the function, and the one inside it.
    pub(crate) outer: usize,
    pub(crate) inner: usize,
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
    /// `&`.
    Sides,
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
