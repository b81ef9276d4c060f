//! A user's ruleset, and its positions as the engine has them.

use crate::output::{Numbers, Output};
use crate::states::Numbered;
use hanner::rules::{Ruleset, ScoringMove, ScoringRuleset};
use hanner::{Game, Player, Position, Solver, Stop, budget, search};
use hanner_lang::{Scored, Value};
use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The states and the tables of one ruleset. They end with it.
#[pyclass(frozen, module = "hanner._native")]
pub struct Rules {
    states: Arc<Numbered>,
    solver: Solver,
}

/// What a position keeps alive.
struct Owner {
    ruleset: Py<PyAny>,
    solver: Solver,
}

#[derive(Clone)]
struct State {
    states: Arc<Numbered>,
    number: usize,
    /// `None` within the owner's own tables, which would otherwise keep it alive for ever.
    owner: Option<Arc<Owner>>,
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
        let owner = Some(Arc::new(Owner { ruleset, solver: self.solver.clone() }));
        let own =
            State { states: self.states.clone(), number: self.states.number_of(state)?, owner };
        let value =
            if self.states.is_scoring { Scored::start(own) } else { Position::new(own).into() };
        Output { numbers: Numbers::Games, calls_back: true }.object(state.py(), value)
    }

    /// Positions share the states, but each also holds the ruleset, so none outlives this object.
    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        self.states.traverse(visit)
    }
}

/// The ruleset and the Python object of a lone position.
pub fn origin<'py>(py: Python<'py>, value: &Value) -> Option<(Py<PyAny>, Bound<'py, PyAny>)> {
    let state: &State = match value.position_of::<Position>().map(Position::parts) {
        Some([only]) => only.position.downcast()?,
        _ => &value.position_of::<Scored<State>>()?.position,
    };
    Some((state.owner.as_ref()?.ruleset.clone_ref(py), state.states.object(py, state.number).ok()?))
}

impl State {
    fn at(&self, number: usize) -> State {
        State { number, ..self.clone() }
    }
}

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        self.number == other.number && Arc::ptr_eq(&self.states, &other.states)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.number, Arc::as_ptr(&self.states)).hash(state);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.states.describe(self.number))
    }
}

impl Ruleset for State {
    fn moves(&self, player: Player) -> Vec<State> {
        self.states.moves(self.number, player).into_iter().map(|step| self.at(step.to)).collect()
    }

    fn split(&self, region: impl FnMut(State)) {
        self.states.split(self.number).into_iter().map(|part| self.at(part)).for_each(region);
    }

    fn is_impartial(&self) -> bool {
        self.states.is_impartial
    }

    fn value_by_own_solver(&self) -> Option<Game> {
        let solver = &self.owner.as_ref()?.solver;
        let bare = State { owner: None, ..self.clone() };
        Some(budget::catch(|| solver.enter(|| search::value(&bare))).unwrap_or_else(|reason| {
            if let Stop::Memory(_) = reason {
                solver.clear();
            }
            budget::stop(reason)
        }))
    }

    fn move_name(&self, after: &State) -> String {
        format!("{after:?}")
    }
}

impl ScoringRuleset for State {
    fn moves(&self, player: Player) -> Vec<ScoringMove<State>> {
        let step = |ScoringMove { to, gain, again }| ScoringMove { to: self.at(to), gain, again };
        self.states.moves(self.number, player).into_iter().map(step).collect()
    }

    fn is_impartial(&self) -> bool {
        self.states.is_impartial
    }

    fn move_name(&self, after: &State) -> String {
        format!("{after:?}")
    }
}
