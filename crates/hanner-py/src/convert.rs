//! Python's objects as values.

use crate::errors::exception;
use crate::output::{Handle, Numbers, Output, fraction_class, number_class};
use crate::run::{Effects, raise};
use dashu_int::IBig;
use hanner::{Number, budget};
use hanner_lang::{Function, Value};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyByteArray, PyBytes, PyInt, PyMapping, PyString, PyType};

const MAX_NESTING: usize = 200;
const MAX_ITEMS: usize = 1 << 26;
/// Hexadecimal has no limit on its length in Python, as decimal has.
fn from_int(int: &Bound<PyAny>) -> PyResult<Number> {
    int.extract::<i64>().map(Number::from).or_else(|_| {
        let digits: String = int.call_method1("__format__", ("x",))?.extract()?;
        Ok(IBig::from_str_radix(&digits, 16).expect("Python wrote it").into())
    })
}

/// The number that an object is, if it is one.
pub fn number(object: &Bound<PyAny>) -> PyResult<Option<Number>> {
    static DECIMAL: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let (py, class) = (object.py(), fraction_class(object.py())?);
    if object.is_instance_of::<PyInt>() {
        return from_int(object).map(Some);
    }
    if object.hasattr("__index__")? && !object.hasattr("__len__")? {
        return from_int(&object.call_method0("__index__")?).map(Some);
    }
    if !object.hasattr("as_integer_ratio")? {
        return Ok(None);
    }
    let refuse = |message| exception(py, "InputError", message);
    let ratio = object
        .call_method0("as_integer_ratio")
        .map_err(|_| refuse(format!("{object} is not a finite number")))?;
    // A float of any width stands for what it prints as, and that is seldom what it holds.
    let is_exact = object.is_instance(class)?
        || object.is_instance(DECIMAL.import(py, "decimal", "Decimal")?)?;
    if !is_exact && class.call1((object.str()?,))?.call_method0("as_integer_ratio")?.ne(&ratio)? {
        return Err(refuse(format!(
            "the float {object} is not exactly that number; write Fraction(\"{object}\")"
        )));
    }
    let (top, bottom): (Bound<PyAny>, Bound<PyAny>) = ratio.extract()?;
    Ok(from_int(&top)?.divide(&from_int(&bottom)?).ok())
}

/// What the arguments of one call have in them.
#[derive(Default)]
pub struct Inputs {
    has_games: bool,
    /// Whether the engine may call a Python function.
    pub calls_back: bool,
    depth: usize,
}

impl Inputs {
    pub fn handle(&mut self, handle: &Handle) -> Value {
        self.has_games |= handle.output.numbers == Numbers::Games;
        self.calls_back |= handle.output.calls_back;
        handle.value.clone()
    }

    pub fn effects(&self) -> Effects {
        Effects::of(self.calls_back, false)
    }

    /// A value of the package, or a number: what the operators take.
    pub fn operand(&mut self, object: &Bound<PyAny>) -> PyResult<Option<Value>> {
        match object.cast::<Handle>() {
            Ok(handle) => Ok(Some(self.handle(handle.get()))),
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
        } else if let Some(value) = self.operand(object)? {
            return Ok(value);
        } else if object.hasattr("__fspath__")? {
            return self.value(&object.call_method0("__fspath__")?);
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
        let (false, Ok(items)) = (is_no_list, object.try_iter()) else {
            return refuse(format!(
                "expected a game, a number, a text or a list, found {}",
                shown(object)
            ));
        };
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
        Ok(Value::List(values.into()))
    }

    /// With no `numbers`, they come back as games if games went in.
    pub fn output(&self, numbers: Option<Numbers>) -> Output {
        let like_inputs = if self.has_games { Numbers::Games } else { Numbers::Fractions };
        Output { numbers: numbers.unwrap_or(like_inputs), calls_back: self.calls_back }
    }
}

/// The start of an object's `repr`.
pub fn shown(object: &Bound<PyAny>) -> String {
    hanner::notation::abridged(
        object.repr().map_or_else(|_| "an object".into(), |text| text.to_string()),
    )
}

/// Runs Python code from inside the engine. A failure ends the work, with `context` before its message.
pub fn in_python<T>(
    context: impl FnOnce(Python) -> String,
    work: impl FnOnce(Python) -> PyResult<T>,
) -> T {
    let result = Python::attach(|py| {
        work(py).map_err(|cause| {
            // Ctrl-C and the like pass as they are.
            if !cause.is_instance_of::<PyException>(py) {
                return cause;
            }
            let error = exception(py, "RulesetError", format!("{}: {cause}", context(py)));
            error.set_cause(py, Some(cause));
            error
        })
    });
    result.unwrap_or_else(|error| {
        // If a call inside has used up this budget, that is the reason, and no fault of the function.
        budget::spend(usize::MAX);
        raise(error)
    })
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
