//! Things to work with, which one thread has at a time.

use crate::budget::Turns;
use parking_lot::Mutex;

/// One whose work is broken off is dropped.
pub(crate) struct Shelf<T> {
    things: Mutex<Vec<T>>,
    turns: Turns,
}

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Shelf { things: Mutex::default(), turns: Turns::default() }
    }
}

impl<T> Shelf<T> {
    /// Works with one that is free, or else with a new one.
    pub(super) fn with<R>(&self, new: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        let taken = self.things.lock().pop();
        let mut thing = taken.unwrap_or_else(new);
        let result = work(&mut thing);
        self.things.lock().push(thing);
        result
    }

    /// The same for things that grow large: it waits for the one that there is.
    pub(crate) fn in_turn<R>(&self, new: impl FnOnce() -> T, work: impl FnOnce(&mut T) -> R) -> R {
        self.turns.take(|| self.with(new, work))
    }

    pub(super) fn clear(&self) {
        drop(std::mem::take(&mut *self.things.lock()));
    }
}
