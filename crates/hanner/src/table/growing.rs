//! A table that threads read without a lock, and that a larger copy replaces when it fills up.

use crate::budget;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// What is written to an edition while it is being copied may be lost, so it holds only results
/// that can be computed again.
pub(crate) struct Growing<S>(Mutex<Arc<Edition<S>>>);

/// The table at one size.
pub(crate) struct Edition<S> {
    pub(super) slots: Box<[S]>,
    pub(super) filled: AtomicUsize,
    is_replaced: AtomicBool,
}

/// What a table is made of.
pub(crate) trait Slot: Default {
    /// How many a new table has. It is a power of 2.
    const FIRST_SIZE: usize;
    /// A smaller table grows fourfold, as copying would otherwise be most of its work.
    const LARGE: usize;

    /// `from` is its index, and the size of its edition.
    fn copy_into(&self, from: (usize, usize), larger: &Edition<Self>);
}

impl<S: Slot> Edition<S> {
    fn new(size: usize, filled: usize) -> Arc<Self> {
        debug_assert!(size.is_power_of_two());
        let slots = (0..size).map(|_| S::default()).collect();
        Arc::new(Edition { slots, filled: filled.into(), is_replaced: false.into() })
    }

    pub(super) fn next_size(&self) -> usize {
        self.slots.len() * if self.slots.len() < S::LARGE { 4 } else { 2 }
    }
}

impl<S: Slot> Default for Growing<S> {
    fn default() -> Self {
        Growing::with_size(S::FIRST_SIZE)
    }
}

impl<S: Slot> Growing<S> {
    pub(super) fn with_size(size: usize) -> Self {
        Growing(Mutex::new(Edition::new(size, 0)))
    }

    pub(crate) fn edition(&self) -> Arc<Edition<S>> {
        self.0.lock().clone()
    }

    /// Starts afresh. Readers keep the old edition until they refresh it.
    pub(crate) fn clear(&self) {
        let old = std::mem::replace(&mut *self.0.lock(), Edition::new(S::FIRST_SIZE, 0));
        old.is_replaced.store(true, Relaxed);
    }

    /// Brings a reader's edition up to date.
    #[inline]
    pub(crate) fn refresh(&self, edition: &mut Arc<Edition<S>>) {
        if edition.is_replaced.load(Relaxed) {
            *edition = self.edition();
        }
    }

    /// Counts new entries. From `full` of them on, the table grows if there is memory to spare.
    pub(super) fn count_or_forget(&self, edition: &Arc<Edition<S>>, added: usize, full: usize) {
        if edition.filled.fetch_add(added, Relaxed) >= full {
            self.grow(edition, || budget::can_spare(edition.next_size() * size_of::<S>() / 3));
        }
    }

    /// Replaces `full` by a larger copy, unless another thread has or `has_room` says no.
    #[cold]
    pub(super) fn grow(&self, full: &Arc<Edition<S>>, has_room: impl FnOnce() -> bool) {
        let mut current = self.0.lock();
        if !Arc::ptr_eq(&current, full) || !has_room() {
            return full.filled.store(0, Relaxed);
        }
        full.is_replaced.store(true, Relaxed);
        *current = Edition::new(full.next_size(), full.filled.load(Relaxed));
        for (index, slot) in full.slots.iter().enumerate() {
            slot.copy_into((index, full.slots.len()), &current);
        }
    }
}
