//! Python's objects as values.

use crate::errors::{exception, shown};
use crate::numbers::{number, number_class};
use crate::output::{Handle, Numbers, Output};
use crate::run::{Effects, in_python};
use hanner::budget;
use hanner_lang::builtins::{self, Builtin};
use hanner_lang::{Function, Value};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyDict, PyList, PyMapping, PyString, PyTuple};

const MAX_NESTING: usize = 200;
const MAX_ITEMS: usize = 1 << 26;

/// What the arguments of one call have in them.
#[derive(Default)]
pub struct Inputs {
    has_games: bool,
    /// Whether the engine may call a Python function.
    pub calls_back: bool,
    depth: usize,
}

/// The arguments of one call.
pub struct Arguments {
    pub listed: Vec<Value>,
    named: Vec<(String, Value)>,
}

impl Arguments {
    pub fn named(&self) -> Vec<(&str, Value)> {
        self.named.iter().map(|(name, value)| (&**name, value.clone())).collect()
    }
}

impl Inputs {
    pub fn arguments(
        &mut self,
        listed: &Bound<PyTuple>,
        named: Option<&Bound<PyDict>>,
    ) -> PyResult<Arguments> {
        let listed =
            listed.iter().map(|argument| self.value(&argument)).collect::<PyResult<_>>()?;
        let named = named
            .into_iter()
            .flatten()
            .map(|(name, value)| Ok((name.extract()?, self.value(&value)?)));
        Ok(Arguments { listed, named: named.collect::<PyResult<_>>()? })
    }

    pub fn handle(&mut self, py: Python, handle: &Handle) -> Value {
        self.has_games |= handle.output.numbers == Numbers::Games;
        self.calls_back |= handle.output.calls_back;
        handle.value(py)
    }

    pub fn effects(&self) -> Effects {
        Effects::of(self.calls_back, false)
    }

    /// A value of the package, or a number: what the operators take.
    pub fn operand(&mut self, object: &Bound<PyAny>) -> PyResult<Option<Value>> {
        match object.cast::<Handle>() {
            Ok(handle) => Ok(Some(self.handle(object.py(), handle.get()))),
            Err(_) => {
                self.has_games |= object.get_type().is(number_class(object.py())?);
                Ok(number(object)?.map(Value::from))
            }
        }
    }

    pub fn value(&mut self, object: &Bound<PyAny>) -> PyResult<Value> {
        let refuse = |message: String| Err(exception(object.py(), "InputError", message));
        if let Ok(truth) = object.cast::<PyBool>() {
            return Ok(truth.is_true().into());
        } else if let Ok(text) = object.cast::<PyString>() {
            return Ok(text.to_str()?.into());
        } else if object.is_exact_instance_of::<PyList>()
            || object.is_exact_instance_of::<PyTuple>()
        {
            // Each of the questions below may cost an exception.
            return self.list(object);
        } else if let Some(value) = self.operand(object)? {
            return Ok(value);
        } else if object.hasattr("__fspath__")? {
            return self.value(&object.call_method0("__fspath__")?);
        } else if let Some(builtin) = builtin_behind(object)? {
            return Ok(builtin.into());
        } else if object.is_callable() {
            self.calls_back = true;
            return Ok(callback(
                object.clone().unbind(),
                if self.has_games { Numbers::Games } else { Numbers::Integers },
            ));
        } else if object.hasattr("columns")? {
            let hint = "give the rows that hold the position, as `frame.values.tolist()` does";
            return refuse(format!("a data frame could be read by rows or by columns; {hint}"));
        }
        // Going through these would give their keys or their bytes.
        let is_no_list = object.cast::<PyMapping>().is_ok()
            || object.is_instance_of::<PyBytes>()
            || object.is_instance_of::<PyByteArray>();
        if is_no_list { Err(unfit(object)) } else { self.list(object) }
    }

    fn list(&mut self, object: &Bound<PyAny>) -> PyResult<Value> {
        let refuse = |message: String| Err(exception(object.py(), "InputError", message));
        let items = object.try_iter().map_err(|_| unfit(object))?;
        if self.depth == MAX_NESTING || object.len().is_ok_and(|length| length > MAX_ITEMS) {
            return refuse(format!(
                "too large: a list may have {MAX_ITEMS} items and be nested {MAX_NESTING} deep; `hanner.range` and the other pools have no such limit"
            ));
        }
        self.depth += 1;
        let mut values = Vec::new();
        for item in items {
            object.py().check_signals()?;
            values.push(self.value(&item?)?);
            if values.len() > MAX_ITEMS {
                return refuse(format!("too large: a list may have {MAX_ITEMS} items"));
            }
        }
        self.depth -= 1;
        // `into` would ask the budget, whose stop must not unwind through Python's frames.
        Ok(values.into_iter().collect())
    }

    /// With no `numbers`, they come back as games if games went in.
    pub fn output(&self, numbers: Option<Numbers>) -> Output {
        let like_inputs = if self.has_games { Numbers::Games } else { Numbers::Fractions };
        Output { numbers: numbers.unwrap_or(like_inputs), calls_back: self.calls_back }
    }
}

fn unfit(object: &Bound<PyAny>) -> PyErr {
    let message = format!("expected a game, a number, a text or a list, found {}", shown(object));
    exception(object.py(), "InputError", message)
}

/// The built-in, if this is one of the package's own functions.
fn builtin_behind(object: &Bound<PyAny>) -> PyResult<Option<&'static Builtin>> {
    static ALL: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    let Some(name) = object.is_callable().then(|| object.getattr("__name__").ok()).flatten() else {
        return Ok(None);
    };
    let own = ALL.import(object.py(), "hanner._functions", "BUILTINS")?.get_item(&name)?;
    Ok(if own.is_some_and(|own| own.is(object)) { builtins::find(name.extract()?) } else { None })
}

fn callback(function: Py<PyAny>, numbers: Numbers) -> Value {
    let call = move |arguments: &[Value]| {
        budget::spend(64);
        let context = |_: Python| {
            format!(
                "the function failed on {}",
                arguments.first().map(Value::brief).unwrap_or_default()
            )
        };
        Ok(in_python(context, |py| {
            let objects =
                Output { numbers, calls_back: true }.list(py, arguments.iter().cloned())?;
            Inputs::default().value(&function.bind(py).call1(objects.to_tuple())?)
        }))
    };
    Value::Function(Function::foreign(call))
}
