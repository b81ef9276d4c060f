//! Numbers, to Python and back.

use crate::errors::{exception, translated};
use dashu_int::IBig;
use hanner::{Budget, Number};
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyInt, PyType};
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

const KEPT_FRACTIONS: usize = 4096;

type Fractions = FxHashMap<Number, Py<PyAny>>;

fn fraction_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "fractions", "Fraction")
}

pub fn number_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "hanner._values", "Number")
}

pub fn to_int(py: Python<'_>, int: IBig) -> PyResult<Bound<'_, PyAny>> {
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

/// A big number may pass a limit, and only a budget can receive that.
fn limited<T>(py: Python, work: impl FnOnce() -> T) -> PyResult<T> {
    Budget::new().run(work).map_err(|stop| translated(py, stop.into()))
}

/// Hexadecimal has no limit on its length in Python, as decimal has.
fn from_int(int: &Bound<PyAny>) -> PyResult<Number> {
    int.extract::<i64>().map(Number::from).or_else(|_| {
        let digits: String = int.call_method1("__format__", ("x",))?.extract()?;
        limited(int.py(), || IBig::from_str_radix(&digits, 16).expect("Python wrote it").into())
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
    let (top, bottom) = (from_int(&top)?, from_int(&bottom)?);
    if top.to_i64().is_some() && bottom.to_i64().is_some() {
        return Ok(top.divide(&bottom).ok());
    }
    limited(py, || top.divide(&bottom).ok())
}
