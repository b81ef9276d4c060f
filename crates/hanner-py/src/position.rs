//! The positions of a user's ruleset, as the engine has them.

use crate::states::Numbered;
use hanner::loopy::Charted;
use hanner::rules::{
    Argument, Call, Convention, Diagram, Foreign, Ruleset, ScoringMove, ScoringRuleset, StateRules,
    Stroke, name_of,
};
use hanner::scoring::Form;
use hanner::search::Tabulated;
use hanner::{Game, Number, Player, Position};
use hanner_lang::{Scored, Value};
use pyo3::prelude::*;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The ruleset that a position keeps alive.
pub struct Owner(pub Py<PyAny>);

#[derive(Clone)]
struct State {
    game: Arc<Tabulated<Numbered>>,
    number: usize,
    /// `None` inside a handle, which holds it where Python's collector can see it.
    owner: Option<Arc<Owner>>,
}

pub fn position(game: Arc<Tabulated<Numbered>>, number: usize, owner: Owner) -> Value {
    let state = State { game, number, owner: Some(Arc::new(owner)) };
    if state.rules().is_scoring { Scored::start(state) } else { Position::new(state).into() }
}

/// The Python object of a lone position.
pub fn state_of<'py>(py: Python<'py>, value: &Value) -> Option<Bound<'py, PyAny>> {
    let state = lone(value)?;
    state.rules().object(py, state.number).ok()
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
        Owner(self.0.clone_ref(py))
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
    fn rules(&self) -> &Numbered {
        self.game.rules()
    }

    fn at(&self, number: usize) -> State {
        State { number, ..self.clone() }
    }

    fn parts(&self) -> Vec<State> {
        let mut parts = Vec::new();
        self.rules().split(&self.number, &mut parts);
        parts.into_iter().map(|part| self.at(part)).collect()
    }

    fn written(&self) -> Call {
        let [name, state] = [self.rules().name.clone(), format!("{self:?}")]
            .map(|text| Argument::Foreign(Foreign::opaque(text)));
        Call::applied(name, [state])
    }

    /// By its cells where the boards show them, and else by the state after it.
    fn name_of_move(&self, after: &State) -> String {
        let diagrams = || self.rules().diagram(self.number).zip(self.rules().diagram(after.number));
        name_of(&Stroke::or_from_diagrams(Vec::new(), diagrams))
            .unwrap_or_else(|| format!("{after:?}"))
    }
}

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        self.number == other.number && Arc::ptr_eq(&self.game, &other.game)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.number, Arc::as_ptr(&self.game)).hash(state);
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rules().describe(&self.number))
    }
}

impl Ruleset for State {
    fn moves(&self, player: Player) -> Vec<State> {
        ScoringRuleset::moves(self, player).into_iter().map(|step| step.to).collect()
    }

    fn split(&self, region: impl FnMut(State)) {
        self.parts().into_iter().for_each(region);
    }

    fn is_impartial(&self) -> bool {
        self.rules().is_impartial
    }

    fn is_small(&self) -> bool {
        self.rules().is_impartial
    }

    fn may_repeat(&self) -> bool {
        self.game.is_charted()
    }

    fn is_sure_to_end(&self) -> bool {
        false
    }

    fn own_chart(&self) -> Option<Box<dyn Charted + '_>> {
        Some(self.game.charted(&self.number))
    }

    fn value_by_own_solver(&self) -> Option<Game> {
        Some(self.game.value(&self.number))
    }

    fn wins_by_own_solver(&self, mover: Player, convention: Convention) -> Option<bool> {
        (!self.rules().splits()).then(|| self.game.wins(&self.number, mover, convention))
    }

    fn call(&self) -> Call {
        self.written()
    }

    fn diagram(&self) -> Option<Diagram> {
        self.rules().diagram(self.number)
    }

    fn move_name(&self, after: &State) -> String {
        self.name_of_move(after)
    }
}

impl ScoringRuleset for State {
    fn moves(&self, player: Player) -> Vec<ScoringMove<State>> {
        let step = |ScoringMove { to, gain, again }| ScoringMove { to: self.at(to), gain, again };
        self.rules().scoring_moves(&self.number, player).into_iter().map(step).collect()
    }

    fn is_impartial(&self) -> bool {
        self.rules().is_impartial
    }

    fn split(&self) -> Option<Vec<State>> {
        self.rules().splits().then(|| self.parts())
    }

    fn score_by_own_solver(&self, player: Player) -> Option<Number> {
        Some(self.game.score(&self.number, player))
    }

    fn form_by_own_solver(&self) -> Option<Form> {
        Some(self.game.form(&self.number))
    }

    fn call(&self) -> Call {
        self.written()
    }

    fn diagram(&self) -> Option<Diagram> {
        self.rules().diagram(self.number)
    }

    fn move_name(&self, after: &State) -> String {
        self.name_of_move(after)
    }
}
