//! Rules that are given at run time, as functions of a state.

use super::ScoringMove;
use crate::Player;
use std::hash::Hash;

/// A game whose positions are plain states, with the rules apart from them. A
/// [`Tabulated`](crate::search::Tabulated) game solves each state once.
///
/// A method that fails ends the work through [`budget::stop`](crate::budget::stop).
pub trait StateRules: Send + Sync + 'static {
    /// Lesser ones are solved first, so those near the end of play should be the lesser.
    type State: Clone + Ord + Hash + Send + Sync + 'static;

    /// Whether both players have the same moves in every state.
    fn is_impartial(&self) -> bool;

    /// Adds the states that `player` can move to, in a game that the last move decides.
    fn moves(&self, state: &Self::State, player: Player, found: &mut Vec<Self::State>);

    /// The moves of `player`, in a game for points.
    fn scoring_moves(&self, state: &Self::State, player: Player) -> Vec<ScoringMove<Self::State>>;

    /// Whether [`split`](Self::split) may be called.
    fn splits(&self) -> bool;

    /// Adds the independent parts of a state.
    fn split(&self, state: &Self::State, found: &mut Vec<Self::State>);

    /// The state, for a message.
    fn describe(&self, state: &Self::State) -> String;
}
