//! What a computation tells its watchers.

use super::Scope;
use crate::host::host;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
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
    /// Where there is no such loop, the line of play that a search is on. For the first move, the
    /// reply and the next move: which one it is, from 1, and how many there are. Both are 0 past its end.
    pub moves: [(u32, u32); SHOWN_MOVES],
}

pub(super) const SHOWN_MOVES: usize = 3;

impl Progress {
    /// The line of play in words, such as `move 2 of 14, reply 5 of 40`.
    pub fn line(&self) -> Option<String> {
        let open = ["move", "reply", "then"].iter().zip(self.moves).take_while(|(_, at)| at.1 > 0);
        let words: Vec<_> =
            open.map(|(name, (at, count))| format!("{name} {at} of {count}")).collect();
        (!words.is_empty()).then(|| words.join(", "))
    }
}

#[derive(Debug, Default)]
pub(super) struct Meter {
    /// When the current run started, if there is one.
    pub(super) started: Mutex<Option<Duration>>,
    pub(super) nodes: AtomicU64,
    done: AtomicU64,
    total: AtomicU64,
    is_searching: AtomicBool,
    moves: Mutex<[(u32, u32); SHOWN_MOVES]>,
}

impl Meter {
    pub(super) fn read(&self) -> Option<Progress> {
        let started = (*self.started.lock())?;
        let elapsed = host().now() - started;
        let (done, total) = (self.done.load(Relaxed), self.total.load(Relaxed));
        Some(Progress { elapsed, done, total, moves: *self.moves.lock() })
    }

    /// Whether no loop and no other search is being shown.
    pub(super) fn claim_moves(&self) -> bool {
        self.total.load(Relaxed) == 0
            && !self.is_searching.load(Relaxed)
            && !self.is_searching.swap(true, Relaxed)
    }

    pub(super) fn set_move(&self, depth: usize, tried: usize, count: usize) {
        let mut moves = self.moves.lock();
        moves[depth..].fill((0, 0));
        moves[depth] = ((tried + 1).min(count) as u32, count as u32);
    }

    pub(super) fn release_moves(&self) {
        self.moves.lock().fill((0, 0));
        self.is_searching.store(false, Relaxed);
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
