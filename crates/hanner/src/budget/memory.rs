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

static DEFAULT_LIMIT: LazyLock<u64> = LazyLock::new(|| {
    let room = room_on_machine().unwrap_or(4 << 30);
    // `ulimit -v` and `-d` also count stacks and half-filled vectors, which are not resident.
    #[cfg(unix)]
    let room = [rlimit::Resource::AS, rlimit::Resource::DATA]
        .into_iter()
        .filter_map(|resource| resource.get().ok())
        .fold(room, |room, (mapped, _)| room.min(mapped / 2));
    room / 4 * 3
});

/// The limit that last stopped a run, where the default is `u64::MAX`. It is 0 once there is room again.
static REACHED: AtomicU64 = AtomicU64::new(0);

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
    was_full: bool,
    at_start: OnceLock<u64>,
    /// Milliseconds after the start.
    last_check: AtomicU64,
}

impl Gauge {
    pub(super) fn new(limit: Option<u64>) -> Gauge {
        let was_full = REACHED.load(Relaxed) == limit.unwrap_or(u64::MAX);
        let at_start = if was_full { resident_memory().into() } else { OnceLock::new() };
        Gauge { limit, was_full, at_start, last_check: AtomicU64::new(0) }
    }

    pub(super) fn is_due(&self, elapsed: Duration) -> bool {
        let now = elapsed.as_millis() as u64;
        if now == 0 {
            return self.was_full;
        }
        now > self.last_check.load(Relaxed) && now > self.last_check.swap(now, Relaxed)
    }

    pub(super) fn check(&self, extra: u64) -> Result<(), Stop> {
        let resident = resident_memory();
        let (at_start, needed) =
            (*self.at_start.get_or_init(|| resident), resident.saturating_add(extra));
        let limit = match self.limit {
            Some(limit) => limit,
            None if needed < ALWAYS_AVAILABLE => return Ok(()),
            None => *DEFAULT_LIMIT,
        };
        if self.was_full && at_start < limit / 2 {
            REACHED.store(0, Relaxed);
        }
        // Interned values stay after a stop, so later runs share a little room above the limit.
        // Beyond it, only work that needs no new memory goes on.
        let spare = (limit / 8).min(32 << 20);
        let ceiling = (at_start + spare).clamp(limit, limit.saturating_add(spare)).max(at_start);
        if needed <= ceiling {
            return Ok(());
        }
        if resident > limit {
            REACHED.store(self.limit.unwrap_or(u64::MAX), Relaxed);
        }
        Err(Stop::Memory(limit))
    }
}
