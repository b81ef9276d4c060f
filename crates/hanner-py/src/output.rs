//! Values as Python's objects.

use crate::numbers::{fraction, to_int};
use crate::position::Owner;
use hanner::budget;
use hanner_lang::{Kind, Value};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyList, PyString};
use std::cell::Cell;

/// What the numbers in a result become.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Fractions,
    /// Those that are normal-play games.
    Games,
    /// Those that are whole.
    Integers,
}

/// How values go back to Python.
#[derive(Clone, Copy)]
pub struct Output {
    pub numbers: Numbers,
    pub calls_back: bool,
}

impl Output {
    pub fn list(
        self,
        py: Python<'_>,
        values: impl Iterator<Item = Value>,
    ) -> PyResult<Bound<'_, PyList>> {
        let objects = values.map(|value| budget::on_enough_stack(|| self.object(py, value)));
        PyList::new(py, objects.collect::<PyResult<Vec<_>>>()?)
    }

    pub fn object(self, py: Python, value: Value) -> PyResult<Py<PyAny>> {
        let object = match &value {
            Value::Number(x) if self.numbers == Numbers::Integers && x.is_integer() => {
                to_int(py, x.numerator())?
            }
            Value::Number(x) => {
                return fraction(
                    py,
                    x,
                    self.numbers == Numbers::Games && x.dyadic_exponent().is_some(),
                );
            }
            Value::Bool(truth) => PyBool::new(py, *truth).to_owned().into_any(),
            Value::Text(text) => PyString::new(py, text).into_any(),
            Value::List(items) => {
                // Beside other games, a number is one too.
                let numbers = if items.iter().any(|item| item.kind() == Kind::Game) {
                    Numbers::Games
                } else {
                    self.numbers
                };
                Output { numbers, ..self }.list(py, items.iter().cloned())?.into_any()
            }
            Value::Worth(_)
            | Value::Position(_)
            | Value::Check(_)
            | Value::Pool(_)
            | Value::Tally(_)
            | Value::Thermograph(_)
            | Value::Function(_)
            | Value::Report(_) => return Handle::wrap(py, value, self),
        };
        Ok(object.unbind())
    }
}

/// The base class of the package's values.
#[pyclass(frozen, subclass, module = "hanner._native")]
pub struct Handle {
    value: Value,
    /// That of a user's lone position. It is held apart from the value, so that Python's collector can see it.
    pub owner: Option<Owner>,
    /// How what is inside it, or made from it, goes to Python.
    pub output: Output,
}

thread_local! {
    /// Python makes the instances of its own subclasses, so the value waits here for the constructor.
    pub static NEXT: Cell<Option<Handle>> = const { Cell::new(None) };
}

impl Handle {
    /// The value to look at. It may lack its owner, so work and results take [`value`](Self::value).
    pub fn peek(&self) -> &Value {
        &self.value
    }

    pub fn value(&self, py: Python) -> Value {
        match &self.owner {
            Some(owner) => owner.put_into(py, &self.value),
            None => self.value.clone(),
        }
    }

    fn wrap(py: Python, mut value: Value, mut output: Output) -> PyResult<Py<PyAny>> {
        static CLASSES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let kind = if value.kind() == Kind::Game {
            output = Output { numbers: Numbers::Games, calls_back: false };
            pyo3::intern!(py, Kind::Game.name()).clone()
        } else {
            PyString::new(py, value.kind().name())
        };
        let class = CLASSES.import(py, "hanner._values", "CLASSES")?.as_any().get_item(kind)?;
        let new = NEW.get_or_try_init(py, || {
            py.get_type::<Handle>().getattr("__new__").map(Bound::unbind)
        })?;
        let owner = Owner::take_from(py, &mut value);
        NEXT.set(Some(Handle { value, owner, output }));
        new.call1(py, (class,))
    }
}
