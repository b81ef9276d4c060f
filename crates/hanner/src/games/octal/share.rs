//! Work on a block of heaps, on all threads if there is enough of it.

use crate::budget::threads;
use std::convert::Infallible;
use std::ops::Range;

/// Fewer steps than this do not pay for a thread.
pub(super) const WORTH_SHARING: usize = 1 << 21;

/// All that `work` finds for the cases, in their order. They take about so many `steps` together.
pub(super) fn share<S: Clone + Send, A: Send>(
    cases: Range<usize>,
    steps: usize,
    state: &mut S,
    work: impl Fn(&mut S, &mut Vec<A>, usize) + Sync,
) -> Vec<A> {
    let run = |state: &mut S, found: &mut Vec<A>, run: Range<u64>| {
        run.for_each(|i| work(state, found, cases.start + i as usize));
        Ok::<(), Infallible>(())
    };
    let (count, mut found) = (cases.len() as u64, Vec::new());
    let Ok(found) = if steps < WORTH_SHARING {
        run(state, &mut found, 0..count).map(|()| found)
    } else {
        threads::fold(count, state, found, run)
    };
    found
}
