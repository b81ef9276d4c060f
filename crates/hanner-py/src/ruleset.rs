//! A user's ruleset.

use crate::output::{Numbers, Output};
use crate::position::{Owner, position};
use crate::states::Numbered;
use hanner::Solver;
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use std::sync::Arc;

/// The states and the tables of one ruleset. They end with it.
#[pyclass(frozen, module = "hanner._native")]
pub struct Rules {
    states: Arc<Numbered>,
    solver: Solver,
}

#[pymethods]
impl Rules {
    #[new]
    fn new(
        py: Python,
        moves: Py<PyAny>,
        split: Option<Py<PyAny>>,
        is_impartial: bool,
        is_scoring: bool,
    ) -> Rules {
        let states = Numbered::new(py, moves, split, is_impartial, is_scoring);
        Rules { states: Arc::new(states), solver: Solver::new() }
    }

    /// `ruleset` is the object that holds these rules.
    fn position(&self, ruleset: Py<PyAny>, state: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let owner = Owner { ruleset, solver: self.solver.clone() };
        let value = position(self.states.clone(), self.states.number_of(state)?, owner);
        Output { numbers: Numbers::Games, calls_back: true }.object(state.py(), value)
    }

    /// Positions share the states, but each also holds the ruleset, so none outlives this object.
    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.states.traverse(visit)
    }
}
