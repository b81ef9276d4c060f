//! Time, memory, cancellation, progress and threads, for every long computation.
//!
//! [`Budget::run`] puts a budget in force on the calling thread and on the helpers that it
//! recruits. Loops call [`tick`], and recursions [`deeper`]. When the budget is spent they unwind
//! to `run`, which returns the reason. So `g + h` needs no `Result`, and only finished values
//! ever reach a shared table. A program built with `panic = "abort"` cannot use budgets.

mod checkpoint;
mod memory;
mod progress;
pub mod threads;
mod turns;
mod watch;

use crate::host::host;
use crate::solver::Solver;
use bytesize::ByteSize;
use std::cell::{Cell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicIsize, Ordering::Relaxed};
use std::time::Duration;

pub use checkpoint::{Checkpoint, Fact};
pub use progress::Progress;
pub(crate) use progress::Task;
pub(crate) use turns::Turns;
pub(crate) use watch::{Lasting, Watch};

/// Why a computation ended without its answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Stop {
    /// [`Budget::cancel`] was called.
    #[error("stopped on request")]
    Cancelled,
    /// The time limit passed.
    #[error("out of time: the timeout is {} s", .0.as_secs_f64())]
    Timeout(Duration),
    /// The work needs more than this many bytes.
    #[error("out of memory: the limit is {}", ByteSize(*.0))]
    Memory(u64),
    /// The work passes a fixed limit of size, which the text names.
    #[error("too large: {0}")]
    TooLarge(String),
    /// A ruleset broke its contract, in the way that the text says.
    #[error("{0}")]
    Rules(String),
    /// A function of a ruleset failed, with an error of the program that it is written in.
    #[error("{0}")]
    Fault(Fault),
}

/// An error of any type, carried through the engine.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct Fault(pub Arc<dyn std::error::Error + Send + Sync>);

impl PartialEq for Fault {
    fn eq(&self, other: &Fault) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Fault {}

/// Limits for computations, and a handle to watch or cancel them from another thread.
/// Clones share the cancellation and the progress.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    timeout: Option<Duration>,
    memory: Option<u64>,
    threads: Option<usize>,
    cancelled: Arc<AtomicBool>,
    watcher: Option<fn() -> bool>,
    checkpoint: Option<Checkpoint>,
    meter: Arc<progress::Meter>,
}

impl Budget {
    /// No time limit, every core, and three quarters of the free memory.
    pub fn new() -> Budget {
        Budget::default()
    }

    /// Limits the time of each [`run`](Self::run).
    pub fn with_timeout(self, timeout: Duration) -> Budget {
        Budget { timeout: Some(timeout), ..self }
    }

    /// Limits the resident memory of the whole process, in bytes.
    pub fn with_memory(self, bytes: u64) -> Budget {
        Budget { memory: Some(bytes), ..self }
    }

    /// Limits the threads at work, the caller's included.
    pub fn with_threads(self, threads: usize) -> Budget {
        Budget { threads: Some(threads.max(1)), ..self }
    }

    /// Has the threads at work ask `is_interrupted` now and then, and cancels once it says so.
    pub fn with_watcher(self, is_interrupted: fn() -> bool) -> Budget {
        Budget { watcher: Some(is_interrupted), ..self }
    }

    /// Has long searches keep their costliest results in `checkpoint`, and use those that it has.
    pub fn with_checkpoint(self, checkpoint: Checkpoint) -> Budget {
        Budget { checkpoint: Some(checkpoint), ..self }
    }

    /// How many threads may work at once.
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| host().cores())
    }

    /// Stops what runs under this budget, now and until [`resume`](Self::resume).
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Undoes [`cancel`](Self::cancel).
    pub fn resume(&self) {
        self.cancelled.store(false, Relaxed);
    }

    /// How far the current run has come, if there is one.
    pub fn progress(&self) -> Option<Progress> {
        self.meter.read()
    }

    /// How many positions the searches under this budget have expanded.
    pub fn nodes(&self) -> u64 {
        self.meter.nodes.load(Relaxed)
    }

    /// Does `work` within the limits, and within those of any budget that is in force already.
    /// Running out of memory empties the current [`Solver`], and no other.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Result<T, Stop> {
        let started = host().now();
        *self.meter.started.lock() = Some(started);
        let run = Run {
            budget: self.clone(),
            outer: Scope::current(),
            started,
            memory: memory::Gauge::new(self.memory),
            idle_threads: AtomicIsize::new(self.threads().min(memory::most_threads()) as isize - 1),
        };
        let scope = Scope {
            run: Arc::new(run),
            abandoned: AtomicBool::new(false),
            deadline: None,
            parent: None,
        };
        // The memory is not asked about yet, so that the smallest work goes on when it is full.
        restart_ticks();
        let scope = Arc::new(scope);
        let result = scope.check_time(started).and_then(|()| scope.enter(work));
        let result = result.and_then(|done| scope.run.memory.check_at_end().map(|()| done));
        *self.meter.started.lock() = None;
        if let Err(Stop::Memory(_)) = result {
            Solver::current().clear();
        }
        result
    }
}

/// One call of [`Budget::run`].
struct Run {
    budget: Budget,
    /// The computation that started this one.
    outer: Option<Arc<Scope>>,
    started: Duration,
    memory: memory::Gauge,
    idle_threads: AtomicIsize,
}

/// A part of a run that can be abandoned alone, once another thread has found the answer.
struct Scope {
    run: Arc<Run>,
    abandoned: AtomicBool,
    /// When it is abandoned in any case.
    deadline: Option<Duration>,
    parent: Option<Arc<Scope>>,
}

const TICKS_PER_POLL: u32 = 1024;
/// A smaller one is left to the next poll to notice.
const LARGE_ALLOCATION: u64 = 1 << 20;

thread_local! {
    static SCOPE: RefCell<Option<Arc<Scope>>> = const { RefCell::new(None) };
    static TICKS_LEFT: Cell<u32> = const { Cell::new(TICKS_PER_POLL) };
    /// The ticks that [`TICKS_LEFT`] will have counted when it reaches 0.
    static TICKS_DUE: Cell<u64> = const { Cell::new(TICKS_PER_POLL as u64) };
    /// Nodes that the meter does not have yet.
    static NODES: Cell<u64> = const { Cell::new(0) };
}

impl Scope {
    fn current() -> Option<Arc<Scope>> {
        SCOPE.with_borrow(Clone::clone)
    }

    fn enter<T>(self: &Arc<Scope>, work: impl FnOnce() -> T) -> Result<T, Stop> {
        let outer = SCOPE.replace(Some(self.clone()));
        let result = catch(work);
        self.run.budget.meter.nodes.fetch_add(NODES.take(), Relaxed);
        SCOPE.set(outer);
        result
    }

    fn child(self: &Arc<Scope>, deadline: Option<Duration>) -> Arc<Scope> {
        Arc::new(Scope {
            run: self.run.clone(),
            abandoned: AtomicBool::new(false),
            deadline,
            parent: Some(self.clone()),
        })
    }

    fn ancestry(&self) -> impl Iterator<Item = &Scope> {
        std::iter::successors(Some(self), |scope| scope.parent.as_deref())
    }

    /// This scope's run, and those that it is nested in.
    fn runs(&self) -> impl Iterator<Item = &Run> {
        std::iter::successors(Some(&*self.run), |run| Some(&*run.outer.as_ref()?.run))
    }

    fn check(&self) -> Result<(), Stop> {
        let now = host().now();
        self.check_time(now)?;
        for run in self.runs().filter(|run| run.memory.is_due(now - run.started)) {
            run.budget.meter.nodes.fetch_add(NODES.take(), Relaxed);
            run.memory.check(0)?;
        }
        Ok(())
    }

    /// Whether the work is cancelled or late.
    fn check_time(&self, now: Duration) -> Result<(), Stop> {
        let run = &self.run;
        if let Some(outer) = &run.outer {
            outer.check_time(now)?;
        }
        if run.budget.watcher.is_some_and(|is_interrupted| is_interrupted()) {
            run.budget.cancel();
        }
        let is_abandoned = |scope: &Scope| {
            scope.abandoned.load(Relaxed) || scope.deadline.is_some_and(|deadline| now > deadline)
        };
        if run.budget.cancelled.load(Relaxed) || self.ancestry().any(is_abandoned) {
            return Err(Stop::Cancelled);
        }
        let elapsed = now - run.started;
        if let Some(timeout) = run.budget.timeout.filter(|&timeout| elapsed > timeout) {
            return Err(Stop::Timeout(timeout));
        }
        Ok(())
    }
}

/// Does `work`, for a report that can go without it: `None` if it needs too much memory, or
/// over half the time that the budget has left. With no timeout, it may take `patience`.
pub fn try_for<T>(patience: Duration, work: impl FnOnce() -> T) -> Option<T> {
    let Some(scope) = Scope::current() else { return Some(work()) };
    let time_left =
        |run: &Run| Some(run.budget.timeout?.saturating_sub(host().now() - run.started));
    let left = scope.runs().filter_map(time_left).min();
    let result =
        scope.child(Some(host().now() + left.map_or(patience, |left| left / 2))).enter(work);
    match result {
        Err(reason @ (Stop::Rules(_) | Stop::Fault(_))) => stop(reason),
        Err(Stop::Memory(_)) => Solver::current().clear(),
        _ => {}
    }
    poll();
    result.ok()
}

/// Does `work`, which is only a short cut: `None` if it takes over `time`, or cannot be done.
pub(crate) fn try_within<T>(time: Duration, work: impl FnOnce() -> T) -> Option<T> {
    let result = match Scope::current() {
        Some(scope) => scope.child(Some(host().now() + time)).enter(work),
        None if cfg!(panic = "unwind") => {
            Budget::new().with_threads(1).with_timeout(time).run(work)
        }
        None => return None,
    };
    match result {
        Ok(done) => return Some(done),
        Err(reason @ Stop::Fault(_)) => stop(reason),
        Err(Stop::Memory(_)) => Solver::current().clear(),
        Err(_) => {}
    }
    poll();
    None
}

/// Whether the process holds less than half of the memory that it may.
pub(crate) fn is_half_free() -> bool {
    memory::check(host().resident_memory()).is_ok()
}

/// Turns a stop within `work` into a result, which must be passed to [`stop`] later. A deep
/// recursion returns far faster than it unwinds.
#[inline]
pub fn catch<T>(work: impl FnOnce() -> T) -> Result<T, Stop> {
    catch_unwind(AssertUnwindSafe(work))
        .map_err(|payload| *payload.downcast().unwrap_or_else(|bug| resume_unwind(bug)))
}

/// The same, also outside a run.
#[inline]
pub(crate) fn catch_anywhere<T>(work: impl FnOnce() -> T) -> Result<T, Stop> {
    if SCOPE.with_borrow(Option::is_some) {
        catch(work)
    } else {
        Budget::new().with_threads(1).run(work)
    }
}

/// Counts one small step of work, and now and then checks the budget.
#[inline]
pub fn tick() {
    spend(1);
}

/// Counts a position whose moves a search has had to try.
#[inline]
pub(crate) fn count_node() {
    NODES.set(NODES.get() + 1);
}

/// Counts `steps` small steps of work.
#[inline]
pub fn spend(steps: usize) {
    match (TICKS_LEFT.get() as usize).checked_sub(steps) {
        Some(left) => TICKS_LEFT.set(left as u32),
        None => poll(),
    }
}

/// A rough count of this thread's steps so far. It never goes down, and is far cheaper than a clock.
#[inline]
pub fn ticks() -> u64 {
    TICKS_DUE.get() - u64::from(TICKS_LEFT.get())
}

fn restart_ticks() {
    TICKS_LEFT.set(TICKS_PER_POLL);
    TICKS_DUE.set(TICKS_DUE.get() + u64::from(TICKS_PER_POLL));
}

#[cold]
fn poll() {
    restart_ticks();
    if let Some(Err(reason)) = SCOPE.with_borrow(|scope| scope.as_deref().map(Scope::check)) {
        stop(reason);
    }
}

/// Takes one step down a recursion: ticks, and moves to a new stack if this one is nearly full.
#[inline]
pub fn deeper<T>(step: impl FnOnce() -> T) -> T {
    tick();
    on_enough_stack(step)
}

/// Like [`deeper`], but never stops the computation. For destructors.
#[inline]
pub fn on_enough_stack<T>(step: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 8 << 20, step)
}

/// Stops the computation unless `count` values of type `T` fit in memory. Call it before any
/// allocation whose size comes from the user.
#[inline]
pub fn reserve<T>(count: usize) {
    let bytes = (count as u64).saturating_mul(size_of::<T>() as u64);
    if bytes >= LARGE_ALLOCATION
        && let Err(reason) = memory::check(bytes)
    {
        stop(reason);
    }
    spend(count / 16);
}

/// Whether an optional table of `bytes` would leave most of the free memory to other work.
pub(crate) fn can_spare(bytes: usize) -> bool {
    (bytes as u64) < LARGE_ALLOCATION || memory::check((bytes as u64).saturating_mul(4)).is_ok()
}

/// Ends the computation because it passes the fixed limit that `limit` names.
///
/// # Panics
/// Outside [`Budget::run`], where nobody could receive the reason.
#[cold]
pub fn too_large(limit: impl Into<String>) -> ! {
    stop(Stop::TooLarge(limit.into()))
}

/// Ends the computation, and makes [`Budget::run`] return `reason`.
///
/// # Panics
/// Outside [`Budget::run`].
#[cold]
pub fn stop(reason: Stop) -> ! {
    assert!(Scope::current().is_some(), "{reason}");
    resume_unwind(Box::new(reason))
}
