//! Games whose rules are made at run time. Each has its own tables, which end with it.

mod charts;
mod parts;
mod values;
mod winner;

use super::shelf::Shelf;
use super::trail::is_repetition;
use super::{Busy, ScoreSearch, form_of};
use crate::budget::{self, Stop, threads, threads::Try};
use crate::rules::{Convention, StateRules};
use crate::scoring::Form;
use crate::table::ledger::Ledger;
use crate::{Game, Number, Pair, Player};
use charts::Charts;
use parts::Parts;
use std::sync::{Arc, LazyLock, OnceLock};
use values::Worth;

/// Rules, and all that has been found out under them.
pub struct Tabulated<R: StateRules> {
    rules: Arc<R>,
    grundy: Table<R, u32>,
    values: Table<R, Game>,
    /// For each convention and mover.
    winners: [Pair<Table<R, bool>>; 2],
    scores: Shelf<ScoreSearch<Parts<R>>>,
    charts: Charts<R>,
}

type Table<R, V> = OnceLock<Ledger<<R as StateRules>::State, V>>;

/// States that one thread solves before it calls for help.
const PATIENCE: u64 = 300;
/// The most moves in a row from the first state to one that is known.
const MAX_DEPTH: u64 = 1 << 22;
/// Beyond this depth the graph is tried, which needs no stack, and shows a long cycle.
const DEEP: u64 = 1 << 20;

/// Why a search returns early.
enum Halt {
    Impatient,
    TooDeep,
    Stop(Box<Stop>),
}

impl<R: StateRules> Tabulated<R> {
    /// A game of which nothing is known yet.
    pub fn new(rules: R) -> Self {
        Tabulated {
            rules: Arc::new(rules),
            grundy: OnceLock::new(),
            values: OnceLock::new(),
            winners: Default::default(),
            scores: Shelf::default(),
            charts: Charts::default(),
        }
    }

    /// The rules.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// Frees the tables.
    pub fn forget(&self) {
        self.grundy.get().into_iter().for_each(Ledger::clear);
        self.values.get().into_iter().for_each(Ledger::clear);
        self.winners.iter().flat_map(Pair::iter).filter_map(OnceLock::get).for_each(Ledger::clear);
        self.scores.clear();
        self.charts.clear();
    }

    /// `search` is given the depth that it may go to.
    fn search<T: Send>(
        &self,
        (root, convention): (&R::State, Convention),
        search: impl Fn(Try, u64) -> Result<T, Halt> + Sync,
    ) -> T {
        let to_depth = |depth| {
            self.forgetting_if_full(|| {
                threads::search(PATIENCE, |attempt| match search(attempt, depth) {
                    Ok(found) => Some(Some(found)),
                    Err(Halt::Impatient) => None,
                    Err(Halt::TooDeep) => Some(None),
                    Err(Halt::Stop(reason)) => budget::stop(*reason),
                })
            })
        };
        if convention == Convention::Normal && self.charts.may_look_far() {
            if let Some(found) = to_depth(DEEP) {
                return found;
            }
            self.look_far(root);
        }
        to_depth(MAX_DEPTH).unwrap_or_else(|| self.stop_too_deep())
    }

    #[cold]
    fn stop_too_deep(&self) -> ! {
        self.forget();
        budget::too_large(format!(
            "play goes on for over {MAX_DEPTH} moves. If it does end, ask about the states near its end first"
        ))
    }

    fn forgetting_if_full<T>(&self, work: impl FnOnce() -> T) -> T {
        budget::catch(work).unwrap_or_else(|reason| {
            if let Stop::Memory(_) | Stop::TooLarge(_) = reason {
                self.forget();
            } else if is_repetition(&reason) {
                self.charts.take_over();
            }
            budget::stop(reason)
        })
    }

    /// The value of a state. An impartial one takes plain integers and a mex.
    pub fn value(&self, state: &R::State) -> Game {
        if self.rules.is_impartial() {
            return Game::nimber(self.worth(&self.grundy, state).into());
        }
        self.worth(&self.values, state)
    }

    fn worth<V: Worth + Send + Sync>(&self, table: &Table<R, V>, state: &R::State) -> V {
        let (table, busy) = (table.get_or_init(Ledger::default), LazyLock::new(Busy::default));
        self.search((state, Convention::Normal), |attempt, depth| {
            values::of(&*self.rules, table, (attempt, attempt.racer.map(|_| &*busy)), depth, state)
        })
    }

    /// Whether `mover` wins a state, by a search that does not split it.
    pub fn wins(&self, state: &R::State, mover: Player, convention: Convention) -> bool {
        let tables =
            Pair::from_fn(|p| self.winners[convention as usize][p].get_or_init(Ledger::default));
        self.search((state, convention), |attempt, depth| {
            winner::wins(&*self.rules, &tables, (attempt, depth), convention, (state, mover))
        })
    }

    /// Left's points less Right's from a state on, when `mover` starts.
    pub fn score(&self, state: &R::State, mover: Player) -> Number {
        self.forgetting_if_full(|| {
            let parts = Parts::of(&self.rules, state);
            self.scores.with(Default::default, |search| search.score(&parts, mover))
        })
    }

    /// The tree of a state of a game for points.
    pub fn form(&self, state: &R::State) -> Form {
        form_of(&Parts::of(&self.rules, state))
    }
}

/// Takes one step down. A deep recursion returns far faster than it unwinds.
#[inline]
fn deeper<T>(depth: u64, most: u64, step: impl FnOnce() -> Result<T, Halt>) -> Result<T, Halt> {
    if depth > most {
        return Err(Halt::TooDeep);
    }
    budget::catch(|| budget::deeper(step)).unwrap_or_else(|reason| Err(Halt::Stop(reason.into())))
}

/// Puts the lesser end of the moves first, which keeps the recursion shallow.
fn least_first<S: Ord>(moves: &mut [S]) {
    if moves.first() > moves.last() {
        moves.reverse();
    }
}
