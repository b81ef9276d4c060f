//! Functions that take along the definitions that they use, so that they can leave their session and
//! no later statement can change them.

use super::globals::Global;
use super::{Callee, Globals, Library, Loaded, Machine, new_frame, resolve};
use crate::syntax::{Id, Node, Script, Statement};
use crate::value::{Check, Function, Writer};
use crate::{Error, Result, Value};
use hanner::budget;
use rustc_hash::FxHashSet;
use std::sync::Arc;

const MAX_GENERATIONS: usize = 10_000;

/// A function, with the globals that it had.
#[derive(Clone)]
pub(crate) struct Closure {
    pub(super) function: Function,
    pub(super) globals: Arc<Globals>,
}

/// What some values need of the globals.
#[derive(Default)]
struct Needs {
    globals: FxHashSet<usize>,
    /// The lists and functions that have been looked into.
    seen: FxHashSet<*const ()>,
    has_functions: bool,
    /// The first use of a name that has no value.
    undefined: Option<Error>,
}

impl Needs {
    fn of_value(&mut self, value: &Value, globals: &Globals) {
        if let Value::List(items) = value {
            if self.seen.insert(items.as_ptr().cast()) {
                items.iter().for_each(|item| budget::deeper(|| self.of_value(item, globals)));
            }
        } else if let Value::Pool(pool) = value {
            pool.sources().into_iter().for_each(|list| self.of_value(&list.into(), globals));
        } else if let Value::Check(check) = value
            && let Some((_, values)) = &check.counterexample
        {
            self.of_value(&values.clone().into(), globals);
        } else if let Value::Function(function) = value
            && let Callee::User(user) = function.callee()
            && user.code.session == globals.session
            && self.seen.insert(function.0.address())
        {
            self.has_functions = true;
            user.captured.iter().for_each(|value| budget::deeper(|| self.of_value(value, globals)));
            self.of_node(&Machine::new(globals, &user.code, None), user.lambda().body);
        }
    }

    fn of_node(&mut self, machine: &Machine, id: Id) {
        let Node::Global(index) = machine.nodes[id] else {
            return machine.nodes[id]
                .children(|child| budget::deeper(|| self.of_node(machine, child)));
        };
        if !self.globals.insert(index) {
            return;
        }
        match machine.globals.get(index) {
            Some(value) => self.of_value(value, machine.globals),
            None if self.undefined.is_none() && !machine.is_pass(id) => {
                self.undefined = Some(machine.code.locate(id, machine.unknown_name(id)));
            }
            None => {}
        }
    }

    /// A copy of the globals with only these in it.
    fn copied(&self, globals: &Globals) -> Arc<Globals> {
        let count = self.globals.iter().max().map_or(0, |last| last + 1);
        let entry = |(index, (name, global)): (usize, (&String, &Global))| {
            let is_needed = self.globals.contains(&index);
            (name.clone(), if is_needed { global.clone() } else { Global::default() })
        };
        let mut copy = Globals::new(globals.library);
        copy.entries = globals.entries.iter().enumerate().take(count).map(entry).collect();
        (copy.session, copy.generation) = (globals.session, globals.generation + 1);
        Arc::new(copy)
    }
}

impl Globals {
    /// The function with what it uses, all of which must be defined by now.
    pub(crate) fn closure(&self, value: &Value) -> Result<Closure> {
        let Value::Function(function) = value else { return Err(value.is_not("a function")) };
        if let Callee::Closed(closure) = function.callee() {
            return Ok(closure.clone());
        }
        if self.generation >= MAX_GENERATIONS {
            return Err(Error::new(format!(
                "too large: rulesets may be made by the functions of others {MAX_GENERATIONS} deep"
            ))
            .with_hint("does one of them ask about its own position?".to_owned()));
        }
        let mut needs = Needs::default();
        needs.of_value(value, self);
        match needs.undefined {
            Some(error) if error.hint().is_some() => Err(error),
            Some(error) => Err(error.with_hint(
                "a ruleset keeps the definitions that it uses, so they must come before it"
                    .to_owned(),
            )),
            None => Ok(Closure { function: function.clone(), globals: needs.copied(self) }),
        }
    }

    /// The value, with each function in it free of these globals.
    pub(crate) fn closed(&self, value: Value) -> Result<Value> {
        let mut needs = Needs::default();
        needs.of_value(&value, self);
        if needs.has_functions { with_globals(&value, &needs.copied(self)) } else { Ok(value) }
    }
}

fn with_globals(value: &Value, globals: &Arc<Globals>) -> Result<Value> {
    let inside = |item: &Value| budget::deeper(|| with_globals(item, globals));
    if let Value::Function(function) = value
        && let Callee::User(_) = function.callee()
    {
        return Ok(Callee::Closed(Closure {
            function: function.clone(),
            globals: globals.clone(),
        })
        .into());
    }
    if let Value::Check(check) = value
        && let Some((names, values)) = &check.counterexample
    {
        let values = values.iter().map(inside).collect::<Result<_>>()?;
        let counterexample = Some((names.clone(), values));
        return Ok(Value::Check(Arc::new(Check { counterexample, ..**check })));
    }
    if let Value::Pool(_) = value {
        let mut needs = Needs::default();
        needs.of_value(value, globals);
        if !needs.has_functions {
            return Ok(value.clone());
        }
    }
    if value.is_sequence() {
        Ok(Value::List(value.to_vec(inside)?.into()))
    } else {
        Ok(value.clone())
    }
}

impl Closure {
    pub(crate) fn callee(&self) -> &Callee {
        self.function.callee()
    }

    /// Calls it on values that hold no function, and does not remember the result.
    pub(crate) fn call(&self, arguments: &[Value]) -> Result<Value> {
        let machine = Machine::outside(&self.globals, None);
        match self.callee() {
            Callee::User(user) if user.lambda().parameters.len() == arguments.len() => {
                machine.within(user, arguments, |machine, body, frame| machine.eval(body, frame))
            }
            callee @ (Callee::User(_)
            | Callee::Builtin(_)
            | Callee::Closed(_)
            | Callee::Game(_)
            | Callee::Foreign(_)) => machine.apply(callee, arguments),
        }
    }

    /// Points at the function, unless the error has a place.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let Callee::User(user) = self.callee() else { return error };
        error.at(&user.code.source, user.lambda().span.clone())
    }

    /// Calls it from among other globals.
    pub(super) fn call_from(
        &self,
        (globals, loaded): (&Globals, Option<&Loaded>),
        arguments: &[Value],
    ) -> Result<Value> {
        let arguments = globals.closed(arguments.iter().cloned().collect())?.to_list()?;
        let machine = Machine::outside(&self.globals, loaded);
        self.globals.closed(budget::deeper(|| machine.apply(self.callee(), &arguments))?)
    }

    /// Writes the function and, in a full text, the definitions that it uses.
    pub(crate) fn write(&self, writer: &mut Writer) -> Result<()> {
        for (name, global) in &self.globals.entries {
            match &global.value {
                _ if !writer.is_full => break,
                // A function defines its own name.
                Some(value @ Value::Function(own)) if own.name() == name => {
                    writer.aside(|writer| writer.value(value))?;
                }
                Some(value) => writer.define(name, value, |writer| writer.value(value))?,
                None if global.builtin.is_some() => _ = writer.means(name, None)?,
                None => {}
            }
        }
        writer.value(&Value::Function(self.function.clone()))
    }

    /// Frees what the functions that it uses have remembered.
    pub(crate) fn forget(&self) {
        self.globals.results.clear();
    }
}

impl Library {
    /// The value that the last of some assignments gives. They see the built-ins alone.
    pub(crate) fn defined(&'static self, name: &str, text: &str) -> Result<Value> {
        let (mut globals, mut script, mut last) =
            (Globals::new(self), Script::from_text(name, text), None);
        while let Some(lines) = script.read()? {
            let code = resolve(script.parse(lines)?, &mut globals);
            for statement in &code.statements {
                let Statement::Assign { name, value } = statement else { continue };
                let machine = Machine::new(&globals, &code, None);
                last = Some(machine.assigned(name, *value, &mut new_frame(&[], code.slots))?);
                let index = globals.index_of(name);
                globals.entries[index].value.clone_from(&last);
            }
        }
        globals.closed(last.expect("there is an assignment"))
    }
}
