//! What a computation tells its watchers.

use super::Scope;
use crate::host::host;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// How far a computation has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// The time since it started.
    pub elapsed: Duration,
    /// Finished cases of the outermost loop.
    pub done: u64,
    /// All cases of the outermost loop, or 0 if there is none.
    pub total: u64,
}

#[derive(Debug, Default)]
pub(super) struct Meter {
    /// When the current run started, if there is one.
    pub(super) started: Mutex<Option<Duration>>,
    pub(super) nodes: AtomicU64,
    done: AtomicU64,
    total: AtomicU64,
}

impl Meter {
    pub(super) fn read(&self) -> Option<Progress> {
        let started = (*self.started.lock())?;
        let elapsed = host().now() - started;
        Some(Progress { elapsed, done: self.done.load(Relaxed), total: self.total.load(Relaxed) })
    }

    fn reset(&self) {
        self.done.store(0, Relaxed);
        self.total.store(0, Relaxed);
    }
}

/// A loop with a known number of cases. Only the outermost one holds the meter.
pub(crate) struct Task(Option<Arc<Meter>>);

impl Task {
    pub(super) fn start(scope: &Scope, total: u64) -> Task {
        let meter = &scope.run.budget.meter;
        let outermost = meter.total.load(Relaxed) == 0
            && meter.total.compare_exchange(0, total, Relaxed, Relaxed).is_ok();
        Task(outermost.then(|| meter.clone()))
    }

    pub(super) fn is_outermost(&self) -> bool {
        self.0.is_some()
    }

    pub(super) fn advance(&self, cases: u64) {
        if let Some(meter) = &self.0 {
            meter.done.fetch_add(cases, Relaxed);
        }
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        if let Some(meter) = &self.0 {
            meter.reset();
        }
    }
}
