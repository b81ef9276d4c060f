//! How much memory the process holds, and how much it may.

use super::{Scope, Stop};
use crate::host::host;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

/// Below this, the machine is not asked what it has: small runs start faster.
const ALWAYS_AVAILABLE: u64 = 48 << 20;

/// What a host that does not tell is taken to have.
const USUAL_MEMORY: u64 = 4 << 30;
/// The address space that a thread needs: the system's allocator maps up to half of this for each.
const SPACE_PER_THREAD: u64 = 256 << 20;
/// The most room that later runs get above a limit that has been passed.
const MOST_HEADROOM: u64 = 32 << 20;

/// Half of what may be mapped is left to stacks and half-filled vectors.
static DEFAULT_LIMIT: LazyLock<u64> = LazyLock::new(|| {
    let available = host().available_memory().unwrap_or(USUAL_MEMORY);
    available.min(host().address_space() / 2) / 4 * 3
});

/// How many threads may start.
pub(super) fn most_threads() -> usize {
    usize::try_from(host().address_space() / SPACE_PER_THREAD).unwrap_or(usize::MAX).max(1)
}

/// The limit that the process was last found above, where the default is `u64::MAX`, and its size
/// when it was first found so. The limit is 0 once there is room again.
static PASSED: [AtomicU64; 2] = [const { AtomicU64::new(0) }; 2];

/// One short run in so many is watched, so that a script of short lines cannot pass unseen.
const RUNS_PER_LOOK: u64 = 512;

pub(super) fn check(extra: u64) -> Result<(), Stop> {
    match Scope::current() {
        Some(scope) => scope.runs().try_for_each(|run| run.memory.check(extra)),
        None if extra > *DEFAULT_LIMIT => Err(Stop::Memory(*DEFAULT_LIMIT)),
        None => Ok(()),
    }
}

/// One run's watch on the memory. Reading the resident size is a system call, so it is rationed:
/// a short run makes none, unless the memory is known to be full.
pub(super) struct Gauge {
    limit: Option<u64>,
    is_watched: bool,
    at_start: OnceLock<u64>,
    /// Milliseconds after the start.
    last_check: AtomicU64,
}

impl Gauge {
    pub(super) fn new(limit: Option<u64>) -> Gauge {
        static RUNS: AtomicU64 = AtomicU64::new(1);
        let is_full = PASSED[0].load(Relaxed) == limit.unwrap_or(u64::MAX);
        let is_watched = is_full || RUNS.fetch_add(1, Relaxed).is_multiple_of(RUNS_PER_LOOK);
        let at_start = if is_full { host().resident_memory().into() } else { OnceLock::new() };
        Gauge { limit, is_watched, at_start, last_check: AtomicU64::new(0) }
    }

    /// Work too short for any check may go on when the memory is full, but not add to it for ever.
    pub(super) fn check_at_end(&self) -> Result<(), Stop> {
        if self.is_watched
            && let Err(stop) = self.check_within(0, 2)
            && self.at_start.get().is_some_and(|&at_start| host().resident_memory() > at_start)
        {
            return Err(stop);
        }
        Ok(())
    }

    pub(super) fn is_due(&self, elapsed: Duration) -> bool {
        let now = elapsed.as_millis() as u64;
        if now == 0 {
            return self.is_watched;
        }
        now > self.last_check.load(Relaxed) && now > self.last_check.swap(now, Relaxed)
    }

    pub(super) fn check(&self, extra: u64) -> Result<(), Stop> {
        self.check_within(extra, 1)
    }

    /// `shares` is how many times the room above the limit is given.
    fn check_within(&self, extra: u64, shares: u64) -> Result<(), Stop> {
        let resident = host().resident_memory();
        let (at_start, needed) =
            (*self.at_start.get_or_init(|| resident), resident.saturating_add(extra));
        let limit = match self.limit {
            Some(limit) => limit,
            None if needed < ALWAYS_AVAILABLE.min(host().address_space() / 4) => return Ok(()),
            None => *DEFAULT_LIMIT,
        };
        let ([passed, size_then], own) = (&PASSED, self.limit.unwrap_or(u64::MAX));
        if resident <= limit {
            let _ = passed.compare_exchange(own, 0, Relaxed, Relaxed);
        } else if passed.load(Relaxed) != own {
            size_then.store(resident, Relaxed);
            passed.store(own, Relaxed);
        }
        // Interned values stay after a stop, so all later runs share a little room above them.
        let base = if resident > limit { at_start.min(size_then.load(Relaxed)) } else { at_start };
        let ceiling = limit.max(base + shares * (limit / 8).min(MOST_HEADROOM));
        if needed > ceiling { Err(Stop::Memory(limit)) } else { Ok(()) }
    }
}
