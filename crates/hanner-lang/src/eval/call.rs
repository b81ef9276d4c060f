//! Calls of built-in functions and of the user's.

use super::census::Census;
use super::{Callee, Frame, Library, Machine, UserFunction, new_frame};
use crate::error::fail;
use crate::syntax::{Comprehension, Id, Node};
use crate::value::Function;
use crate::{Error, Result, Value};
use hanner::{Game, Number, Player, budget};
use smallvec::SmallVec;
use std::path::Path;

/// The most calls that may be open at once.
const MAX_DEPTH: usize = 1 << 20;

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
        let function = if let Node::Global(index) = self.code.nodes[callee]
            && let Some(Value::Function(function)) = self.globals.get(index)
        {
            function.callee()
        } else {
            owned = self.function(callee, frame)?;
            owned.callee()
        };
        if let (Callee::Builtin(builtin), [only], []) = (function, arguments, keywords)
            && let Node::Comprehension(comprehension) = &self.code.nodes[*only]
            && builtin.cases.is_some()
        {
            return (builtin.run)(&Call {
                machine: self,
                arguments: &[],
                stream: Some((comprehension, frame)),
            });
        }
        let mut values = SmallVec::<[Value; 3]>::new();
        for &argument in arguments {
            values.push(self.eval(argument, frame)?);
        }
        if !keywords.is_empty() {
            self.place_keywords(function, keywords, &mut values, frame)?;
        }
        let result = self.apply(function, &values);
        if let Callee::User(user) = function
            && self.depth == 0
            && user.parameters.len() == values.len()
        {
            return result
                .map_err(|error| error.called_at(&self.code.source, self.code.spans[id].clone()));
        }
        result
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
    fn place_keywords(
        &self,
        function: &Callee,
        keywords: &[(String, Id)],
        values: &mut SmallVec<[Value; 3]>,
        frame: &mut Frame,
    ) -> Result<()> {
        let mut places = Vec::new();
        for (name, id) in keywords {
            places.push((function.parameter(name)?, name, self.eval(*id, frame)?));
        }
        places.sort_by_key(|place| place.0);
        for (place, name, value) in places {
            if place < values.len() {
                fail!("`{name}` is given twice");
            }
            if place > values.len() {
                fail!("`{}` needs the arguments that come before `{name}`", function.signature());
            }
            values.push(value);
        }
        Ok(())
    }

    /// Calls a function on values.
    #[inline]
    pub(crate) fn apply(&self, function: &Callee, arguments: &[Value]) -> Result<Value> {
        match function {
            Callee::Builtin(builtin) if builtin.accepts(arguments.len()) => {
                (builtin.run)(&Call { machine: self, arguments, stream: None })
            }
            Callee::User(user) if user.parameters.len() == arguments.len() => {
                self.apply_user(user, arguments)
            }
            Callee::Foreign(function) => function(arguments),
            Callee::Builtin(_) | Callee::User(_) => Err(function.wrong_count(arguments.len())),
        }
    }

    fn apply_user(&self, function: &UserFunction, arguments: &[Value]) -> Result<Value> {
        if let Some(known) = function.results.get(arguments) {
            return Ok(known);
        }
        if self.depth == MAX_DEPTH
            || self.landmark.is_some_and(|(f, args)| std::ptr::eq(f, function) && args == arguments)
        {
            return Err(self.endless(function, arguments));
        }
        let depth = self.depth + 1;
        let landmark =
            if depth.is_power_of_two() { Some((function, arguments)) } else { self.landmark };
        let mut frame = new_frame(function.code.slots);
        frame[..arguments.len()].clone_from_slice(arguments);
        let machine = Machine { code: &function.code, depth, landmark, ..*self };
        let result = budget::catch(|| machine.eval(function.body, &mut frame))
            .unwrap_or_else(|stop| Err(stop.into()));
        if depth == 1
            && let Some(stop) = result.as_ref().err().and_then(Error::stop)
        {
            budget::stop(stop.clone());
        }
        let result = result?;
        function.results.insert(arguments.into(), result.clone());
        Ok(result)
    }

    #[cold]
    fn endless(&self, function: &UserFunction, arguments: &[Value]) -> Error {
        let arguments: Vec<String> = arguments.iter().map(Value::brief).collect();
        let call = format!("{}({})", function.name, arguments.join(", "));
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
    /// The only argument, if it is a comprehension that the built-in runs itself.
    stream: Option<(&'a Comprehension, &'a Frame)>,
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
        (index < self.arguments.len()).then(|| self.get(index, convert)).transpose()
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

    /// Calls a function that was passed as an argument.
    pub(crate) fn apply(&self, function: &Value, arguments: &[Value]) -> Result<Value> {
        let Value::Function(function) = function else { return Err(function.is_not("a function")) };
        self.machine.apply(function.callee(), arguments).map_err(|mut error| {
            error.take_argument();
            error
        })
    }

    /// Runs the cases through `census`: those of a comprehension, of a list, or the arguments themselves.
    pub(crate) fn census<C: Census>(&self, census: C) -> Result<C> {
        match (self.stream, self.arguments) {
            (Some((comprehension, frame)), _)
                if self.machine.depth <= 1
                    && let Some(sharding) = self.machine.sharding =>
            {
                sharding.census(self.machine, comprehension, &mut frame.clone(), census)
            }
            (Some((comprehension, frame)), _) => {
                self.machine.stream(comprehension, &mut frame.clone(), 0..u64::MAX, census)
            }
            (None, [_]) => super::comprehension::over_pool(&self.get(0, Value::to_pool)?, census),
            (None, all) => {
                super::comprehension::over_pool(&Value::from_iter(all.to_vec()).to_pool()?, census)
            }
        }
    }
}
