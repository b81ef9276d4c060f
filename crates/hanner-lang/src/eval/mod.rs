//! Evaluation: a walk over the tree, with local variables in numbered slots.

mod batch;
mod braces;
mod builtin;
mod call;
mod callee;
pub(crate) mod census;
mod closure;
mod comprehension;
mod encode;
mod globals;
mod items;
mod quick;
mod resolve;
mod shards;
mod state;
mod sums;

use crate::error::did_you_mean;
use crate::syntax::{Id, Node};
use crate::value::List;
use crate::{Error, Result, Value};
use hanner::scoring::{Form, Side};
use hanner::{Loopy, Number, Pair, budget};
use parking_lot::Mutex;
use smallvec::SmallVec;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

pub(crate) use builtin::{Boards, Library, Shortcut, builtin};
pub use builtin::{Builtin, Cases, Gives, Group};
pub(crate) use call::{Call, WORTH_REMEMBERING};
pub(crate) use callee::{Callee, Constructor, UserFunction};
pub(crate) use closure::Closure;
pub(crate) use encode::MAX_MOVES;
pub use globals::CONSTANTS;
pub(crate) use globals::Globals;
pub(crate) use resolve::{Program, resolve};
pub use shards::{Shard, Sharding};
pub(crate) use state::{State, States};
pub(crate) use sums::Lazy;

/// Unless a variable has this name, it is an option that leads back to the innermost game.
const PASS: &str = "pass";

pub(crate) type Loaded = Mutex<BTreeSet<PathBuf>>;

/// What a piece of code runs in.
#[derive(Clone, Copy)]
pub(crate) struct Machine<'a> {
    pub(crate) globals: &'a Globals,
    pub(crate) code: &'a Arc<Program>,
    /// The code's, one pointer nearer.
    nodes: &'a [Node],
    /// The files that `load` has read. `None` if it may read none.
    loaded: Option<&'a Loaded>,
    /// What to do at each outermost census, if the script is one of several shards.
    sharding: Option<&'a Sharding>,
    /// How many calls of the user's functions are open.
    depth: usize,
    /// The open call at the last depth that was a power of 2. Endless recursion that repeats
    /// itself must come back to it.
    landmark: Option<(&'a UserFunction, &'a [Value])>,
    /// Whether an outer loop or a search has had the first call on the threads.
    is_in_loop: bool,
}

pub(crate) type Frame = [Value];

/// A frame that starts with `arguments`.
#[inline]
pub(crate) fn new_frame(arguments: &[Value], slots: usize) -> SmallVec<[Value; 8]> {
    let mut frame = SmallVec::with_capacity(slots);
    frame.extend(arguments.iter().cloned());
    frame.extend((arguments.len()..slots).map(|_| Value::Number(Number::ZERO)));
    frame
}

/// A slot mostly holds a number already, and then needs no call to drop it.
#[inline]
fn set_small(slot: &mut Value, n: i64) {
    if let Value::Number(old) = slot {
        *old = Number::integer(n);
    } else {
        *slot = n.into();
    }
}

#[allow(clippy::wildcard_enum_match_arm, reason = "these match nodes, not values")]
impl<'a> Machine<'a> {
    pub(crate) fn new(
        globals: &'a Globals,
        code: &'a Arc<Program>,
        loaded: Option<&'a Loaded>,
    ) -> Machine<'a> {
        let nodes = &code.nodes;
        Machine {
            globals,
            code,
            nodes,
            loaded,
            sharding: None,
            depth: 0,
            landmark: None,
            is_in_loop: false,
        }
    }

    /// A machine with no code, to call functions from.
    pub(crate) fn outside(globals: &'a Globals, loaded: Option<&'a Loaded>) -> Machine<'a> {
        static NOTHING: LazyLock<Arc<Program>> = LazyLock::new(Arc::default);
        Machine::new(globals, &NOTHING, loaded)
    }

    pub(crate) fn sharded(self, sharding: Option<&'a Sharding>) -> Machine<'a> {
        Machine { sharding, ..self }
    }

    /// The value that a statement gives to `name`. A new function or game takes that name.
    pub(crate) fn assigned(&self, name: &str, id: Id, frame: &mut Frame) -> Result<Value> {
        if let Node::Lambda(_) = self.nodes[id] {
            return Ok(Callee::User(self.function_at(id, frame).named(name)).into());
        }
        let value = self.eval(id, frame)?;
        Ok(match value.as_constructor() {
            Some(game) if game.name().is_none() => Callee::Game(game.named(name)).into(),
            _ => value,
        })
    }

    #[inline]
    pub(crate) fn eval(&self, id: Id, frame: &mut Frame) -> Result<Value> {
        match self.quickly(id, frame) {
            Some(n) => Ok(n.into()),
            None => self.slowly(id, frame),
        }
    }

    /// The same, where a quick try has failed.
    #[inline]
    fn slowly(&self, id: Id, frame: &mut Frame) -> Result<Value> {
        match self.at_hand(id, frame) {
            Some(value) => Ok(value.clone()),
            None => self.compound(id, frame),
        }
    }

    fn compound(&self, id: Id, frame: &mut Frame) -> Result<Value> {
        // Each call makes sure of the stack, and a shallow node needs little of it.
        let result = if self.is_shallow(id) {
            budget::tick();
            self.step(id, frame)
        } else {
            budget::deeper(|| self.step(id, frame))
        };
        result.map_err(|error| self.locate(id, error))
    }

    #[inline]
    fn truth(&self, id: Id, frame: &mut Frame) -> Result<bool> {
        match self.holds_quickly(id, frame) {
            Some(truth) => Ok(truth),
            None => self.holds_slowly(id, frame),
        }
    }

    fn holds_slowly(&self, id: Id, frame: &mut Frame) -> Result<bool> {
        self.slowly(id, frame)?.to_bool().map_err(|error| self.code.locate(id, error))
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

    /// The value of a node, unless it is at hand and need not be copied.
    #[inline]
    fn operand(&self, id: Id, frame: &mut Frame) -> Result<Option<Value>> {
        if self.at_hand(id, frame).is_some() { Ok(None) } else { self.eval(id, frame).map(Some) }
    }

    #[inline]
    fn or_at_hand<'f>(&'f self, operand: &'f Option<Value>, id: Id, frame: &'f Frame) -> &'f Value {
        operand.as_ref().or_else(|| self.at_hand(id, frame)).expect("it is one or the other")
    }

    #[inline]
    fn with_both<T>(
        &self,
        [a, b]: [Id; 2],
        frame: &mut Frame,
        work: impl FnOnce(&Value, &Value) -> Result<T>,
    ) -> Result<T> {
        let (first, second) = (self.operand(a, frame)?, self.operand(b, frame)?);
        work(self.or_at_hand(&first, a, frame), self.or_at_hand(&second, b, frame))
    }

    #[inline]
    fn step(&self, id: Id, frame: &mut Frame) -> Result<Value> {
        match &self.nodes[id] {
            &Node::Binary(operator, a, b) => {
                self.with_both([a, b], frame, |a, b| a.operate(operator, b))
            }
            &Node::Index(list, index) => self.with_both([list, index], frame, Value::item),
            Node::Compare(first, links) if let &[(relation, second)] = &links[..] => self
                .with_both([*first, second], frame, |a, b| a.relates(relation, b))
                .map(Value::Bool),
            &Node::Logic { decisive, first, second } => {
                let is_decided = self.truth(first, frame)? == decisive;
                Ok(Value::Bool(if is_decided { decisive } else { self.truth(second, frame)? }))
            }
            &Node::Conditional { condition, then, otherwise } => {
                let branch = if self.truth(condition, frame)? { then } else { otherwise };
                self.eval(branch, frame)
            }
            &Node::Where { pattern, value, body } => {
                self.assign(pattern, value, frame)?;
                self.eval(body, frame)
            }
            Node::Call { function, arguments, keywords } => {
                self.call(id, *function, arguments, keywords, frame)
            }
            _ => self.rarer_step(id, frame),
        }
    }

    /// Apart from `step`, to keep the stack frames of a deep recursion small.
    #[inline(never)]
    fn rarer_step(&self, id: Id, frame: &mut Frame) -> Result<Value> {
        match &self.nodes[id] {
            Node::Integer(n) => Ok((*n).into()),
            Node::Global(_) => Err(self.unknown_name(id)),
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
            Node::List(items) => {
                List::try_from_fn(items.len(), |i| self.eval(items[i], frame)).map(Value::List)
            }
            Node::Lambda(_) => Ok(Callee::User(self.function_at(id, frame)).into()),
            Node::Braces(sides) => self.braces(id, sides, frame),
            Node::Labelled(..) => self.with_cycles(id, frame),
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
                let options = self.options(&[*operand], frame, Value::to_loopy)?;
                Ok(Loopy::new(options.iter().copied(), options.iter().map(|&own| -own)).into())
            }
            Node::Negate(operand) => self.eval_as(*operand, frame, Value::negated),
            Node::Not(operand) => Ok(Value::Bool(!self.truth(*operand, frame)?)),
            Node::Slice(list, bounds) => {
                let whole = self.operand(*list, frame)?;
                if let Some(bounds) = self.plain_bounds(bounds, frame)
                    && let Some(run) = self.or_at_hand(&whole, *list, frame).run(bounds)
                {
                    return Ok(run);
                }
                let [start, stop, step] = bounds
                    .map(|id| id.map(|id| self.eval_as(id, frame, Value::to_integer)).transpose());
                self.or_at_hand(&whole, *list, frame).slice([start?, stop?, step?])
            }
            Node::Comprehension(comprehension) => Ok(Value::List(
                self.stream(comprehension, frame, 0..u64::MAX, census::Collect::default())?
                    .0
                    .into(),
            )),
            _ => unreachable!("names are resolved, and the other nodes are handled before"),
        }
    }

    /// The bounds of a slice, if it has no step and they are quick.
    #[inline]
    fn plain_bounds(&self, bounds: &[Option<Id>; 3], frame: &Frame) -> Option<[Option<i64>; 2]> {
        let &[start, stop, None] = bounds else { return None };
        let bound =
            |bound: Option<Id>| bound.map_or(Some(None), |id| self.quickly(id, frame).map(Some));
        Some([bound(start)?, bound(stop)?])
    }

    fn function_at(&self, node: Id, frame: &Frame) -> UserFunction {
        let Node::Lambda(lambda) = &self.nodes[node] else { unreachable!("it was matched") };
        let captured = lambda.captures.iter().map(|capture| frame[capture.outer].clone()).collect();
        UserFunction {
            identity: None,
            has_results: false.into(),
            code: self.code.clone(),
            node,
            captured,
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
            .chain(CONSTANTS.iter().map(|constant| constant.0))
            .chain(self.globals.library.all().map(|builtin| builtin.name()));
        let hint = match name {
            "L" | "R" | "N" | "P" | "Left" | "Right" => {
                Some(format!("players and outcomes go in quotes: \"{}\"", &name[..1]))
            }
            PASS => Some("`pass` may only be a whole option, as in `{0|pass}`".into()),
            _ => did_you_mean(name, known.filter(|&other| other != name)),
        };
        Error::new(format!("unknown name `{name}`")).with_hint(hint)
    }
}
