//! The states of a game whose moves a Python function gives.

use crate::errors::shown;
use crate::numbers::number;
use crate::run::{comparing_states, in_python};
use hanner::rules::board::Cells;
use hanner::rules::{Diagram, ScoringMove, StateRules};
use hanner::{Number, Player, Stop, budget};
use hanner_lang::Value;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyList, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};
use std::collections::BTreeSet;

const MAX_MOVES: usize = 1 << 20;

/// Each position gets a number when it first comes up, so that the engine's tables need no Python.
pub struct Numbered {
    functions: Functions,
    pub name: String,
    pub is_impartial: bool,
    pub is_scoring: bool,
    numbers: Py<PyDict>,
    positions: Py<PyList>,
}

/// What the user has written.
#[derive(FromPyObject)]
pub struct Functions {
    moves: Py<PyAny>,
    takes_player: bool,
    split: Option<Py<PyAny>>,
    board: Option<Py<PyAny>>,
}

impl Numbered {
    pub fn new(
        py: Python,
        functions: Functions,
        name: String,
        is_impartial: bool,
        is_scoring: bool,
    ) -> Numbered {
        let (numbers, positions) = (PyDict::new(py).unbind(), PyList::empty(py).unbind());
        let is_impartial = is_impartial || !functions.takes_player;
        Numbered { functions, name, is_impartial, is_scoring, numbers, positions }
    }

    /// Shows Python's collector the objects that are held here.
    pub fn traverse(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        visit.call(&self.functions.moves)?;
        visit.call(&self.functions.split)?;
        visit.call(&self.functions.board)?;
        visit.call(&self.numbers)?;
        visit.call(&self.positions)
    }

    pub fn object<'py>(&self, py: Python<'py>, position: usize) -> PyResult<Bound<'py, PyAny>> {
        self.positions.bind(py).get_item(position)
    }

    pub fn diagram(&self, position: usize) -> Option<Diagram> {
        let board = self.functions.board.as_ref()?;
        let context = |_: Python| {
            format!("cannot get the board of the position {}", self.describe(&position))
        };
        let rows = in_python(context, |py| {
            texts(&board.bind(py).call1((self.object(py, position)?,))?, 2)
        });
        Some(rows.to_diagram().unwrap_or_else(|error| {
            budget::stop(Stop::Rules(format!("{}: {error}", Python::attach(context))))
        }))
    }

    pub fn number_of(&self, position: &Bound<PyAny>) -> PyResult<usize> {
        let (numbers, positions) =
            (self.numbers.bind(position.py()), self.positions.bind(position.py()));
        position.hash().map_err(|_| {
            PyTypeError::new_err(format!(
                "a position must be hashable, and {} is not",
                shown(position)
            ))
        })?;
        comparing_states(true, || {
            if let Some(number) = numbers.get_item(position)? {
                return number.extract();
            }
            let number = positions.len();
            positions.append(position)?;
            // Hashing runs Python code, during which another thread may have numbered it.
            numbers.call_method1("setdefault", (position, number))?.extract()
        })
    }

    /// Calls `function` on a position, and converts each item of its result.
    fn each<T>(
        &self,
        function: &Py<PyAny>,
        position: usize,
        player: Option<Player>,
        convert: impl Fn(&Bound<PyAny>) -> PyResult<T>,
    ) -> Vec<T> {
        let what = || match player {
            Some(player) => format!("{player}'s moves"),
            None if function.is(&self.functions.moves) => "the moves".into(),
            None => "the parts".into(),
        };
        let items = in_python(
            |_| format!("cannot get {} of the position {}", what(), self.describe(&position)),
            |py| {
                let (function, position) = (function.bind(py), self.object(py, position)?);
                let result = player.map_or_else(
                    || function.call1((&position,)),
                    |player| function.call1((&position, player.letter())),
                )?;
                let is_text =
                    result.is_instance_of::<PyString>() || result.is_instance_of::<PyBytes>();
                let (false, Ok(items)) = (is_text, result.try_iter()) else {
                    let found = shown(&result);
                    return Err(PyTypeError::new_err(format!(
                        "expected a list or a generator, found {found}"
                    )));
                };
                match items
                    .take(MAX_MOVES + 1)
                    .map(|item| convert(&item?))
                    .collect::<PyResult<Vec<_>>>()?
                {
                    items if items.len() > MAX_MOVES => {
                        Err(PyValueError::new_err(format!("there are over {MAX_MOVES}")))
                    }
                    items => Ok(items),
                }
            },
        );
        budget::spend(64 + items.len());
        items
    }

    fn step(&self, item: &Bound<PyAny>) -> PyResult<ScoringMove<usize>> {
        if !self.is_scoring {
            return Ok(ScoringMove { to: self.number_of(item)?, gain: Number::ZERO, again: false });
        }
        let wrong = || {
            PyTypeError::new_err(format!(
                "expected (position, gain) or (position, gain, again), found {}",
                shown(item)
            ))
        };
        let fields: Vec<_> = item.cast::<PyTuple>().map_err(|_| wrong())?.iter().collect();
        let (to, gain, again) = match &fields[..] {
            [to, gain] => (to, gain, false),
            [to, gain, again] if again.is_instance_of::<PyBool>() => (to, gain, again.is_truthy()?),
            _ => return Err(wrong()),
        };
        Ok(ScoringMove { to: self.number_of(to)?, gain: number(gain)?.ok_or_else(wrong)?, again })
    }
}

impl StateRules for Numbered {
    type State = usize;

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn moves(&self, position: &usize, player: Player, found: &mut Vec<usize>) {
        found.extend(self.scoring_moves(position, player).into_iter().map(|step| step.to));
    }

    fn scoring_moves(&self, position: &usize, player: Player) -> Vec<ScoringMove<usize>> {
        let Functions { moves, takes_player, .. } = &self.functions;
        let moves = |player| {
            self.each(moves, *position, takes_player.then_some(player), |item| self.step(item))
        };
        let own = moves(player);
        // The searches take the promise at its word, so a false one would give a wrong answer.
        if self.is_impartial && *takes_player && as_set(&own) != as_set(&moves(!player)) {
            budget::stop(Stop::Rules(format!(
                "the ruleset is not impartial: Left and Right have different moves in the position {}",
                self.describe(position)
            )));
        }
        own
    }

    fn splits(&self) -> bool {
        self.functions.split.is_some()
    }

    fn split(&self, position: &usize, found: &mut Vec<usize>) {
        match &self.functions.split {
            Some(split) => {
                found.extend(self.each(split, *position, None, |part| self.number_of(part)))
            }
            None => found.push(*position),
        }
    }

    fn describe(&self, position: &usize) -> String {
        Python::attach(|py| {
            self.object(py, *position).map(|state| shown(&state)).unwrap_or_default()
        })
    }
}

/// A text, or a list of them nested up to `depth` deep. Anything else is taken as it prints.
fn texts(object: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    if depth == 0 || object.is_instance_of::<PyString>() {
        return Ok(object.str()?.to_str()?.into());
    }
    let items = object.try_iter()?.take(Cells::MAX + 1);
    items.map(|item| texts(&item?, depth - 1)).collect()
}

fn as_set(moves: &[ScoringMove<usize>]) -> BTreeSet<(usize, &Number, bool)> {
    moves.iter().map(|step| (step.to, &step.gain, step.again)).collect()
}
