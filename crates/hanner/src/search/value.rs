//! Values of positions, through their regions, their symmetries and a table that threads share.

use super::nimber;
use super::trail::Trail;
use crate::budget::{self, threads, threads::Try};
use crate::normal::Options;
use crate::rules::{Ruleset, Signed, each_region};
use crate::solver;
use crate::table::ledger::{Entry, Ledger};
use crate::table::{Edition, hash_of};
use crate::{Game, Pair, Player};
use smallvec::SmallVec;
use std::ops::ControlFlow;
use std::sync::Arc;

/// The value of a position.
#[inline(never)]
pub fn value<P: Ruleset>(position: &P) -> Game {
    if let Some(value) = position.value_by_own_solver() {
        return value;
    }
    threads::search(PATIENCE, |attempt| {
        solver::with_own(
            || Valuer::<P>::new(attempt),
            |valuer| {
                valuer.attempt = attempt;
                valuer.queries.clear();
                valuer.known.table.refresh(&mut valuer.known.edition);
                valuer.value(position, Trail::new())
            },
        )
    })
}

/// New regions that one thread values before it calls for help.
const PATIENCE: u64 = 300;
const RECENT: usize = 1 << 13;

/// A region whose value is to be looked up.
struct Query<P> {
    region: P,
    normal: Signed<P>,
    hash: u64,
}

/// The values of regions in normal form.
pub(super) struct Known<P> {
    table: Arc<Ledger<P, Game>>,
    edition: Arc<Edition<Entry<P, Game>>>,
}

impl<P: Ruleset> Known<P> {
    pub(super) fn of_solver() -> Self {
        Known::of(solver::shared())
    }

    /// A table that ends with it.
    pub(super) fn apart() -> Self {
        Known::of(Arc::default())
    }

    fn of(table: Arc<Ledger<P, Game>>) -> Self {
        Known { edition: table.edition(), table }
    }

    #[inline(never)]
    pub(super) fn insert(&mut self, region: P, value: Game) {
        self.table.insert(&mut self.edition, hash_of(&region), region, value);
    }

    #[inline]
    pub(super) fn get(&mut self, region: &P) -> Option<Game> {
        self.table.refresh(&mut self.edition);
        self.edition.get(hash_of(region), region)
    }
}

/// One thread's state for one ruleset.
struct Valuer<P> {
    known: Known<P>,
    /// For each region on the way here, what its moves still wait for, with the move's index.
    queries: Vec<(usize, Query<P>)>,
    /// Regions as they lay on the board. A hit spares normalising.
    recent: Vec<Option<(P, Game)>>,
    /// Each thread of a race takes the moves in another order, so they seldom work on the same region at once.
    attempt: Try,
}

impl<P: Ruleset> Valuer<P> {
    fn new(attempt: Try) -> Self {
        Valuer {
            known: Known::of_solver(),
            queries: Vec::new(),
            recent: vec![None; RECENT],
            attempt,
        }
    }

    /// `None` if patience runs out.
    #[inline]
    fn value(&mut self, position: &P, trail: Trail<P>) -> Option<Game> {
        let (mut sum, mut is_patient) = (None, true);
        each_region(position, |region| {
            if !is_patient {
                return;
            }
            match self.recall(region).map_or_else(|query| self.look_up(query, trail), Some) {
                Some(value) => add(&mut sum, value),
                None => is_patient = false,
            }
        });
        is_patient.then(|| sum.unwrap_or_default())
    }

    #[inline(always)]
    fn recall(&self, region: P) -> Result<Game, Query<P>> {
        match &self.recent[hash_of(&region) as usize % RECENT] {
            Some((known, value)) if *known == region => Ok(*value),
            _ => {
                let normal = region.normalised();
                Err(Query { region, hash: hash_of(&normal.position), normal })
            }
        }
    }

    #[inline]
    fn look_up(
        &mut self,
        Query { region, normal, hash }: Query<P>,
        trail: Trail<P>,
    ) -> Option<Game> {
        let value = match self.known.edition.get(hash, &normal.position) {
            Some(value) => normal.signed(value),
            None => {
                let value = budget::deeper(|| self.new_region(&normal.position, trail))?;
                let signed = normal.signed(value);
                self.known.insert(normal.position, value);
                signed
            }
        };
        let slot = hash_of(&region) as usize % RECENT;
        self.recent[slot] = Some((region, value));
        Some(value)
    }

    fn new_region(&mut self, region: &P, trail: Trail<P>) -> Option<Game> {
        if let Some(value) = region.value_by_theorem() {
            return Some(value);
        }
        if nimber::suits(region)
            && let Some(value) = nimber::value(region, value)
        {
            return Some(value);
        }
        self.attempt.expand()?;
        let trail = trail.through(region);
        let first = Player::BOTH[self.attempt.racer.unwrap_or(0) % 2];
        let own = self.options(region, first, trail)?;
        let other =
            if region.is_impartial() { own.clone() } else { self.options(region, !first, trail)? };
        Some(Game::from_sides(&Pair::with(first, own, other)))
    }

    /// The distinct values of `player`'s moves.
    fn options(&mut self, region: &P, player: Player, trail: Trail<P>) -> Option<Options> {
        let (mut sums, first) = (SmallVec::<[Option<Game>; 32]>::new(), self.queries.len());
        let _ = region.each_good_move(player, |after| {
            let mut sum = None;
            each_region(&after, |region| match self.recall(region) {
                Ok(value) => add(&mut sum, value),
                Err(query) => {
                    self.known.edition.prefetch(query.hash);
                    self.queries.push((sums.len(), query));
                }
            });
            sums.push(sum);
            ControlFlow::Continue(())
        });
        budget::spend(sums.len());
        let queries = &mut self.queries[first..];
        queries.reverse();
        if let Some(racer @ 1..) = self.attempt.racer
            && !queries.is_empty()
        {
            queries.rotate_left(hash_of(&(region, racer)) as usize % queries.len());
        }
        while self.queries.len() > first {
            let (i, query) = self.queries.pop().expect("there is one");
            add(&mut sums[i], self.look_up(query, trail)?);
        }
        Some(distinct(sums.iter().map(|sum| sum.unwrap_or_default()).collect()))
    }
}

pub(super) fn distinct(mut options: Options) -> Options {
    options.sort_unstable_by_key(|option| option.id());
    options.dedup();
    options
}

/// Most positions are one region, and need no sum at all.
#[inline]
fn add(sum: &mut Option<Game>, value: Game) {
    *sum = Some(sum.map_or(value, |sum| sum + value));
}
