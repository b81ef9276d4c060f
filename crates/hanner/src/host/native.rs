//! An operating system as the host.

use super::Host;
use std::sync::LazyLock;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate};

pub(super) struct Native;

impl Host for Native {
    fn resident_memory(&self) -> u64 {
        memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem as u64)
    }

    fn available_memory(&self) -> Option<u64> {
        let mut system = sysinfo::System::new().ok()?;
        system.refresh_memory();
        let free = system.available_memory();
        if free == 0 {
            return None;
        }
        let own = sysinfo::get_current_pid().ok()?;
        let _ = system.refresh_processes_specifics(
            ProcessesToUpdate::Some(&[own]),
            false,
            ProcessRefreshKind::nothing(),
        );
        // A container limits the root of the groups, and a cluster's job the process's own.
        let groups =
            [system.cgroup_limits(), system.process(own).and_then(|own| own.cgroup_limits())];
        let limits = groups.into_iter().flatten().map(|limits| limits.total_memory);
        Some(limits.fold(free + self.resident_memory(), u64::min))
    }

    /// The lesser of `ulimit -v` and `-d`.
    #[cfg(unix)]
    fn address_space(&self) -> u64 {
        static LIMIT: LazyLock<u64> = LazyLock::new(|| {
            let soft = |limit: rlimit::Resource| limit.get().map_or(u64::MAX, |(soft, _)| soft);
            soft(rlimit::Resource::AS).min(soft(rlimit::Resource::DATA))
        });
        *LIMIT
    }

    fn cores(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        *CORES
    }
}
