//! Lets the threads of one search keep out of each other's way.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

const SLOTS: usize = 1 << 12;

/// The hashes of positions that some thread is searching. The others put such a position off
/// until its siblings are done. It only orders moves, so a false match can do no harm.
pub(crate) struct Busy(Box<[AtomicU32]>);

impl Default for Busy {
    fn default() -> Busy {
        Busy((0..SLOTS).map(|_| AtomicU32::new(0)).collect())
    }
}

impl Busy {
    #[inline]
    fn slot(&self, hash: u64) -> (&AtomicU32, u32) {
        (&self.0[hash as usize % SLOTS], (hash >> 32) as u32 | 1)
    }

    #[inline]
    pub(crate) fn has(&self, hash: u64) -> bool {
        let (slot, mark) = self.slot(hash);
        slot.load(Relaxed) == mark
    }

    /// Tells the others, until the result is dropped.
    #[inline]
    pub(crate) fn mark(&self, hash: u64) -> Mark<'_> {
        let (slot, mark) = self.slot(hash);
        slot.store(mark, Relaxed);
        Mark(slot)
    }
}

pub(crate) struct Mark<'a>(&'a AtomicU32);

impl Drop for Mark<'_> {
    #[inline]
    fn drop(&mut self) {
        self.0.store(0, Relaxed);
    }
}
