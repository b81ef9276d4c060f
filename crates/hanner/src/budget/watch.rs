//! What a search tells the outside: how far it is through the first moves, and the results worth keeping.

use super::SCOPE;
use super::checkpoint::{Checkpoint, Earlier, Fact};
use super::progress::{Meter, SHOWN_MOVES};
use super::threads::Try;
use std::sync::Arc;

/// A position as a checkpoint knows it.
pub(crate) trait Lasting {
    /// A number that is quick to find, the same in any run, and seldom the same for another position.
    fn mark(&self) -> u64;
    /// A text that no other position has, in any run. A long one is worth writing only for a result
    /// that cost many `times` the least that is kept.
    fn name(&self, times: u64) -> Option<String>;
}

/// One search's link to the budget in force.
pub(crate) struct Watch {
    search: &'static str,
    /// Only the outermost search holds the meter.
    meter: Option<Arc<Meter>>,
    checkpoint: Option<Checkpoint>,
    earlier: Option<Arc<Earlier>>,
}

impl Watch {
    /// `search` names the kind of search in a checkpoint. A new meaning of its facts needs a new name.
    pub(crate) fn new(search: &'static str) -> Watch {
        SCOPE.with_borrow(|scope| {
            let budget = scope.as_ref().map(|scope| &scope.run.budget);
            let meter = budget.map(|budget| &budget.meter).filter(|meter| meter.claim_moves());
            let checkpoint = budget.and_then(|budget| budget.checkpoint.clone());
            let earlier = checkpoint.as_ref().and_then(|checkpoint| checkpoint.earlier(search));
            Watch { search, meter: meter.cloned(), checkpoint, earlier }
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
    #[inline(always)]
    pub(crate) fn recall(&self, position: impl Lasting) -> Option<&Fact> {
        let earlier = self.earlier.as_deref()?;
        if !earlier.marks.contains(&position.mark()) {
            return None;
        }
        look_up(earlier, &position)
    }

    /// Keeps an answer, if it cost enough positions.
    #[inline]
    pub(crate) fn record(&self, position: impl Lasting, answer: u64, cost: u64) {
        if let Some(checkpoint) = &self.checkpoint
            && cost >= checkpoint.least_cost()
        {
            self.keep(checkpoint, &position, answer, cost);
        }
    }

    #[cold]
    fn keep(&self, checkpoint: &Checkpoint, position: &dyn Lasting, answer: u64, cost: u64) {
        if let Some(name) = position.name(cost / checkpoint.least_cost()) {
            let (search, mark) = (self.search.into(), position.mark());
            checkpoint.add(Fact { search, position: name, answer, mark, cost });
        }
    }
}

#[inline(never)]
fn look_up<'a>(earlier: &'a Earlier, position: &dyn Lasting) -> Option<&'a Fact> {
    earlier.by_position.get(&position.name(u64::MAX)?)
}

impl Drop for Watch {
    fn drop(&mut self) {
        if let Some(meter) = &self.meter {
            meter.release_moves();
        }
    }
}
