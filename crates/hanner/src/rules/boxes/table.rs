//! Two bounds for each position of one graph, shared by threads.

use crate::budget;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

/// An entry is one word: a whole key, and below it a byte for each bound.
pub(super) const KEY_BITS: u32 = 48;

pub(super) type Bounds = [u8; 2];

const UNKNOWN: u64 = u16::from_le_bytes([0, u8::MAX]) as u64;
const WAYS: usize = 4;

#[derive(Default)]
#[repr(align(32))]
struct Bucket([AtomicU64; WAYS]);

/// The table at one size. A larger copy replaces it when it is half full, while memory allows.
/// A full bucket forgets its smallest position.
struct Edition {
    buckets: Box<[Bucket]>,
    filled: AtomicUsize,
    is_replaced: AtomicBool,
}

impl Edition {
    fn new(buckets: usize, filled: usize) -> Arc<Edition> {
        let buckets = (0..buckets).map(|_| Bucket::default()).collect();
        Arc::new(Edition { buckets, filled: filled.into(), is_replaced: false.into() })
    }

    /// The top bits keep the buckets in order as the table grows, so copying is a single sweep.
    #[inline]
    fn bucket(&self, key: u64) -> &[AtomicU64; WAYS] {
        let hash = (key ^ key >> 23).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize].0
    }

    /// Whether the key was new.
    #[inline]
    fn put(&self, entry: u64) -> bool {
        let (key, bucket) = (entry >> 16, self.bucket(entry >> 16));
        let worth = |way: usize| match bucket[way].load(Relaxed) >> 16 {
            other if other == key => way,
            other => (1 + other.count_ones() as usize) * WAYS + way,
        };
        let least = (0..WAYS).map(worth).min().expect("there are ways");
        bucket[least % WAYS].store(entry, Relaxed);
        least >= WAYS
    }
}

pub(super) struct Table(Mutex<Arc<Edition>>);

impl Table {
    pub(super) fn new() -> Table {
        Table(Mutex::new(Edition::new(64, 0)))
    }

    pub(super) fn open(&self) -> Handle<'_> {
        Handle { table: self, edition: self.0.lock().clone(), added: 0 }
    }
}

/// One thread's hold on a table.
pub(super) struct Handle<'a> {
    table: &'a Table,
    edition: Arc<Edition>,
    /// New entries that the edition's count does not have yet.
    added: usize,
}

impl Handle<'_> {
    /// Starts to bring a key's bucket into the processor's cache. Several such loads overlap.
    #[inline]
    pub(super) fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(self.edition.bucket(key), 0);
    }

    /// The empty position has the key of a free slot, and so its right bounds: 0 and 0.
    #[inline]
    pub(super) fn get(&self, key: u64) -> Bounds {
        let entries = self.edition.bucket(key).iter().map(|slot| slot.load(Relaxed));
        let entry = entries.fold(UNKNOWN, |found, entry| {
            std::hint::select_unpredictable(entry >> 16 == key, entry, found)
        });
        (entry as u16).to_le_bytes()
    }

    /// Threads may overwrite each other's bounds, which are all true.
    #[inline]
    pub(super) fn set(&mut self, key: u64, bounds: Bounds) {
        if self.edition.is_replaced.load(Relaxed) {
            self.edition = self.table.0.lock().clone();
        }
        self.added +=
            usize::from(self.edition.put(key << 16 | u64::from(u16::from_le_bytes(bounds))));
        if self.added == 64 {
            self.count();
        }
    }

    #[cold]
    fn count(&mut self) {
        let (old, added) = (&self.edition, std::mem::take(&mut self.added));
        let (size, filled) = (old.buckets.len(), old.filled.fetch_add(added, Relaxed));
        if filled < size * WAYS / 2 {
            return;
        }
        let mut current = self.table.0.lock();
        // Small tables grow faster, as copying would otherwise be much of their work.
        let larger = size * if size < 1 << 22 { 4 } else { 2 };
        if !Arc::ptr_eq(old, &current) || !budget::can_spare(larger * size_of::<Bucket>() / 3) {
            return old.filled.store(0, Relaxed);
        }
        old.is_replaced.store(true, Relaxed);
        *current = Edition::new(larger, filled);
        let entries =
            old.buckets.iter().flat_map(|bucket| &bucket.0).map(|slot| slot.load(Relaxed));
        entries.filter(|&entry| entry != 0).for_each(|entry| _ = current.put(entry));
    }
}

impl Drop for Handle<'_> {
    fn drop(&mut self) {
        if self.added > 0 {
            self.count();
        }
    }
}
