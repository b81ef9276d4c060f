//! The package's exceptions.

use hanner::Stop;
use hanner_lang::Error;
use pyo3::prelude::*;

/// One of the package's exceptions.
pub fn exception(py: Python, class: &str, message: String) -> PyErr {
    let made =
        py.import("hanner._errors").and_then(|errors| errors.call_method1(class, (message,)));
    made.map_or_else(|error| error, PyErr::from_value)
}

pub fn translated(py: Python, error: Error) -> PyErr {
    let class = match error.stop() {
        Some(Stop::Timeout(_)) => "OutOfTime",
        Some(Stop::Memory(_)) => "OutOfMemory",
        Some(Stop::Rules(_) | Stop::Fault(_)) => "RulesetError",
        Some(Stop::Cancelled | Stop::TooLarge(_)) => "LimitError",
        None => "InputError",
    };
    let raised = exception(py, class, error.to_string());
    raised.value(py).setattr("position", error.position()).err().unwrap_or(raised)
}

/// The start of an object's `repr`.
pub fn shown(object: &Bound<PyAny>) -> String {
    hanner::notation::abridged(
        object.repr().map_or_else(|_| "an object".into(), |text| text.to_string()),
    )
}
