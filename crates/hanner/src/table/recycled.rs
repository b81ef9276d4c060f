//! Thread-local state that outlives its thread.

use parking_lot::Mutex;

/// A value that goes back to a shelf when its thread ends. Helper threads are short-lived, and
/// this way the next one starts with warm caches.
pub(crate) struct Recycled<T: Default + 'static> {
    pub(crate) value: T,
    shelf: &'static Mutex<Vec<T>>,
}

impl<T: Default> Recycled<T> {
    pub(crate) fn from_shelf(shelf: &'static Mutex<Vec<T>>) -> Self {
        Recycled { value: shelf.lock().pop().unwrap_or_default(), shelf }
    }
}

impl<T: Default> Drop for Recycled<T> {
    fn drop(&mut self) {
        self.shelf.lock().push(std::mem::take(&mut self.value));
    }
}
