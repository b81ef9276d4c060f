//! All that the engine asks of the machine that it runs on.

#[cfg(feature = "native")]
mod native;

use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

/// A clock, memory and threads. The provided methods are the host that a build without the feature
/// `native` starts with: one core, the standard library's clock, and no knowledge of its memory.
pub trait Host: Sync {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    /// The bytes that the process holds. Where this is 0, a memory limit stops only single large allocations.
    fn resident_memory(&self) -> u64 {
        0
    }

    /// The bytes that the process could hold without taking any from others, if that is known.
    fn available_memory(&self) -> Option<u64> {
        None
    }

    /// The bytes that the process may map, resident or not.
    fn address_space(&self) -> u64 {
        u64::MAX
    }

    /// How many threads can work at once.
    fn cores(&self) -> usize {
        1
    }
}

#[cfg(not(feature = "native"))]
impl Host for () {}

static HOST: OnceLock<&dyn Host> = OnceLock::new();

/// Makes `host` the process's. False if the engine has begun with another.
///
/// ```
/// use hanner::host::{self, Host};
/// use hanner::{Budget, Stop, budget};
///
/// struct Small;
///
/// impl Host for Small {
///     fn available_memory(&self) -> Option<u64> {
///         Some(400 << 20)
///     }
/// }
///
/// assert!(host::install(&Small));
/// assert_eq!(Budget::new().run(|| budget::reserve::<u8>(1 << 30)), Err(Stop::Memory(300 << 20)));
/// ```
#[must_use]
pub fn install(host: &'static dyn Host) -> bool {
    HOST.set(host).is_ok()
}

/// The process's host.
#[inline]
pub fn host() -> &'static dyn Host {
    #[cfg(feature = "native")]
    let usual = &native::Native;
    #[cfg(not(feature = "native"))]
    let usual = &();
    *HOST.get_or_init(|| usual)
}

/// Does `work` with the processor's newer instructions, if it has them: counting bits takes one, not a
/// dozen. Only code that is inlined here gains, so mark the closure `#[inline(always)]`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(crate) fn tuned<T, F: FnOnce() -> T>(work: F) -> T {
    work()
}
