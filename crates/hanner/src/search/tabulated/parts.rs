//! A state of a game for points, as the multiset of its parts.
//!
//! The score of a sum does not follow from its parts' scores. But states that differ only in the order
//! of their parts, or in what `split` leaves out, are then searched once.

use crate::rules::{ScoringMove, ScoringRuleset, StateRules};
use crate::{Player, budget};
use smallvec::SmallVec;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(super) struct Parts<R: StateRules> {
    rules: Arc<R>,
    /// In order.
    states: SmallVec<[R::State; 1]>,
}

impl<R: StateRules> Parts<R> {
    pub(super) fn of(rules: &Arc<R>, state: &R::State) -> Self {
        Parts::joined(rules, [&[], &[]], state.clone())
    }

    fn joined(rules: &Arc<R>, others: [&[R::State]; 2], state: R::State) -> Self {
        if !rules.splits() {
            return Parts { rules: rules.clone(), states: SmallVec::from_buf([state]) };
        }
        let mut states = others.concat();
        budget::spend(states.len());
        rules.split(&state, &mut states);
        states.sort_unstable();
        Parts { rules: rules.clone(), states: states.into() }
    }
}

impl<R: StateRules> ScoringRuleset for Parts<R> {
    fn moves(&self, player: Player) -> Vec<ScoringMove<Self>> {
        let mut moves = Vec::new();
        for (i, state) in self.states.iter().enumerate() {
            if i > 0 && *state == self.states[i - 1] {
                continue;
            }
            let others = [&self.states[..i], &self.states[i + 1..]];
            for ScoringMove { to, gain, again } in self.rules.scoring_moves(state, player) {
                moves.push(ScoringMove { to: Parts::joined(&self.rules, others, to), gain, again });
            }
        }
        moves.sort_by(|a, b| b.gain.cmp(&a.gain));
        moves
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial()
    }
}

impl<R: StateRules> Clone for Parts<R> {
    fn clone(&self) -> Self {
        Parts { rules: self.rules.clone(), states: self.states.clone() }
    }
}

impl<R: StateRules> PartialEq for Parts<R> {
    fn eq(&self, other: &Self) -> bool {
        self.states == other.states
    }
}

impl<R: StateRules> Eq for Parts<R> {}

impl<R: StateRules> Hash for Parts<R> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.states.hash(hasher);
    }
}

impl<R: StateRules> fmt::Debug for Parts<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> =
            self.states.iter().map(|state| self.rules.describe(state)).collect();
        f.write_str(&parts.join(" + "))
    }
}
