//! A hash table in separately locked pieces.

use crate::budget;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use spin::mutex::{SpinMutex, SpinMutexGuard};
use std::hash::{BuildHasher, Hash};

const SHARDS: usize = 64;

/// Alone on its cache line, so that threads in different shards do not slow each other. A spin
/// lock is released by a plain store, which does not wait for the new entry to reach memory.
#[repr(align(64))]
struct Shard<T>(SpinMutex<HashTable<T>, spin::Yield>);

pub(crate) struct Shards<T>([Shard<T>; SHARDS]);

#[inline]
pub(crate) fn hash_of<T: Hash + ?Sized>(value: &T) -> u64 {
    // One more round spreads keys that differ in a few bits, as boards do, over all 64.
    let product = u128::from(FxBuildHasher.hash_one(value)) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}

impl<T> Shards<T> {
    pub(crate) const fn new() -> Self {
        Shards([const { Shard(SpinMutex::new(HashTable::new())) }; SHARDS])
    }

    /// The shard of `hash`, chosen by bits that the table inside does not use.
    #[inline]
    pub(crate) fn lock(&self, hash: u64) -> SpinMutexGuard<'_, HashTable<T>, spin::Yield> {
        self.0[(hash >> 48) as usize % SHARDS].0.lock()
    }

    /// As [`lock`](Self::lock), once the budget allows the growth that one more entry needs.
    #[inline]
    pub(crate) fn lock_to_insert(
        &self,
        hash: u64,
    ) -> SpinMutexGuard<'_, HashTable<T>, spin::Yield> {
        let table = self.lock(hash);
        if table.len() == table.capacity() {
            budget::reserve::<T>(2 * table.len());
        }
        table
    }

    pub(crate) fn clear(&self) {
        for shard in &self.0 {
            drop(std::mem::take(&mut *shard.0.lock()));
        }
    }
}
