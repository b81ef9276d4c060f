//! How much memory the process holds, and how much it may.

use super::{Run, Scope, Stop};
use std::sync::LazyLock;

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
    let container = system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory);
    Some(container.min(free + resident_memory()))
}

static DEFAULT_LIMIT: LazyLock<u64> = LazyLock::new(|| {
    let room = room_on_machine().unwrap_or(4 << 30);
    // Stacks and half-filled vectors take address space beyond what is resident.
    #[cfg(unix)]
    let room =
        rlimit::Resource::AS.get().map_or(room, |(address_space, _)| room.min(address_space / 2));
    room / 4 * 3
});

pub(super) fn check(extra: u64) -> Result<(), Stop> {
    match Scope::current() {
        Some(scope) => scope.run.check_memory(extra),
        None if extra > *DEFAULT_LIMIT => Err(Stop::Memory(*DEFAULT_LIMIT)),
        None => Ok(()),
    }
}

impl Run {
    pub(super) fn check_memory(&self, extra: u64) -> Result<(), Stop> {
        let resident = resident_memory();
        let (at_start, needed) =
            (*self.memory_at_start.get_or_init(|| resident), resident.saturating_add(extra));
        let limit = match self.budget.memory {
            Some(limit) => limit,
            None if needed < ALWAYS_AVAILABLE => return Ok(()),
            None => *DEFAULT_LIMIT,
        };
        // Interned values stay after a stop, so a later run gets a little room above them.
        let ceiling = limit.max(at_start + (limit / 8).min(32 << 20));
        if needed > ceiling { Err(Stop::Memory(limit)) } else { Ok(()) }
    }
}
