//! A growing table of two small bounds for each set of up to 63 members. A full bucket forgets its
//! smallest set, so the table goes on working when memory stops its growth.
//!
//! An entry is one word: the low 48 bits of the key, and below them a byte for each bound. The higher bits
//! choose among buckets, so keys that differ only there never share one, and no entry is mistaken.

use super::growing::{Edition, Growing, Slot};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(crate) const KEY_BITS: u32 = 63;
const BOUND_BITS: u32 = 16;
const LOW_BITS: u32 = u64::BITS - BOUND_BITS;
const HIGH_BITS: u32 = KEY_BITS - LOW_BITS;

pub(crate) type Bounds = [u8; 2];

/// An entry has its bounds' difference from these, so that a free slot says nothing.
const UNKNOWN: u16 = u16::from_le_bytes([0, u8::MAX]);
const WAYS: usize = 4;
/// New entries are counted this many at a time, so that threads seldom contend for the count.
const BATCH: usize = 64;

#[derive(Default)]
#[repr(align(32))]
pub(crate) struct Bucket([AtomicU64; WAYS]);

#[inline(always)]
fn low(key: u64) -> u64 {
    key % (1 << LOW_BITS)
}

/// The top bits of this are a key's bucket. They keep the buckets in order as the table grows, so
/// copying is a single sweep.
#[inline(always)]
fn place(key: u64) -> u64 {
    let hash = (low(key) ^ low(key) >> 23).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash ^ (key >> LOW_BITS) << (u64::BITS - HIGH_BITS)
}

impl Slot for Bucket {
    const FIRST_SIZE: usize = 64;
    const LARGE: usize = 1 << 22;

    fn copy_into(&self, (index, size): (usize, usize), larger: &Edition<Bucket>) {
        let below = u64::MAX >> size.ilog2();
        for entry in self.0.iter().map(|slot| slot.load(Relaxed)).filter(|&entry| entry != 0) {
            let top = (index as u64) << (u64::BITS - size.ilog2());
            larger.put_entry(top | place(entry >> BOUND_BITS) & below, entry);
        }
    }
}

impl Edition<Bucket> {
    #[inline(always)]
    fn bucket(&self, place: u64) -> &[AtomicU64; WAYS] {
        &self.slots[((u128::from(place) * self.slots.len() as u128) >> 64) as usize].0
    }

    /// Whether the key was new.
    #[inline(always)]
    fn put_entry(&self, place: u64, entry: u64) -> bool {
        let (key, bucket) = (entry >> BOUND_BITS, self.bucket(place));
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
    /// One for keys of so many bits.
    pub(crate) fn for_keys(bits: u32) -> Table {
        assert!(bits <= KEY_BITS);
        Growing::with_size(if bits > LOW_BITS { 1 << HIGH_BITS } else { Bucket::FIRST_SIZE })
    }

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
    #[inline(always)]
    pub(crate) fn prefetch(&self, key: u64) {
        prefetch_index::prefetch_index(self.edition.bucket(place(key)), 0);
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u64) -> Bounds {
        let mut found = 0;
        for slot in self.edition.bucket(place(key)) {
            let entry = slot.load(Relaxed);
            // An `if` would be a branch that the processor cannot foresee.
            found = std::hint::select_unpredictable(entry >> BOUND_BITS == low(key), entry, found);
        }
        (found as u16 ^ UNKNOWN).to_le_bytes()
    }

    /// Threads may overwrite each other's bounds, which are all true.
    #[inline(always)]
    pub(crate) fn set(&mut self, key: u64, bounds: Bounds) {
        debug_assert!(key >> LOW_BITS == 0 || self.edition.slots.len() >> HIGH_BITS != 0);
        self.table.refresh(&mut self.edition);
        let entry = key << BOUND_BITS | u64::from(u16::from_le_bytes(bounds) ^ UNKNOWN);
        self.added += usize::from(self.edition.put_entry(place(key), entry));
        if self.added == BATCH {
            self.count();
        }
    }

    #[cold]
    fn count(&mut self) {
        let full = self.edition.slots.len() * WAYS / 2;
        self.table.count_or_forget(&self.edition, std::mem::take(&mut self.added), full);
    }
}

impl Drop for Handle<'_> {
    fn drop(&mut self) {
        if self.added > 0 {
            self.count();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_that_differ_only_in_their_high_bits_stay_apart_as_the_table_grows() {
        let table = Table::for_keys(KEY_BITS);
        let (mut handle, mut found) = (table.open(), 0);
        let keys =
            (0..20).flat_map(|low| (0..1 << HIGH_BITS).map(move |high| high << LOW_BITS | low));
        let bounds = |key: u64| [(key % 251) as u8, (key % 241) as u8];
        keys.clone().for_each(|key| handle.set(key, bounds(key)));
        assert!(handle.edition.slots.len() > 1 << HIGH_BITS);
        for key in keys.clone() {
            assert!([bounds(key), UNKNOWN.to_le_bytes()].contains(&handle.get(key)));
            found += usize::from(handle.get(key) == bounds(key));
        }
        assert!(found > keys.count() / 2);
    }
}
