//! Evaluation: a walk over the tree, with local variables in numbered slots.

mod builtin;
mod call;
mod callee;
pub(crate) mod census;
mod comprehension;
mod globals;
mod resolve;
mod shards;

use crate::error::did_you_mean;
use crate::syntax::{Code, Constant, Id, Node, Operator};
use crate::value::on_numbers;
use crate::{Error, Result, Value, Worth};
use hanner::scoring::{Form, Side};
use hanner::{Game, Number, Pair, budget};
use parking_lot::Mutex;
use smallvec::SmallVec;
use std::collections::BTreeSet;
use std::path::PathBuf;

pub use builtin::{Builtin, Cases, Gives, Group};
pub(crate) use builtin::{Library, builtin};
pub(crate) use call::Call;
pub(crate) use callee::{Callee, UserFunction};
pub(crate) use globals::Globals;
pub(crate) use resolve::resolve;
pub use shards::{Shard, Sharding};

pub(crate) type Loaded = Mutex<BTreeSet<PathBuf>>;

/// What a piece of code runs in.
#[derive(Clone, Copy)]
pub(crate) struct Machine<'a> {
    pub(crate) globals: &'a Globals,
    pub(crate) code: &'a Code,
    /// The files that `load` has read. `None` if it may read none.
    loaded: Option<&'a Loaded>,
    /// What to do at each outermost census, if the script is one of several shards.
    sharding: Option<&'a Sharding>,
    /// How many calls of the user's functions are open.
    depth: usize,
    /// The open call at the last depth that was a power of 2. Endless recursion that repeats
    /// itself must come back to it.
    landmark: Option<(&'a UserFunction, &'a [Value])>,
}

pub(crate) type Frame = SmallVec<[Value; 4]>;

pub(crate) fn new_frame(slots: usize) -> Frame {
    smallvec::smallvec![Value::Bool(false); slots]
}

#[allow(clippy::wildcard_enum_match_arm, reason = "these match nodes, not values")]
impl<'a> Machine<'a> {
    pub(crate) fn new(
        globals: &'a Globals,
        code: &'a Code,
        loaded: Option<&'a Loaded>,
    ) -> Machine<'a> {
        Machine { globals, code, loaded, sharding: None, depth: 0, landmark: None }
    }

    pub(crate) fn sharded(self, sharding: Option<&'a Sharding>) -> Machine<'a> {
        Machine { sharding, ..self }
    }

    #[inline]
    pub(crate) fn eval(&self, id: Id, frame: &mut Frame) -> Result<Value> {
        match &self.code.nodes[id] {
            Node::Constant(Constant::Number(x)) => Ok(Value::Number(x.clone())),
            Node::Constant(Constant::Game(game)) => Ok(Value::Worth(Worth::Normal(*game))),
            Node::Constant(Constant::Bool(truth)) => Ok(Value::Bool(*truth)),
            Node::Constant(Constant::Text(text)) => Ok(Value::Text(text.clone())),
            Node::Local(slot) => Ok(frame[*slot].clone()),
            _ => self.eval_compound(id, frame),
        }
    }

    fn eval_compound(&self, id: Id, frame: &mut Frame) -> Result<Value> {
        budget::deeper(|| self.step(id, frame)).map_err(|error| self.locate(id, error))
    }

    /// Points the error at the node, or at the operand that it blames.
    #[cold]
    fn locate(&self, id: Id, mut error: Error) -> Error {
        let culprit = error.take_argument().and_then(|i| match &self.code.nodes[id] {
            Node::Binary(_, a, b) | Node::Index(a, b) => [*a, *b].get(i).copied(),
            Node::Call { arguments, .. } => arguments.get(i).copied(),
            _ => None,
        });
        self.code.locate(culprit.unwrap_or(id), error)
    }

    /// Evaluates a node and converts the value, blaming the node if that fails.
    #[inline]
    pub(crate) fn eval_as<T>(
        &self,
        id: Id,
        frame: &mut Frame,
        convert: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<T> {
        convert(&self.eval(id, frame)?).map_err(|error| self.code.locate(id, error))
    }

    #[inline]
    fn step(&self, id: Id, frame: &mut Frame) -> Result<Value> {
        match &self.code.nodes[id] {
            Node::Binary(operator, a, b) => self.binary(*operator, [*a, *b], frame),
            Node::Global(index) => {
                self.globals.get(*index).cloned().ok_or_else(|| self.unknown_name(id))
            }
            Node::Compare(first, links) => {
                let mut left = self.eval(*first, frame)?;
                for &(relation, right) in links {
                    let right = self.eval(right, frame)?;
                    if !left.relates(relation, &right)? {
                        return Ok(Value::Bool(false));
                    }
                    left = right;
                }
                Ok(Value::Bool(true))
            }
            Node::Logic { decisive, first, second } => {
                let decided = self.eval_as(*first, frame, Value::to_bool)? == *decisive;
                Ok(Value::Bool(if decided {
                    *decisive
                } else {
                    self.eval_as(*second, frame, Value::to_bool)?
                }))
            }
            Node::Conditional { condition, then, otherwise } => {
                let branch =
                    if self.eval_as(*condition, frame, Value::to_bool)? { then } else { otherwise };
                self.eval(*branch, frame)
            }
            Node::Call { function, arguments, keywords } => {
                self.call(id, *function, arguments, keywords, frame)
            }
            _ => self.rarer_step(id, frame),
        }
    }

    /// The number that a node is, if that takes no work.
    #[inline]
    fn number_at_hand<'f>(&'f self, id: Id, frame: &'f Frame) -> Option<&'f Number> {
        match &self.code.nodes[id] {
            Node::Constant(Constant::Number(x)) => Some(x),
            Node::Local(slot) if let Value::Number(x) = &frame[*slot] => Some(x),
            _ => None,
        }
    }

    /// Most operands are such numbers, and copying them would be most of the work.
    #[inline]
    fn binary(&self, operator: Operator, [a, b]: [Id; 2], frame: &mut Frame) -> Result<Value> {
        if let Some(a) = self.number_at_hand(a, frame)
            && let Some(b) = self.number_at_hand(b, frame)
        {
            return on_numbers(operator, a, b);
        }
        let a = self.eval(a, frame)?;
        if let Value::Number(a) = &a
            && let Some(b) = self.number_at_hand(b, frame)
        {
            return on_numbers(operator, a, b);
        }
        a.operate(operator, &self.eval(b, frame)?)
    }

    /// Apart from `step`, to keep the stack frames of a deep recursion small.
    #[inline(never)]
    fn rarer_step(&self, id: Id, frame: &mut Frame) -> Result<Value> {
        match &self.code.nodes[id] {
            Node::List(items) => items.iter().map(|&item| self.eval(item, frame)).collect(),
            Node::Braces(sides) => {
                let [left, right] =
                    Pair::try_from_fn(|p| self.options(&sides[p], frame, Value::to_game))?.0;
                Ok(Game::new(left, right).into())
            }
            Node::Angles(sides) => {
                let sides = Pair::try_from_fn(|p| match &sides[p] {
                    (_, Some(atom)) => self.eval_as(*atom, frame, Value::to_number).map(Side::Atom),
                    (options, None) => {
                        self.options(options, frame, Value::to_form).map(Side::Options)
                    }
                })?;
                Ok(Form::from_sides(sides)?.into())
            }
            Node::Switch(operand) => {
                let options = self.options(&[*operand], frame, Value::to_game)?;
                Ok(Game::from_options(|p| options.iter().map(move |&option| p.sign(option))).into())
            }
            Node::Negate(operand) => self.eval_as(*operand, frame, Value::negated),
            Node::Not(operand) => {
                Ok(Value::Bool(!self.eval_as(*operand, frame, Value::to_bool)?))
            }
            Node::Index(list, index) => self.eval(*list, frame)?.item(&self.eval(*index, frame)?),
            Node::Slice(list, bounds) => {
                let list = self.eval(*list, frame)?;
                let [start, stop, step] = bounds
                    .map(|id| id.map(|id| self.eval_as(id, frame, Value::to_integer)).transpose());
                list.slice([start?, stop?, step?])
            }
            Node::Comprehension(comprehension) => Ok(Value::List(
                self.stream(comprehension, frame, 0..u64::MAX, census::Collect::default())?
                    .0
                    .into(),
            )),
            _ => unreachable!("names are resolved, and the other nodes are handled before"),
        }
    }

    /// One side of a game, with lists spliced in.
    fn options<T>(
        &self,
        side: &[Id],
        frame: &mut Frame,
        convert: fn(&Value) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut options = Vec::with_capacity(side.len());
        for &id in side {
            self.eval_as(id, frame, |value| {
                if value.is_sequence() {
                    options.extend(value.to_vec(convert)?)
                } else {
                    options.push(convert(value)?)
                }
                Ok(())
            })?;
        }
        Ok(options)
    }

    #[cold]
    fn unknown_name(&self, id: Id) -> Error {
        let name = self.code.text(id);

        let nodes = self.code.nodes.iter().enumerate();
        let local = nodes
            .filter(|(_, node)| matches!(node, Node::Local(_)))
            .map(|(id, _)| self.code.text(id));
        let known = self
            .globals
            .names()
            .chain(local)
            .chain(self.globals.library.all().map(|builtin| builtin.name()));
        let hint = match name {
            "L" | "R" | "N" | "P" | "Left" | "Right" => {
                Some(format!("players and outcomes go in quotes: \"{}\"", &name[..1]))
            }
            _ => did_you_mean(name, known.filter(|&other| other != name)),
        };
        Error::new(format!("unknown name `{name}`")).with_hint(hint)
    }
}
