//! A table that threads read without a lock.

use crate::budget;
use parking_lot::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

/// Results that can be computed again. Slots are written once, and a full edition is replaced by a
/// larger copy. What is written to an edition while it is being copied may be lost.
pub(crate) struct Ledger<K, V>(Mutex<Arc<Edition<K, V>>>);

pub(crate) struct Edition<K, V> {
    slots: Box<[OnceLock<(K, V)>]>,
    filled: AtomicUsize,
    is_replaced: AtomicBool,
}

const FIRST_SIZE: usize = 1 << 10;

impl<K: Eq, V: Copy> Edition<K, V> {
    fn new(size: usize) -> Arc<Self> {
        budget::reserve::<OnceLock<(K, V)>>(size);
        let slots = (0..size).map(|_| OnceLock::new()).collect();
        Arc::new(Edition {
            slots,
            filled: AtomicUsize::new(0),
            is_replaced: AtomicBool::new(false),
        })
    }

    #[inline]
    fn probes(&self, hash: u64) -> impl Iterator<Item = &OnceLock<(K, V)>> {
        let mask = self.slots.len() - 1;
        (0..=mask).map(move |step| &self.slots[(hash as usize).wrapping_add(step) & mask])
    }

    /// Starts to bring a key's slot into the processor's cache. Several such loads overlap.
    #[inline]
    pub(crate) fn prefetch(&self, hash: u64) {
        prefetch_index::prefetch_index(&self.slots, hash as usize & (self.slots.len() - 1));
    }

    #[inline]
    pub(crate) fn get(&self, hash: u64, key: &K) -> Option<V> {
        self.probes(hash)
            .map_while(OnceLock::get)
            .find(|entry| entry.0 == *key)
            .map(|entry| entry.1)
    }

    fn put(&self, hash: u64, mut entry: (K, V)) {
        for slot in self.probes(hash) {
            match slot.get() {
                Some(other) if other.0 == entry.0 => return,
                Some(_) => {}
                None => match slot.set(entry) {
                    Ok(()) => return,
                    Err(refused) => entry = refused,
                },
            }
        }
    }
}

impl<K: Clone + Eq + std::hash::Hash, V: Copy> Ledger<K, V> {
    pub(crate) fn new() -> Self {
        Ledger(Mutex::new(Edition::new(FIRST_SIZE)))
    }

    pub(crate) fn edition(&self) -> Arc<Edition<K, V>> {
        self.0.lock().clone()
    }

    /// Brings a reader's edition up to date.
    #[inline]
    pub(crate) fn refresh(&self, edition: &mut Arc<Edition<K, V>>) {
        if edition.is_replaced.load(Relaxed) {
            *edition = self.edition();
        }
    }

    /// `hash` is [`hash_of`](super::hash_of) the key.
    pub(crate) fn insert(&self, edition: &mut Arc<Edition<K, V>>, hash: u64, key: K, value: V) {
        self.refresh(edition);
        edition.put(hash, (key, value));
        if edition.filled.fetch_add(1, Relaxed) > edition.slots.len() / 8 * 5 {
            let mut current = self.0.lock();
            if Arc::ptr_eq(&current, edition) {
                // Small tables grow faster, as copying would otherwise be most of their work.
                let larger = Edition::new(
                    edition.slots.len() * if edition.slots.len() < 1 << 18 { 4 } else { 2 },
                );
                edition.is_replaced.store(true, Relaxed);
                for entry in edition.slots.iter().filter_map(OnceLock::get) {
                    larger.put(super::hash_of(&entry.0), entry.clone());
                }
                larger.filled.store(edition.filled.load(Relaxed), Relaxed);
                *current = larger;
            }
        }
    }

    pub(crate) fn clear(&self) {
        let empty = Edition::new(FIRST_SIZE);
        std::mem::replace(&mut *self.0.lock(), empty).is_replaced.store(true, Relaxed);
    }
}
