//! A growing table of two small bounds for each set of up to 48 members. A full bucket forgets its
//! smallest set, so the table goes on working when memory stops its growth.

use super::growing::{Edition, Growing, Slot};
use crate::budget;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An entry is one word: a whole key, and below it a byte for each bound.
pub(crate) const KEY_BITS: u32 = u64::BITS - BOUND_BITS;
const BOUND_BITS: u32 = 16;

pub(crate) type Bounds = [u8; 2];

const UNKNOWN: u64 = u16::from_le_bytes([0, u8::MAX]) as u64;
const WAYS: usize = 4;
/// New entries are counted this many at a time, so that threads seldom contend for the count.
const BATCH: usize = 64;

#[derive(Default)]
#[repr(align(32))]
pub(crate) struct Bucket([AtomicU64; WAYS]);

impl Slot for Bucket {
    const FIRST_SIZE: usize = 64;
    const LARGE: usize = 1 << 22;

    fn copy_into(&self, larger: &Edition<Bucket>) {
        let entries = self.0.iter().map(|slot| slot.load(Relaxed));
        entries.filter(|&entry| entry != 0).for_each(|entry| _ = larger.put_entry(entry));
    }
}

impl Edition<Bucket> {
    /// The top bits keep the buckets in order as the table grows, so copying is a single sweep.
    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64; WAYS] {
        let hash = (key ^ key >> 23).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &self.slots[((u128::from(hash) * self.slots.len() as u128) >> 64) as usize].0
    }

    /// Whether the key was new.
    #[inline]
    fn put_entry(&self, entry: u64) -> bool {
        let (key, bucket) = (entry >> BOUND_BITS, self.bucket(entry >> BOUND_BITS));
        let worth = |way: usize| match bucket[way].load(Relaxed) >> BOUND_BITS {
            other if other == key => way,
            other => (1 + other.count_ones() as usize) * WAYS + way,
        };
        let least = (0..WAYS).map(worth).min().expect("there are ways");
        bucket[least % WAYS].store(entry, Relaxed);
        least >= WAYS
    }
}

pub(crate) type Table = Growing<Bucket>;

impl Table {
    pub(crate) fn open(&self) -> Handle<'_> {
        Handle { table: self, edition: self.edition(), added: 0 }
    }
}

/// One thread's hold on a table.
pub(crate) struct Handle<'a> {
    table: &'a Table,
    edition: Arc<Edition<Bucket>>,
    /// New entries that the edition's count does not have yet.
    added: usize,
}

impl Handle<'_> {
    /// Starts to bring a key's bucket into the processor's cache. Several such loads overlap.
    #[inline]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(self.edition.bucket(key), 0);
    }

    /// The empty position has the key of a free slot, and so its right bounds: 0 and 0.
    #[inline]
    pub(crate) fn get(&self, key: u64) -> Bounds {
        let mut found = UNKNOWN;
        for slot in self.edition.bucket(key) {
            let entry = slot.load(Relaxed);
            // An `if` would be a branch that the processor cannot foresee.
            found = std::hint::select_unpredictable(entry >> BOUND_BITS == key, entry, found);
        }
        (found as u16).to_le_bytes()
    }

    /// Threads may overwrite each other's bounds, which are all true.
    #[inline]
    pub(crate) fn set(&mut self, key: u64, bounds: Bounds) {
        debug_assert!(key >> KEY_BITS == 0);
        self.table.refresh(&mut self.edition);
        self.added += usize::from(
            self.edition.put_entry(key << BOUND_BITS | u64::from(u16::from_le_bytes(bounds))),
        );
        if self.added == BATCH {
            self.count();
        }
    }

    #[cold]
    fn count(&mut self) {
        let (old, added) = (&self.edition, std::mem::take(&mut self.added));
        if old.filled.fetch_add(added, Relaxed) >= old.slots.len() * WAYS / 2 {
            self.table.grow(old, || budget::can_spare(old.next_size() * size_of::<Bucket>() / 3));
        }
    }
}

impl Drop for Handle<'_> {
    fn drop(&mut self) {
        if self.added > 0 {
            self.count();
        }
    }
}
