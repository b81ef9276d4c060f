//! Who wins a state. The search stops at the first winning move.

use super::{Halt, deeper, least_first};
use crate::budget::threads::Try;
use crate::rules::{Convention, StateRules};
use crate::search::trail::Trail;
use crate::table::ledger::{Entry, Ledger};
use crate::table::{Edition, hash_of};
use crate::{Pair, Player};
use std::sync::Arc;

pub(super) fn wins<R: StateRules>(
    rules: &R,
    tables: &Pair<&Ledger<R::State, bool>>,
    (attempt, max_depth): (Try, u64),
    convention: Convention,
    (state, mover): (&R::State, Player),
) -> Result<bool, Halt> {
    let editions = Pair::from_fn(|p| tables[p].edition());
    let mut worker =
        Worker { rules, tables, editions, attempt, max_depth, convention, states: Vec::new() };
    let mover = if rules.is_impartial() { Player::Left } else { mover };
    worker.wins(&(state.clone(), mover), Trail::new())
}

struct Worker<'a, R: StateRules> {
    rules: &'a R,
    /// For each mover. An impartial game uses only Left's.
    tables: &'a Pair<&'a Ledger<R::State, bool>>,
    editions: Pair<Winners<R::State>>,
    attempt: Try,
    max_depth: u64,
    convention: Convention,
    /// The moves of all open states.
    states: Vec<R::State>,
}

type Winners<S> = Arc<Edition<Entry<S, bool>>>;
type Turn<R> = (<R as StateRules>::State, Player);

impl<R: StateRules> Worker<'_, R> {
    #[inline]
    fn known(&self, state: &R::State, mover: Player) -> Option<bool> {
        self.editions[mover].get(hash_of(state), state)
    }

    fn wins(&mut self, turn: &Turn<R>, trail: Trail<Turn<R>>) -> Result<bool, Halt> {
        let (state, mover) = (&turn.0, turn.1);
        if let Some(wins) = self.known(state, mover) {
            return Ok(wins);
        }
        self.attempt.expand().ok_or(Halt::Impatient)?;
        deeper(trail.depth(), self.max_depth, || {
            let trail = trail.through_described(turn, || self.rules.describe(state));
            let first = self.states.len();
            self.rules.moves(state, mover, &mut self.states);
            let wins = self.has_winning_move(first, mover, trail)?;
            self.states.truncate(first);
            self.tables[mover].insert(
                &mut self.editions[mover],
                hash_of(state),
                state.clone(),
                wins,
            );
            Ok(wins)
        })
    }

    /// The moves are the states from `first` on.
    fn has_winning_move(
        &mut self,
        first: usize,
        mover: Player,
        trail: Trail<Turn<R>>,
    ) -> Result<bool, Halt> {
        if self.states.len() == first {
            return Ok(self.convention == Convention::Misere);
        }
        let (next, mut unknown) = (if self.rules.is_impartial() { mover } else { !mover }, first);
        for i in first..self.states.len() {
            match self.known(&self.states[i], next) {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => {
                    self.states.swap(unknown, i);
                    unknown += 1;
                }
            }
        }
        self.states.truncate(unknown);
        let moves = &mut self.states[first..];
        least_first(moves);
        // Each thread of a race starts elsewhere, so that they seldom work on the same state at once.
        if let (Some(racer @ 1..), Some(least)) = (self.attempt.racer, moves.first()) {
            moves.rotate_left(hash_of(&(least, racer)) as usize % moves.len());
        }
        for i in first..unknown {
            if !self.wins(&(self.states[i].clone(), next), trail)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
