//! Values as Python's objects.

use dashu_int::IBig;
use hanner::{Number, budget};
use hanner_lang::{Kind, Value};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyInt, PyList, PyString, PyType};
use rustc_hash::FxHashMap;
use std::cell::Cell;
use std::sync::LazyLock;

const KEPT_FRACTIONS: usize = 4096;

type Fractions = FxHashMap<Number, Py<PyAny>>;

/// What the numbers in a result become.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    Fractions,
    /// Those that are normal-play games.
    Games,
    /// Those that are whole.
    Integers,
}

pub fn fraction_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "fractions", "Fraction")
}

pub fn number_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "hanner._values", "Number")
}

fn to_int(py: Python<'_>, int: IBig) -> PyResult<Bound<'_, PyAny>> {
    match i64::try_from(&int) {
        Ok(small) => Ok(small.into_pyobject(py)?.into_any()),
        Err(_) => py.get_type::<PyInt>().call1((format!("{int:x}"), 16)),
    }
}

/// A `Fraction`, or the package's kind of one that is also a game.
pub fn fraction(py: Python, x: &Number, is_game: bool) -> PyResult<Py<PyAny>> {
    // Making one costs as much as adding two games, and few different ones come up.
    static KEPT: LazyLock<[Mutex<Fractions>; 2]> = LazyLock::new(Default::default);
    let kept = &KEPT[usize::from(is_game)];
    if let Some(kept) = kept.lock().get(x) {
        return Ok(kept.clone_ref(py));
    }
    let class = if is_game { number_class(py)? } else { fraction_class(py)? };
    let made =
        class.call1((to_int(py, x.numerator())?, to_int(py, x.denominator().into())?))?.unbind();
    let mut kept = kept.lock();
    if kept.len() < KEPT_FRACTIONS && x.to_small().is_some() {
        kept.entry(x.clone()).or_insert_with(|| made.clone_ref(py));
    }
    Ok(made)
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
    pub value: Value,
    /// How what is inside it, or made from it, goes to Python.
    pub output: Output,
}

thread_local! {
    /// Python makes the instances of its own subclasses, so the value waits here for the constructor.
    pub static NEXT: Cell<Option<Handle>> = const { Cell::new(None) };
}

impl Handle {
    fn wrap(py: Python, value: Value, mut output: Output) -> PyResult<Py<PyAny>> {
        static CLASSES: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
        let kind = if value.kind() == Kind::Game {
            output = Output { numbers: Numbers::Games, calls_back: false };
            pyo3::intern!(py, Kind::Game.name()).clone()
        } else {
            PyString::new(py, value.kind().name())
        };
        let class = CLASSES.import(py, "hanner._values", "CLASSES")?.as_any().get_item(kind)?;
        NEXT.set(Some(Handle { value, output }));
        Ok(py.get_type::<Handle>().call_method1(pyo3::intern!(py, "__new__"), (class,))?.unbind())
    }
}
