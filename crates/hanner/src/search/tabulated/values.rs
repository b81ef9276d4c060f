//! The values of states: Grundy numbers, or canonical forms.

use super::{Halt, deeper, least_first};
use crate::budget::{self, threads::Try};
use crate::normal::mex;
use crate::rules::StateRules;
use crate::search::Busy;
use crate::search::trail::Trail;
use crate::search::value::distinct;
use crate::table::ledger::{Entry, Ledger};
use crate::table::{Edition, hash_of};
use crate::{Game, Pair, Player};
use std::sync::Arc;

/// How many moves ahead the table is asked for, so that its loads overlap.
const AHEAD: usize = 12;

/// What a table holds for each state.
pub(super) trait Worth: Copy + Default {
    /// Whose moves it depends on.
    const MOVERS: &[Player];

    fn plus(self, other: Self) -> Self;

    /// The first `left` of the options are Left's.
    fn of_options(options: &[Self], left: usize) -> Self;
}

impl Worth for u32 {
    const MOVERS: &[Player] = &[Player::Left];

    fn plus(self, other: u32) -> u32 {
        self ^ other
    }

    fn of_options(options: &[u32], _: usize) -> u32 {
        let least = mex(options.len(), options.iter().map(|&option| option.into()));
        least.try_into().unwrap_or_else(|_| budget::too_large("a state may have 2^32 - 1 moves"))
    }
}

impl Worth for Game {
    const MOVERS: &[Player] = &Player::BOTH;

    fn plus(self, other: Game) -> Game {
        self + other
    }

    fn of_options(options: &[Game], left: usize) -> Game {
        let (left, right) = options.split_at(left);
        Game::from_sides(&Pair::new(left, right).map(|side| distinct(side.into())))
    }
}

pub(super) fn of<R: StateRules, V: Worth>(
    rules: &R,
    table: &Ledger<R::State, V>,
    (attempt, busy): (Try, Option<&Busy>),
    max_depth: u64,
    state: &R::State,
) -> Result<V, Halt> {
    let (states, options) = (Vec::new(), Vec::new());
    let mut worker = Worker {
        rules,
        table,
        edition: table.edition(),
        attempt,
        max_depth,
        busy,
        states,
        options,
    };
    worker
        .known(state)
        .map_or_else(|| deeper(0, max_depth, || worker.whole(state, Trail::new())), Ok)
}

struct Worker<'a, R: StateRules, V> {
    rules: &'a R,
    table: &'a Ledger<R::State, V>,
    edition: Arc<Edition<Entry<R::State, V>>>,
    attempt: Try,
    max_depth: u64,
    /// What the threads of a race are working on.
    busy: Option<&'a Busy>,
    /// The moves and parts of all open states, and the values found for those moves.
    states: Vec<R::State>,
    options: Vec<V>,
}

impl<R: StateRules, V: Worth> Worker<'_, R, V> {
    #[inline(always)]
    fn known(&self, state: &R::State) -> Option<V> {
        self.edition.get(hash_of(state), state)
    }

    /// The value of a state that is not in the table. Only parts go into it.
    fn whole(&mut self, state: &R::State, trail: Trail<R::State>) -> Result<V, Halt> {
        if !self.rules.splits() {
            return self.part(state, trail);
        }
        let (first, mut sum) = (self.states.len(), None);
        self.rules.split(state, &mut self.states);
        for i in first..self.states.len() {
            let value = match self.known(&self.states[i]) {
                Some(value) => value,
                None => self.part(&self.states[i].clone(), trail)?,
            };
            sum = Some(sum.map_or(value, |sum: V| sum.plus(value)));
        }
        self.states.truncate(first);
        Ok(sum.unwrap_or_default())
    }

    fn part(&mut self, state: &R::State, trail: Trail<R::State>) -> Result<V, Halt> {
        self.attempt.expand().ok_or(Halt::Impatient)?;
        deeper(trail.depth(), self.max_depth, || {
            let trail = trail.through_described(state, || self.rules.describe(state));
            let (first, mut left) = (self.options.len(), None);
            for &player in V::MOVERS {
                self.add_options(state, player, trail)?;
                left.get_or_insert(self.options.len() - first);
            }
            let value = V::of_options(&self.options[first..], left.unwrap_or(0));
            self.options.truncate(first);
            self.table.insert(&mut self.edition, hash_of(state), state.clone(), value);
            Ok(value)
        })
    }

    fn add_options(
        &mut self,
        state: &R::State,
        player: Player,
        trail: Trail<R::State>,
    ) -> Result<(), Halt> {
        let first = self.states.len();
        self.rules.moves(state, player, &mut self.states);
        let (end, mut unknown) = (self.states.len(), first);
        self.table.refresh(&mut self.edition);
        for i in first..end {
            if let Some(later) = self.states.get(i + AHEAD) {
                self.edition.prefetch(hash_of(later));
            }
            match self.known(&self.states[i]) {
                Some(value) => self.options.push(value),
                None => {
                    self.states.swap(unknown, i);
                    unknown += 1;
                }
            }
        }
        self.states.truncate(unknown);
        least_first(&mut self.states[first..]);
        // A state that another thread is at goes to the end, and is then mostly known.
        let mut next = first;
        while let Some(after) = self.states.get(next).cloned() {
            next += 1;
            match self.busy {
                Some(busy) if next <= unknown && busy.has(hash_of(&after)) => {
                    self.states.push(after)
                }
                _ => {
                    let value = self.found(&after, end - first, trail)?;
                    self.options.push(value);
                }
            }
        }
        self.states.truncate(first);
        Ok(())
    }

    /// If another thread is at the state, this one waits about as long as so many moves take to make.
    fn found(&mut self, state: &R::State, moves: usize, trail: Trail<R::State>) -> Result<V, Halt> {
        let hash = hash_of(state);
        if let Some(busy) = self.busy {
            (0..moves).take_while(|_| busy.has(hash)).for_each(|_| std::hint::spin_loop());
        }
        if let Some(value) = self.known(state) {
            return Ok(value);
        }
        let _mark = self.busy.map(|busy| busy.mark(hash));
        self.whole(state, trail)
    }
}
