//! Calls of built-in functions and of the user's.

use super::builtin::OfTerms;
use super::census::Census;
use super::globals::Question;
use super::{Callee, Closure, Frame, Lazy, Library, Machine, UserFunction, new_frame};
use crate::error::fail;
use crate::syntax::{Comprehension, Id, Node};
use crate::value::Function;
use crate::{Error, Result, Value};
use hanner::{Game, Number, Player, budget};
use smallvec::SmallVec;
use std::cell::Cell;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

/// The most calls that may be open at once.
const MAX_DEPTH: usize = 1 << 20;
/// A result that took fewer steps is computed again, which is quicker than looking it up.
pub(crate) const WORTH_REMEMBERING: usize = 48;

type Arguments = SmallVec<[Value; 3]>;

impl Machine<'_> {
    pub(super) fn call(
        &self,
        id: Id,
        callee: Id,
        arguments: &[Id],
        keywords: &[(String, Id)],
        frame: &mut Frame,
    ) -> Result<Value> {
        let owned;
        // Borrowed, so that threads do not contend for the function's reference count.
        let function = if let Some(Value::Function(function)) = self.lasting(callee) {
            function.callee()
        } else {
            owned = self.function(callee, frame)?;
            owned.callee()
        };
        if let (Callee::Builtin(builtin), [only], []) = (function, arguments, keywords)
            && let Node::Comprehension(comprehension) = &self.nodes[*only]
            && builtin.cases.is_some()
        {
            let stream = Cell::new(Some((&**comprehension, frame)));
            return (builtin.run)(&Call { machine: self, arguments: &[], named: &[], stream });
        }
        if let (Callee::Builtin(builtin), []) = (function, keywords)
            && let Some(of_terms) = builtin.of_terms
            && builtin.accepts(arguments.len())
            && self.at_hand(arguments[0], frame).is_none()
        {
            return self.call_on_terms(function, of_terms, arguments, frame);
        }
        let mut values = Arguments::new();
        for &argument in arguments {
            values.push(self.eval(argument, frame)?);
        }
        let result = if keywords.is_empty() {
            self.apply(function, &values)
        } else {
            self.call_with_keywords(function, values, keywords, frame)
        };
        if let Callee::User(_) = function
            && self.depth == 0
        {
            return result
                .map_err(|error| error.called_at(&self.code.source, self.code.spans[id].clone()));
        }
        result
    }

    #[inline(never)]
    fn call_on_terms(
        &self,
        function: &Callee,
        of_terms: OfTerms,
        arguments: &[Id],
        frame: &mut Frame,
    ) -> Result<Value> {
        let (first, mut values) = (self.lazily(arguments[0], frame)?, Arguments::new());
        for &argument in &arguments[1..] {
            values.push(self.eval(argument, frame)?);
        }
        if let Lazy::Terms(terms) = &first
            && let Some(result) = of_terms(terms, &values)
        {
            return Ok(result);
        }
        values.insert(0, first.into_value());
        self.apply(function, &values)
    }

    /// Runs a census as a built-in does whose only argument is this node.
    pub(super) fn census_of<C: Census>(&self, id: Id, frame: &mut Frame, census: C) -> Result<C> {
        let (argument, stream) = if let Node::Comprehension(comprehension) = &self.nodes[id] {
            (None, Some((&**comprehension, frame)))
        } else {
            (Some(self.eval(id, frame)?), None)
        };
        let (arguments, stream) = (argument.as_slice(), Cell::new(stream));
        Call { machine: self, arguments, named: &[], stream }.census(census)
    }

    fn function(&self, callee: Id, frame: &mut Frame) -> Result<Function> {
        self.eval_as(callee, frame, |value| {
            if let Value::Function(function) = value {
                return Ok(function.clone());
            }
            let name = self.code.text(callee);
            let hint = match self.globals.library.find(name) {
                Some(builtin) => {
                    format!("the variable `{name}` hides the built-in `{}`", builtin.signature)
                }
                None => "a product needs its sign, as in `2 * (x + 1)`".into(),
            };
            Err(value.is_not("a function").with_hint(hint))
        })
    }

    #[inline(never)]
    fn call_with_keywords(
        &self,
        function: &Callee,
        values: Arguments,
        keywords: &[(String, Id)],
        frame: &mut Frame,
    ) -> Result<Value> {
        let mut named = Vec::new();
        for (name, id) in keywords {
            function.parameter(name)?;
            named.push((&**name, self.eval(*id, frame)?));
        }
        self.apply_with_names(function, &values, &named)
    }

    /// Calls a function on values, some of which have the names of their parameters.
    pub(crate) fn apply_with_names(
        &self,
        function: &Callee,
        values: &[Value],
        named: &[(&str, Value)],
    ) -> Result<Value> {
        let builtin = if let Callee::Builtin(builtin) = function { Some(*builtin) } else { None };
        let (mut values, mut places, mut later) = (values.to_vec(), Vec::new(), Vec::new());
        for (name, value) in named {
            places.push((function.parameter(name)?, name, value.clone()));
        }
        places.sort_by_key(|place| place.0);
        for (place, name, value) in places {
            let is_apart = builtin.is_some_and(|builtin| builtin.must_be_named(place));
            if place < values.len() && !is_apart || later.iter().any(|(other, _)| *other == place) {
                fail!("`{name}` is given twice");
            } else if place == values.len() && !is_apart {
                values.push(value);
            } else if builtin.is_some_and(|own| own.skips && own.accepts(values.len())) {
                later.push((place, value));
            } else {
                fail!("`{}` needs the arguments that come before `{name}`", function.signature());
            }
        }
        match builtin {
            Some(builtin) if !later.is_empty() => {
                let stream = Cell::new(None);
                (builtin.run)(&Call { machine: self, arguments: &values, named: &later, stream })
            }
            _ => self.apply(function, &values),
        }
    }

    /// Calls a function on values.
    #[inline]
    pub(crate) fn apply(&self, function: &Callee, arguments: &[Value]) -> Result<Value> {
        match function {
            Callee::Builtin(builtin) if builtin.accepts(arguments.len()) => (builtin.run)(&Call {
                machine: self,
                arguments,
                named: &[],
                stream: Cell::new(None),
            }),
            Callee::User(user) if user.lambda().parameters.len() == arguments.len() => {
                self.apply_user(user, arguments)
            }
            Callee::Closed(closure) => closure.call_from((self.globals, self.loaded), arguments),
            Callee::Game(game) => game.clone().position(arguments),
            Callee::Foreign(function) => function(arguments),
            Callee::Builtin(_) | Callee::User(_) => Err(function.wrong_count(arguments.len())),
        }
    }

    fn apply_user(&self, function: &UserFunction, arguments: &[Value]) -> Result<Value> {
        let number = function.identity.as_ref().map(|identity| identity.1);
        let is_it = |(own, asked): &Question| Some(*own) == number && **asked == *arguments;
        if let Some(number) = number
            && function.has_results.load(Relaxed)
            && let Some(known) = self.globals.results.find((number, arguments), is_it)
        {
            budget::spend(WORTH_REMEMBERING);
            return Ok(known);
        }
        let started = budget::ticks();
        let result =
            self.within(function, arguments, |machine, body, frame| machine.eval(body, frame))?;
        if let Some(number) = number
            && budget::ticks() - started >= WORTH_REMEMBERING as u64
        {
            if !function.has_results.load(Relaxed) {
                function.has_results.store(true, Relaxed);
            }
            self.globals.results.insert((number, arguments.into()), result.clone());
        }
        // So a function that calls another is always remembered, and no recursion repeats itself.
        budget::spend(WORTH_REMEMBERING);
        Ok(result)
    }

    /// Does `work` on the body of a function, in the frame of a call.
    #[inline]
    pub(super) fn within<T>(
        &self,
        function: &UserFunction,
        arguments: &[Value],
        work: impl FnOnce(&Machine, Id, &mut Frame) -> Result<T>,
    ) -> Result<T> {
        if function.code.session != self.globals.session {
            fail!("`{}` was defined in another session", function.name());
        }
        if self.depth == MAX_DEPTH
            || self.landmark.is_some_and(|(f, args)| std::ptr::eq(f, function) && args == arguments)
        {
            return Err(self.endless(function, arguments));
        }
        let (depth, lambda) = (self.depth + 1, function.lambda());
        let landmark =
            if depth.is_power_of_two() { Some((function, arguments)) } else { self.landmark };
        let mut frame = new_frame(arguments, lambda.slots);
        for (capture, value) in lambda.captures.iter().zip(&function.captured) {
            frame[capture.inner] = value.clone();
        }
        let (code, nodes) = (&function.code, &function.code.nodes[..]);
        let machine = Machine { code, nodes, depth, landmark, ..*self };
        let result = budget::catch(|| budget::deeper(|| work(&machine, lambda.body, &mut frame)))
            .unwrap_or_else(|stop| Err(stop.into()));
        if depth == 1
            && let Some(stop) = result.as_ref().err().and_then(Error::stop)
        {
            budget::stop(stop.clone());
        }
        result
    }

    #[cold]
    fn endless(&self, function: &UserFunction, arguments: &[Value]) -> Error {
        let arguments: Vec<String> = arguments.iter().map(Value::brief).collect();
        let call = format!("{}({})", function.name(), arguments.join(", "));
        if self.depth < MAX_DEPTH {
            return Error::new(format!("endless recursion: `{call}` needs its own result"));
        }
        Error::new(format!("recursion reached the limit of {MAX_DEPTH} open calls, at `{call}`"))
            .with_hint("does it have a case that ends it?".to_owned())
    }
}

/// What a built-in is given. Errors from its accessors point at the argument.
pub(crate) struct Call<'a> {
    machine: &'a Machine<'a>,
    pub(crate) arguments: &'a [Value],
    /// Those that were named after a gap, each with the place of its parameter.
    named: &'a [(usize, Value)],
    /// The only argument, if it is a comprehension that the built-in runs itself.
    stream: Cell<Option<(&'a Comprehension, &'a mut Frame)>>,
}

impl Call<'_> {
    #[inline]
    pub(crate) fn get<'s, T>(
        &'s self,
        index: usize,
        convert: impl FnOnce(&'s Value) -> Result<T>,
    ) -> Result<T> {
        convert(&self.arguments[index]).map_err(|error| error.in_argument(index))
    }

    pub(crate) fn optional<'s, T>(
        &'s self,
        index: usize,
        convert: impl FnOnce(&'s Value) -> Result<T>,
    ) -> Result<Option<T>> {
        if index < self.arguments.len() {
            return self.get(index, convert).map(Some);
        }
        self.named(index).map(convert).transpose()
    }

    /// The argument for the parameter at this place, if it was named after a gap or after the `...`.
    pub(crate) fn named(&self, place: usize) -> Option<&Value> {
        self.named.iter().find(|named| named.0 == place).map(|named| &named.1)
    }

    /// Converts every argument.
    pub(crate) fn each<T>(&self, convert: impl Fn(&Value) -> Result<T>) -> Result<Vec<T>> {
        (0..self.arguments.len()).map(|i| self.get(i, &convert)).collect()
    }

    #[inline]
    pub(crate) fn game(&self, index: usize) -> Result<Game> {
        self.get(index, Value::to_game)
    }

    pub(crate) fn number(&self, index: usize) -> Result<Number> {
        self.get(index, Value::to_number)
    }

    pub(crate) fn count(&self, index: usize) -> Result<usize> {
        self.get(index, Value::to_count)
    }

    pub(crate) fn player(&self, index: usize) -> Result<Player> {
        self.get(index, Value::to_player)
    }

    pub(crate) fn library(&self) -> &'static Library {
        self.machine.globals.library
    }

    /// Notes that a file is to be read, unless that is not allowed.
    pub(crate) fn open(&self, path: &Path) -> Result<()> {
        let Some(loaded) = self.machine.loaded else { fail!("files cannot be read from here") };
        loaded.lock().insert(path.into());
        Ok(())
    }

    /// The function, with the definitions that it uses now.
    pub(crate) fn closure(&self, function: &Value) -> Result<Closure> {
        self.machine.globals.closure(function)
    }

    /// The value, with the same for each function in it.
    pub(crate) fn closed(&self, value: &Value) -> Result<Value> {
        self.machine.globals.closed(value.clone())
    }

    /// Calls a function that was passed as an argument.
    pub(crate) fn apply(&self, function: &Value, arguments: &[Value]) -> Result<Value> {
        self.applier(function)?(arguments)
    }

    /// The same, in a form that threads can share.
    pub(crate) fn applier<'s>(
        &'s self,
        function: &'s Value,
    ) -> Result<impl Fn(&[Value]) -> Result<Value> + Sync + 's> {
        let Value::Function(function) = function else { return Err(function.is_not("a function")) };
        let machine = Machine { sharding: None, ..*self.machine };
        Ok(move |arguments: &[Value]| {
            machine.apply(function.callee(), arguments).map_err(|mut error| {
                error.take_argument();
                error
            })
        })
    }

    /// Runs the cases through `census`: those of a comprehension, of a list, or the arguments themselves.
    pub(crate) fn census<C: Census>(&self, census: C) -> Result<C> {
        match (self.stream.take(), self.arguments) {
            (Some((comprehension, frame)), _)
                if self.machine.depth <= 1
                    && let Some(sharding) = self.machine.sharding =>
            {
                sharding.census(self.machine, comprehension, frame, census)
            }
            (Some((comprehension, frame)), _) => {
                self.machine.stream(comprehension, frame, 0..u64::MAX, census)
            }
            (None, [Value::List(items)]) => super::census::over_items(items, census),
            (None, [_]) => super::census::over_pool(&self.get(0, Value::to_pool)?, census),
            (None, all) => super::census::over_items(all, census),
        }
    }
}
