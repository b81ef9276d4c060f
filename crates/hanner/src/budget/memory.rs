//! How much memory the process holds, and how much it may.

use super::{Scope, Stop};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

/// The resident size of the process in bytes, or 0 where the platform does not tell.
pub fn resident_memory() -> u64 {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
}

/// Below this, the machine is not asked what it has: small runs start faster.
const ALWAYS_AVAILABLE: u64 = 48 << 20;

/// The memory that this process could have without taking any from others.
fn room_on_machine() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let free = Some(system.available_memory()).filter(|&free| free > 0)?;
    let own = sysinfo::get_current_pid().ok()?;
    let _ = system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[own]),
        false,
        ProcessRefreshKind::nothing(),
    );
    // A container limits the root of the groups, and a cluster's job the process's own.
    let groups = [system.cgroup_limits(), system.process(own).and_then(|own| own.cgroup_limits())];
    let limits = groups.into_iter().flatten().map(|limits| limits.total_memory);
    Some(limits.fold(free + resident_memory(), u64::min))
}

/// The lesser of `ulimit -v` and `-d`, which also count what is mapped but not resident.
static MAPPABLE: LazyLock<u64> = LazyLock::new(|| {
    #[cfg(unix)]
    let limits = [rlimit::Resource::AS, rlimit::Resource::DATA]
        .map(|limit| limit.get().map_or(u64::MAX, |limit| limit.0));
    #[cfg(not(unix))]
    let limits = [u64::MAX];
    limits.into_iter().fold(u64::MAX, u64::min)
});

/// Half of what may be mapped is left to stacks and half-filled vectors.
static DEFAULT_LIMIT: LazyLock<u64> =
    LazyLock::new(|| room_on_machine().unwrap_or(4 << 30).min(*MAPPABLE / 2) / 4 * 3);

/// How many threads may start. The system's allocator maps up to 128 MiB for each.
pub(super) fn most_threads() -> usize {
    usize::try_from(*MAPPABLE >> 28).unwrap_or(usize::MAX).max(1)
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
        let at_start = if is_full { resident_memory().into() } else { OnceLock::new() };
        Gauge { limit, is_watched, at_start, last_check: AtomicU64::new(0) }
    }

    /// Work too short for any check may go on when the memory is full, but not add to it for ever.
    pub(super) fn check_at_end(&self) -> Result<(), Stop> {
        if self.is_watched
            && let Err(stop) = self.check_within(0, 2)
            && self.at_start.get().is_some_and(|&at_start| resident_memory() > at_start)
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
        let resident = resident_memory();
        let (at_start, needed) =
            (*self.at_start.get_or_init(|| resident), resident.saturating_add(extra));
        let limit = match self.limit {
            Some(limit) => limit,
            None if needed < ALWAYS_AVAILABLE.min(*MAPPABLE / 4) => return Ok(()),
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
        let ceiling = limit.max(base + shares * (limit / 8).min(32 << 20));
        if needed > ceiling { Err(Stop::Memory(limit)) } else { Ok(()) }
    }
}
