//! The methods of the values' base class: what must be fast, or needs the value itself.

use crate::convert::Inputs;
use crate::numbers::fraction;
use crate::output::{Handle, NEXT, Numbers, Output};
use crate::position::state_of;
use crate::run::{Effects, is_comparing_states, run};
use hanner::{Loopy, Player, Position, Style};
use hanner_lang::{Kind, PATIENCE, Result, Value};
use pyo3::basic::CompareOp;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt, PyTuple};
use pyo3::{PyTraverseError, PyVisit};
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

impl Handle {
    fn ask<T: Send>(
        &self,
        py: Python,
        question: impl Fn(&Value) -> Result<T> + Sync,
    ) -> PyResult<T> {
        let value = self.value(py);
        run(py, Effects::of(self.output.calls_back, false), || question(&value))
    }

    fn operate(
        &self,
        other: &Bound<PyAny>,
        operation: fn(&Value, &Value) -> Result<Value>,
    ) -> PyResult<Py<PyAny>> {
        let (py, mut inputs) = (other.py(), Inputs::default());
        let (own, Some(other)) = (inputs.handle(py, self), inputs.operand(other)?) else {
            return Ok(py.NotImplemented());
        };
        inputs
            .output(Some(Numbers::Games))
            .object(py, run(py, inputs.effects(), || operation(&own, &other))?)
    }
}

#[pymethods]
impl Handle {
    #[new]
    fn new() -> PyResult<Handle> {
        NEXT.take().ok_or_else(|| {
            pyo3::exceptions::PyTypeError::new_err("these values come from the package's functions")
        })
    }

    #[staticmethod]
    fn _from_options(left: &Bound<PyAny>, right: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let (py, mut inputs) = (left.py(), Inputs::default());
        let sides = [inputs.value(left)?, inputs.value(right)?];
        let options = |side: &Value| {
            side.to_list().map_or_else(
                |_| Ok(vec![side.to_loopy()?]),
                |list| list.iter().map(Value::to_loopy).collect::<Result<_>>(),
            )
        };
        let game =
            run(py, inputs.effects(), || Ok(Loopy::new(options(&sides[0])?, options(&sides[1])?)))?;
        inputs.output(Some(Numbers::Games)).object(py, game.into())
    }

    fn __add__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.operate(other, Value::plus)
    }

    fn __radd__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        // Python's `sum` starts from the `int` 0, which stands for no game at all.
        let is_start = other.is_exact_instance_of::<PyInt>() && !other.is_truthy()?;
        if is_start && self.peek().position_of::<Position>().is_some() {
            return self.output.object(other.py(), self.value(other.py()));
        }
        self.operate(other, |own, other| other.plus(own))
    }

    fn __sub__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.operate(other, |own, other| own.plus(&other.negated()?))
    }

    fn __rsub__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.operate(other, |own, other| other.plus(&own.negated()?))
    }

    fn __mul__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.operate(other, Value::times)
    }

    fn __rmul__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.operate(other, |own, other| other.times(own))
    }

    fn __and__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.operate(other, Value::and)
    }

    fn __rand__(&self, other: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        self.operate(other, |own, other| other.and(own))
    }

    fn __neg__(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.output.object(py, self.ask(py, Value::negated)?)
    }

    fn __richcmp__(&self, other: &Bound<PyAny>, relation: CompareOp) -> PyResult<Py<PyAny>> {
        let (py, mut inputs) = (other.py(), Inputs::default());
        let (own, Ok(Some(other))) = (inputs.handle(py, self), inputs.operand(other)) else {
            return Ok(py.NotImplemented());
        };
        let is_state =
            is_comparing_states() && [&own, &other].iter().any(|x| x.kind() == Kind::Position);
        let holds = run(py, inputs.effects(), || match relation {
            CompareOp::Eq | CompareOp::Ne if is_state => {
                Ok((own == other) == matches!(relation, CompareOp::Eq))
            }
            // Dictionaries must be able to compare any keys, so where equality is not defined the form decides.
            CompareOp::Eq | CompareOp::Ne => {
                Ok(own.equals(&other).unwrap_or(false) == matches!(relation, CompareOp::Eq))
            }
            CompareOp::Lt | CompareOp::Le | CompareOp::Gt | CompareOp::Ge => {
                Ok(own.compare(&other)?.is_some_and(|order| relation.matches(order)))
            }
        })?;
        self.output.object(py, holds.into())
    }

    /// Equal values have equal keys, and a key that is a number hashes as Python's does.
    fn __hash__(&self, py: Python) -> PyResult<isize> {
        let key = |value: &Value| {
            if value.is_scoring() {
                let [left, right] = [value.stop(Player::Left)?, value.stop(Player::Right)?];
                Ok(if left == right { left.into() } else { Value::from_iter([left, right]) })
            } else if let Value::Pool(pool) = value {
                Ok(hanner::Number::from(pool.len().unwrap_or_default()).into())
            } else {
                Ok(value.clone().into_key().unwrap_or_else(|_| value.clone()))
            }
        };
        let key =
            if self.peek().kind() == Kind::Game { self.value(py) } else { self.ask(py, key)? };
        if let Value::Number(x) = &key {
            fraction(py, x, false)?.bind(py).hash()
        } else if let Value::Bool(truth) = key {
            Ok(truth.into())
        } else {
            Ok(FxBuildHasher.hash_one(key) as isize)
        }
    }

    fn __str__(&self, py: Python) -> PyResult<String> {
        self.ask(py, |value| value.show(Style::Ascii))
    }

    fn _brief(&self, py: Python) -> PyResult<String> {
        self.ask(py, |value| Ok(value.brief()))
    }

    fn _latex(&self, py: Python) -> PyResult<String> {
        self.ask(py, Value::to_latex)
    }

    fn _svg(&self, py: Python) -> PyResult<String> {
        self.ask(py, |value| Ok(value.to_picture(PATIENCE)?.to_svg()))
    }

    fn _tikz(&self, py: Python) -> PyResult<String> {
        self.ask(py, |value| Ok(value.to_picture(PATIENCE)?.to_tikz()))
    }

    fn _is_picture(&self) -> bool {
        matches!(self.peek(), Value::Report(report) if report.is_picture())
    }

    fn _reads_back(&self, py: Python) -> PyResult<bool> {
        // Only what came from Python can be beyond the language.
        Ok(!self.output.calls_back || self.ask(py, Value::to_readable_text)?.is_some())
    }

    /// What is inside: a tally's keys and counts, a check's figures, or a pool's length.
    fn _contents(&self, py: Python) -> PyResult<Py<PyAny>> {
        let figures = Output { numbers: Numbers::Integers, ..self.output };
        let contents = match self.value(py) {
            Value::Tally(tally) => vec![
                self.output.object(py, tally.rows().map(|row| row.0.clone()).collect())?,
                figures.object(py, tally.rows().map(|row| row.1).collect())?,
            ],
            Value::Check(check) => {
                let (names, values) = check.counterexample.clone().unwrap_or_default();
                vec![
                    figures.object(
                        py,
                        Value::from_iter([
                            check.holding.into(),
                            check.cases.into(),
                            Value::from_iter(names),
                        ]),
                    )?,
                    self.output.object(py, values.into())?,
                ]
            }
            Value::Thermograph(walls) => {
                let wall = |p| {
                    walls
                        .corners(p)
                        .into_iter()
                        .map(|(tax, score)| Value::from_iter([tax, score]))
                        .collect()
                };
                Player::BOTH
                    .into_iter()
                    .map(|p| Output { numbers: Numbers::Fractions, ..figures }.object(py, wall(p)))
                    .collect::<PyResult<_>>()?
            }
            Value::Number(_)
            | Value::Worth(_)
            | Value::Position(_)
            | Value::Bool(_)
            | Value::Text(_)
            | Value::List(_)
            | Value::Pool(_)
            | Value::Function(_)
            | Value::Report(_) => vec![figures.object(
                py,
                self.ask(py, |pool| Ok(hanner::Number::from(pool.to_pool()?.len()?).into()))?,
            )?],
        };
        Ok(PyTuple::new(py, contents)?.into_any().unbind())
    }

    /// A pool's item, a tally's count, or a report's fact.
    fn _item(&self, index: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
        let (py, index) = (index.py(), Inputs::default().value(index)?);
        let numbers = if let Value::Tally(_) | Value::Report(_) = self.peek() {
            Numbers::Integers
        } else {
            self.output.numbers
        };
        Output { numbers, ..self.output }.object(py, self.ask(py, |value| value.item(&index))?)
    }

    fn _call(&self, arguments: &Bound<PyTuple>, named: &Bound<PyDict>) -> PyResult<Py<PyAny>> {
        let (py, mut inputs) = (arguments.py(), Inputs::default());
        let Value::Function(function) = inputs.handle(py, self) else {
            return Ok(py.NotImplemented());
        };
        let arguments = inputs.arguments(arguments, Some(named))?;
        let result = run(py, Effects::of(inputs.calls_back, true), || {
            function.call(&arguments.listed, &arguments.named())
        })?;
        inputs.output(None).object(py, result)
    }

    /// The ruleset and the state, for a position of a user's game.
    fn _origin<'py>(&self, py: Python<'py>) -> Option<(Py<PyAny>, Bound<'py, PyAny>)> {
        Some((self.owner.as_ref()?.0.clone_ref(py), state_of(py, self.peek())?))
    }

    fn __traverse__(&self, visit: PyVisit) -> std::result::Result<(), PyTraverseError> {
        visit.call(self.owner.as_ref().map(|owner| &owner.0))
    }

    /// Whether numbers in it come back as games.
    fn _holds_games(&self) -> bool {
        self.output.numbers == Numbers::Games
    }
}
