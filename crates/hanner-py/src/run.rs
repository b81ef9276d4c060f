//! Work under Python's terms: its budget, its lock, its Ctrl-C and its exceptions.

use crate::errors::{exception, translated};
use crate::fork;
use hanner::{Budget, Stop, budget};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use std::cell::{Cell, RefCell};
use std::time::{Duration, Instant};

/// Giving up the interpreter's lock costs more than most calls take, so work first gets this long with it.
const BRIEF: Duration = Duration::from_millis(2);
const BETWEEN_LOOKS: Duration = Duration::from_millis(25);

thread_local! {
    /// The exception that is to end the work.
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
    /// When to look for signals next, on a thread that came from Python.
    static NEXT_LOOK: Cell<Option<Instant>> = const { Cell::new(None) };
    /// When the work that holds the interpreter's lock must give it up.
    static BRIEF_END: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// What work does besides computing.
#[derive(Clone, Copy, PartialEq)]
pub enum Effects {
    /// Nothing, so it may be started twice.
    None,
    /// It may read a file, which may be a pipe.
    Reads,
    /// It calls Python, so it also stays on this thread.
    CallsBack,
}

impl Effects {
    pub fn of(calls_back: bool, reads: bool) -> Effects {
        match (calls_back, reads) {
            (true, _) => Effects::CallsBack,
            (false, true) => Effects::Reads,
            (false, false) => Effects::None,
        }
    }
}

/// This is no timeout, as a report would then leave out what it cannot find in half of it.
fn is_no_longer_brief() -> bool {
    let now = Instant::now();
    let end = BRIEF_END.get().unwrap_or(now + BRIEF);
    BRIEF_END.set(Some(end));
    now > end
}

fn is_interrupted() -> bool {
    static LOOK: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    if NEXT_LOOK.get().is_none_or(|due| Instant::now() < due) {
        return false;
    }
    NEXT_LOOK.set(Some(Instant::now() + BETWEEN_LOOKS));
    let look = |py: Python| {
        py.check_signals()?;
        LOOK.import(py, "hanner._budget", "look")?.call0().map(drop)
    };
    Python::attach(look).map_err(|error| RAISED.set(Some(error))).is_err()
}

/// Ends the work from inside a callback, so that its caller raises `error`.
fn raise(error: PyErr) -> ! {
    RAISED.set(Some(error));
    budget::stop(Stop::Rules(String::new()))
}

thread_local! {
    static COMPARES_STATES: Cell<bool> = const { Cell::new(false) };
}

/// Whether `==` is asked for a ruleset's table of states. Positions inside a state may have equal values
/// and different moves, so there only the same position is equal.
pub fn is_comparing_states() -> bool {
    COMPARES_STATES.get()
}

/// Does `work`, which must not unwind, with that answer.
pub fn comparing_states<T>(is_so: bool, work: impl FnOnce() -> T) -> T {
    let outer = COMPARES_STATES.replace(is_so);
    let result = work();
    COMPARES_STATES.set(outer);
    result
}

/// Runs Python code from inside the engine. A failure ends the work, with `context` before its message.
pub fn in_python<T>(
    context: impl FnOnce(Python) -> String,
    work: impl FnOnce(Python) -> PyResult<T>,
) -> T {
    let result = Python::attach(|py| {
        comparing_states(false, || work(py)).map_err(|cause| {
            // Ctrl-C and the like pass as they are.
            if !cause.is_instance_of::<PyException>(py) {
                return cause;
            }
            let error = exception(py, "RulesetError", format!("{}: {cause}", context(py)));
            error.set_cause(py, Some(cause));
            error
        })
    });
    result.unwrap_or_else(|error| {
        // If a call inside has used up this budget, that is the reason, and no fault of the function.
        budget::spend(usize::MAX);
        raise(error)
    })
}

fn budget_in_force(py: Python) -> PyResult<Budget> {
    static GET: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let find = || py.import("hanner._budget")?.getattr("LIMITS")?.getattr("get").map(Bound::unbind);
    let limits = GET.get_or_try_init(py, find)?.bind(py).call0()?;
    let (timeout, memory, threads): (Option<f64>, Option<u64>, Option<usize>) = limits.extract()?;
    let mut budget = Budget::new();
    if let Some(bytes) = memory {
        budget = budget.with_memory(bytes);
    }
    if let Some(threads) = threads {
        budget = budget.with_threads(threads);
    }
    if let Some(timeout) = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
        budget = budget.with_timeout(timeout);
    }
    Ok(budget)
}

pub fn run<T: Send>(
    py: Python,
    effects: Effects,
    work: impl Fn() -> hanner_lang::Result<T> + Sync,
) -> PyResult<T> {
    fork::check(py)?;
    let mut budget = budget_in_force(py)?;
    if effects == Effects::None {
        BRIEF_END.set(None);
        let brief = budget.clone().with_threads(1).with_watcher(is_no_longer_brief);
        if let Ok(result) = brief.run(&work) {
            return result.map_err(|error| translated(py, error));
        }
        budget.resume();
    }
    if effects == Effects::CallsBack {
        budget = budget.with_threads(1);
    }
    NEXT_LOOK.set(Some(Instant::now()));
    let _at_work = fork::AtWork::new();
    let result = py.detach(|| budget.with_watcher(is_interrupted).run(&work));
    RAISED.take().map_or_else(
        || result.unwrap_or_else(|stop| Err(stop.into())).map_err(|error| translated(py, error)),
        Err,
    )
}
