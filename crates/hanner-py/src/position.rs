//! The positions of a user's ruleset, as the engine has them.

use crate::states::Numbered;
use hanner::rules::{Ruleset, ScoringMove, ScoringRuleset};
use hanner::{Game, Player, Position, Solver, Stop, budget, search};
use hanner_lang::{Scored, Value};
use pyo3::prelude::*;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// What a position keeps alive.
pub struct Owner {
    pub ruleset: Py<PyAny>,
    pub solver: Solver,
}

#[derive(Clone)]
struct State {
    states: Arc<Numbered>,
    number: usize,
    /// `None` within the owner's own tables, which would otherwise keep it alive for ever.
    owner: Option<Arc<Owner>>,
}

pub fn position(states: Arc<Numbered>, number: usize, owner: Owner) -> Value {
    let state = State { states, number, owner: Some(Arc::new(owner)) };
    if state.states.is_scoring { Scored::start(state) } else { Position::new(state).into() }
}

/// The Python object of a lone position.
pub fn state_of<'py>(py: Python<'py>, value: &Value) -> Option<Bound<'py, PyAny>> {
    let state = lone(value)?;
    state.states.object(py, state.number).ok()
}

fn lone(value: &Value) -> Option<&State> {
    match value.position_of::<Position>().map(Position::parts) {
        Some([only]) => only.position.downcast(),
        _ => Some(&value.position_of::<Scored<State>>()?.position),
    }
}

fn with_owner(value: &Value, owner: Option<Arc<Owner>>) -> Value {
    let position = State { owner, ..lone(value).expect("it is a lone position").clone() };
    if let Some(scored) = value.position_of::<Scored<State>>() {
        return Value::position(Scored { position, points: scored.points.clone() });
    }
    let old: &Position = value.position_of().expect("it is of one of the two kinds");
    let mut new = Position::new(position);
    if old.parts()[0].negated {
        new = -new;
    }
    if old.has_rest() {
        new.add(&old.rest().into()).expect("the last move decides both");
    }
    new.into()
}

impl Owner {
    fn clone_ref(&self, py: Python) -> Owner {
        Owner { ruleset: self.ruleset.clone_ref(py), solver: self.solver.clone() }
    }

    /// Takes the owner out of `value`, if that is a lone position.
    pub fn take_from(py: Python, value: &mut Value) -> Option<Owner> {
        let owner = lone(value)?.owner.as_ref()?.clone_ref(py);
        *value = with_owner(value, None);
        Some(owner)
    }

    /// The other way round.
    pub fn put_into(&self, py: Python, value: &Value) -> Value {
        with_owner(value, Some(Arc::new(self.clone_ref(py))))
    }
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
