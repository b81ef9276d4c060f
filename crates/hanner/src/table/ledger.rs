//! A growing table of any keys. Each slot is written once.

use super::growing::{Edition, Growing, Slot};
use super::hash_of;
use crate::budget;
use std::hash::Hash;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

pub(crate) type Entry<K, V> = OnceLock<(K, V)>;
pub(crate) type Ledger<K, V> = Growing<Entry<K, V>>;

/// It grows when so many of eight slots are taken.
const FULL_EIGHTHS: usize = 5;

impl<K: Clone + Eq + Hash, V: Copy> Slot for Entry<K, V> {
    const FIRST_SIZE: usize = 1 << 6;
    const LARGE: usize = 1 << 18;

    fn copy_into(&self, _: (usize, usize), larger: &Edition<Self>) {
        if let Some(entry) = self.get() {
            larger.put(hash_of(&entry.0), entry.clone());
        }
    }
}

impl<K: Eq, V: Copy> Edition<Entry<K, V>> {
    #[inline]
    fn probes(&self, hash: u64) -> impl Iterator<Item = &Entry<K, V>> {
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

impl<K: Clone + Eq + Hash, V: Copy> Ledger<K, V> {
    /// `hash` is [`hash_of`] the key.
    pub(crate) fn insert(
        &self,
        edition: &mut Arc<Edition<Entry<K, V>>>,
        hash: u64,
        key: K,
        value: V,
    ) {
        debug_assert_eq!(hash, hash_of(&key));
        self.refresh(edition);
        edition.put(hash, (key, value));
        if edition.filled.fetch_add(1, Relaxed) > edition.slots.len() / 8 * FULL_EIGHTHS {
            self.grow(edition, || {
                budget::reserve::<Entry<K, V>>(edition.next_size());
                true
            });
        }
    }
}
