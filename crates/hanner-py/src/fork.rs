//! A forked child has the engine's locks as they were, but not the threads that held them.

use crate::errors::exception;
use pyo3::prelude::*;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// Calls that have given up the interpreter's lock. It changes only under that lock, as a fork happens.
static CALLS: AtomicUsize = AtomicUsize::new(0);
static IS_UNUSABLE: AtomicBool = AtomicBool::new(false);

thread_local! {
    static OWN_CALLS: Cell<usize> = const { Cell::new(0) };
}

/// Counts a call for as long as it lives.
pub struct AtWork(());

impl AtWork {
    pub fn new() -> AtWork {
        CALLS.fetch_add(1, Relaxed);
        OWN_CALLS.set(OWN_CALLS.get() + 1);
        AtWork(())
    }
}

impl Drop for AtWork {
    fn drop(&mut self) {
        CALLS.fetch_sub(1, Relaxed);
        OWN_CALLS.set(OWN_CALLS.get() - 1);
    }
}

/// To be called in each child of a fork.
#[pyfunction]
pub fn forked() {
    IS_UNUSABLE.store(CALLS.load(Relaxed) > OWN_CALLS.get(), Relaxed);
}

/// An error if work here might wait for ever on a lock.
pub fn check(py: Python) -> PyResult<()> {
    if !IS_UNUSABLE.load(Relaxed) {
        return Ok(());
    }
    let message = "this process was forked while another thread was computing, so it cannot compute; fork before that, or use the start method \"spawn\"";
    Err(exception(py, "HannerError", message.into()))
}
