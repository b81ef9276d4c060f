//! Work that threads do one at a time, because each would otherwise do it all again.

use super::{Scope, poll};
use parking_lot::{Mutex, MutexGuard};
use std::cell::Cell;
use std::time::Duration;

/// How long a thread waits before it lends its core, and between looks at the budget.
const PAUSE: Duration = Duration::from_millis(2);

thread_local! {
    /// Whether this thread, or the one that it helps, has a turn.
    pub(super) static HAS_TURN: Cell<bool> = const { Cell::new(false) };
}

#[derive(Default)]
pub(crate) struct Turns(Mutex<()>);

impl Turns {
    /// Does `work` once no other thread does. Work within a turn never waits, as it might wait for itself.
    pub(crate) fn take<T>(&self, work: impl FnOnce() -> T) -> T {
        if HAS_TURN.get() {
            return work();
        }
        let _turn = Turn::new(self.0.try_lock().unwrap_or_else(|| self.wait()));
        work()
    }

    #[cold]
    fn wait(&self) -> MutexGuard<'_, ()> {
        let (scope, mut loan) = (Scope::current(), None);
        loop {
            if let Some(guard) = self.0.try_lock_for(PAUSE) {
                return guard;
            }
            loan = loan.or_else(|| Some(scope.as_ref()?.run.lend()));
            poll();
        }
    }
}

struct Turn<'a> {
    _guard: MutexGuard<'a, ()>,
}

impl Turn<'_> {
    fn new(guard: MutexGuard<()>) -> Turn {
        HAS_TURN.set(true);
        Turn { _guard: guard }
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        HAS_TURN.set(false);
    }
}
