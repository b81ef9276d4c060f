//! What a search tells the outside: how far it is through the first moves, and the results worth keeping.

use super::SCOPE;
use super::checkpoint::{Checkpoint, Fact};
use super::progress::{Meter, SHOWN_MOVES};
use super::threads::Try;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A position as a checkpoint knows it.
pub(crate) trait Lasting {
    /// How much is left to play.
    fn size(&self) -> u64;
    /// A text that no other position has, in any run.
    fn name(&self) -> Option<String>;
}

/// One search's link to the budget in force.
pub(crate) struct Watch {
    search: &'static str,
    /// Only the outermost search holds the meter.
    meter: Option<Arc<Meter>>,
    checkpoint: Option<Checkpoint>,
    /// No smaller position is looked up in it.
    least_size: AtomicU64,
    looks: AtomicU64,
}

impl Watch {
    /// `search` names the kind of search in a checkpoint. A new meaning of its facts needs a new name.
    pub(crate) fn new(search: &'static str) -> Watch {
        SCOPE.with_borrow(|scope| {
            let budget = scope.as_ref().map(|scope| &scope.run.budget);
            let meter = budget.map(|budget| &budget.meter).filter(|meter| meter.claim_moves());
            let checkpoint = budget.and_then(|budget| budget.checkpoint.clone());
            let earlier = checkpoint.as_ref().and_then(|checkpoint| checkpoint.earlier(search));
            let least_size = earlier.map_or(u64::MAX, |earlier| earlier.least_size);
            Watch {
                search,
                meter: meter.cloned(),
                checkpoint,
                least_size: least_size.into(),
                looks: 0.into(),
            }
        })
    }

    /// Tells that the search is at the move after `tried` others of `count`, `depth` moves from its start.
    #[inline]
    pub(crate) fn show(&self, attempt: &Try, depth: u64, tried: usize, count: usize) {
        if depth < SHOWN_MOVES as u64
            && attempt.racer.unwrap_or(0) == 0
            && let Some(meter) = &self.meter
        {
            meter.set_move(depth as usize, tried, count);
        }
    }

    /// What an earlier run found out about a position.
    #[inline]
    pub(crate) fn recall(&self, position: &dyn Lasting) -> Option<&Fact> {
        let least_size = self.least_size.load(Relaxed);
        if least_size == u64::MAX || position.size() < least_size {
            return None;
        }
        self.look_up(position)
    }

    /// Keeps an answer, if it cost enough positions.
    #[inline]
    pub(crate) fn record(&self, position: &dyn Lasting, answer: u64, cost: u64) {
        if let Some(checkpoint) = &self.checkpoint
            && checkpoint.is_worth_keeping(cost)
        {
            self.keep(checkpoint, position, answer, cost);
        }
    }

    #[cold]
    fn look_up(&self, position: &dyn Lasting) -> Option<&Fact> {
        let earlier = self.checkpoint.as_ref()?.earlier(self.search)?;
        // The facts lie where a search starts. Once it is far past them, looking only slows it down.
        if self.looks.fetch_add(1, Relaxed) > earlier.total_cost {
            self.least_size.store(u64::MAX, Relaxed);
        }
        earlier.by_position.get(&position.name()?)
    }

    #[cold]
    fn keep(&self, checkpoint: &Checkpoint, position: &dyn Lasting, answer: u64, cost: u64) {
        if let Some(name) = position.name() {
            let (search, size) = (self.search.into(), position.size());
            checkpoint.add(Fact { search, position: name, answer, size, cost });
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(meter) = &self.meter {
            meter.release_moves();
        }
    }
}
