//! A user's ruleset.

use crate::output::{Numbers, Output};
use crate::position::{Owner, position};
use crate::states::{Functions, Numbered};
use hanner::search::Tabulated;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use std::sync::Arc;

/// The states and the tables of one ruleset. They end with it.
#[pyclass(frozen, module = "hanner._native")]
pub struct Rules(Arc<Tabulated<Numbered>>);

#[pymethods]
impl Rules {
    #[new]
    fn new(
        py: Python,
        functions: Functions,
        name: String,
        is_impartial: bool,
        is_scoring: bool,
    ) -> Rules {
        Rules(Arc::new(Tabulated::new(Numbered::new(
            py,
            functions,
            name,
            is_impartial,
            is_scoring,
        ))))
    }

    /// `ruleset` is the object that holds these rules.
    fn position(&self, ruleset: Py<PyAny>, state: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let value = position(self.0.clone(), self.0.rules().number_of(state)?, Owner(ruleset));
        Output { numbers: Numbers::Games, calls_back: true }.object(state.py(), value)
    }

    /// Positions share the states, but each also holds the ruleset, so none outlives this object.
    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.0.rules().traverse(visit)
    }
}
