//! A ruleset's functions, as the engine calls them.

use crate::error::fail;
use crate::eval::{Closure, MAX_MOVES, State, States};
use crate::{Error, Result, Value};
use hanner::Player;
use hanner::budget::{self, Fault, Stop};
use hanner::rules::{Diagram, ScoringMove, StateRules};
use std::sync::Arc;

const PAIR_HINT: &str =
    "the second parameter is the player. To name the items of a state, write `lambda [a, b]: ...`";

pub(super) struct Rules {
    pub(super) moves: Closure,
    pub(super) split: Option<Closure>,
    pub(super) board: Option<Closure>,
    pub(super) is_impartial: bool,
    pub(super) is_scoring: bool,
    pub(super) states: States,
}

impl Rules {
    /// The result of a function of a state. An error ends the search, and comes out of it whole.
    #[inline]
    fn or_stop<T>(&self, result: Result<T>, state: &State, what: impl FnOnce() -> String) -> T {
        result.unwrap_or_else(|error| {
            if let Some(stop) = error.stop() {
                budget::stop(stop.clone());
            }
            let error = error.about(format!("{} of the state {}", what(), self.describe(state)));
            budget::stop(Stop::Fault(Fault(Arc::new(error))))
        })
    }

    fn with_arguments<T>(
        &self,
        state: &State,
        player: Player,
        call: impl FnOnce(&[Value]) -> Result<T>,
    ) -> T {
        let arguments = [self.states.unpacked(state), player.into()];
        let result = call(&arguments[..if self.is_impartial { 1 } else { 2 }]);
        let what =
            || if self.is_impartial { "the moves".into() } else { format!("{player}'s moves") };
        let explained = |error: Error| {
            let is_pair = matches!(&arguments[0], Value::List(items) if items.len() == 2);
            let is_mistaken =
                is_pair && !self.is_impartial && self.moves.callee().parameter("player").is_err();
            let hint = error.hint().or(is_mistaken.then_some(PAIR_HINT)).map(str::to_owned);
            self.moves.locate(error).with_hint(hint)
        };
        self.or_stop(result.map_err(explained), state, what)
    }

    fn scoring_move(&self, step: &Value) -> Result<ScoringMove<State>> {
        let wrong = || step.is_not("a move `[state, gain]` or `[state, gain, again]`");
        let Value::List(fields) = step else { return Err(wrong()) };
        let (to, gain, again) = match &fields[..] {
            [to, gain] => (to, gain, false),
            [to, gain, again] => {
                (to, gain, again.to_bool().map_err(|_| again.is_not("true or false for `again`"))?)
            }
            _ => return Err(wrong()),
        };
        let Value::Number(gain) = gain else { return Err(gain.is_not("a number for the gain")) };
        Ok(ScoringMove { to: self.states.packed(to)?, gain: gain.clone(), again })
    }

    pub(super) fn diagram(&self, state: &State) -> Option<Diagram> {
        let board = self.board.as_ref()?;
        let diagram = board.call(&[self.states.unpacked(state)]).and_then(|rows| rows.to_diagram());
        Some(
            self.or_stop(diagram.map_err(|error| board.locate(error)), state, || {
                "the board".into()
            }),
        )
    }
}

impl StateRules for Rules {
    type State = State;

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }

    fn moves(&self, state: &State, player: Player, found: &mut Vec<State>) {
        self.with_arguments(state, player, |arguments| {
            self.moves.states(arguments, &self.states, found)
        })
    }

    fn scoring_moves(&self, state: &State, player: Player) -> Vec<ScoringMove<State>> {
        self.with_arguments(state, player, |arguments| {
            let moves = self.moves.call(arguments)?;
            if !moves.is_sequence() {
                return Err(moves.is_not("a list of moves"));
            }
            if moves.length()? > MAX_MOVES.into() {
                fail!("too large: a state may have {MAX_MOVES} moves");
            }
            moves.to_vec(|step| self.scoring_move(step))
        })
    }

    fn splits(&self) -> bool {
        self.split.is_some()
    }

    fn split(&self, state: &State, found: &mut Vec<State>) {
        let Some(split) = &self.split else { return found.push(state.clone()) };
        let result = split.states(&[self.states.unpacked(state)], &self.states, found);
        self.or_stop(result.map_err(|error| split.locate(error)), state, || "the parts".into())
    }

    fn describe(&self, state: &State) -> String {
        self.states.unpacked(state).brief()
    }
}
