//! Work under Python's terms: its budget, its lock, its Ctrl-C and its exceptions.

use hanner::{Budget, Stop, budget};
use hanner_lang::Error;
use pyo3::prelude::*;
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
}

fn is_interrupted() -> bool {
    if NEXT_LOOK.get().is_none_or(|due| Instant::now() < due) {
        return false;
    }
    NEXT_LOOK.set(Some(Instant::now() + BETWEEN_LOOKS));
    Python::attach(|py| py.check_signals()).map_err(|error| RAISED.set(Some(error))).is_err()
}

/// Ends the work from inside a callback, so that its caller raises `error`.
pub fn raise(error: PyErr) -> ! {
    RAISED.set(Some(error));
    budget::stop(Stop::Rules(String::new()))
}

/// One of the package's exceptions.
pub fn exception(py: Python, class: &str, message: String) -> PyErr {
    let made =
        py.import("hanner._errors").and_then(|errors| errors.call_method1(class, (message,)));
    made.map_or_else(|error| error, PyErr::from_value)
}

fn translated(py: Python, error: Error) -> PyErr {
    let class = match error.stop() {
        Some(Stop::Timeout(_)) => "OutOfTime",
        Some(Stop::Memory(_)) => "OutOfMemory",
        Some(Stop::Rules(_)) => "RulesetError",
        Some(_) => "LimitError",
        None => "InputError",
    };
    let raised = exception(py, class, error.to_string());
    raised.value(py).setattr("position", error.position()).err().unwrap_or(raised)
}

fn budget_in_force(py: Python) -> PyResult<Budget> {
    let limits = py.import("hanner._budget")?.getattr("LIMITS")?.call_method0("get")?;
    let (timeout, memory, threads): (Option<f64>, Option<u64>, Option<usize>) = limits.extract()?;
    let budget = timeout
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .into_iter()
        .fold(Budget::new(), Budget::with_timeout);
    Ok(threads
        .into_iter()
        .fold(memory.into_iter().fold(budget, Budget::with_memory), Budget::with_threads))
}

/// Work that `calls_back` into Python stays on this thread, and is never started twice.
pub fn run<T: Send>(
    py: Python,
    calls_back: bool,
    work: impl Fn() -> hanner_lang::Result<T> + Sync,
) -> PyResult<T> {
    if !calls_back && let Ok(result) = Budget::new().with_threads(1).with_timeout(BRIEF).run(&work)
    {
        return result.map_err(|error| translated(py, error));
    }
    let budget = budget_in_force(py)?.with_watcher(is_interrupted);
    let budget = if calls_back { budget.with_threads(1) } else { budget };
    NEXT_LOOK.set(Some(Instant::now()));
    let result = py.detach(|| budget.run(&work));
    RAISED.take().map_or_else(
        || result.unwrap_or_else(|stop| Err(stop.into())).map_err(|error| translated(py, error)),
        Err,
    )
}
