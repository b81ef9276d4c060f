//! Maps that threads fill together.

use super::{Shards, hash_of};
use std::borrow::Borrow;
use std::hash::Hash;

/// The results of a pure function, shared by threads. No lock is held while a result is computed,
/// so two threads may compute the same one.
pub struct Memo<K, V>(Shards<(u64, K, V)>);

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    /// An empty table.
    pub const fn new() -> Self {
        Memo(Shards::new())
    }

    /// The result stored for `key`.
    #[inline]
    pub fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let hash = hash_of(key);
        self.0.lock(hash).find(hash, |entry| entry.1.borrow() == key).map(|entry| entry.2.clone())
    }

    /// The same, by anything that hashes as its key does.
    #[inline]
    pub fn find<Q: Hash>(&self, like: Q, is_key: impl Fn(&K) -> bool) -> Option<V> {
        let hash = hash_of(&like);
        let table = self.0.lock(hash);
        table.find(hash, |entry| entry.0 == hash && is_key(&entry.1)).map(|entry| entry.2.clone())
    }

    /// Stores `value`, unless `key` has one already.
    pub fn insert(&self, key: K, value: V) {
        let hash = hash_of(&key);
        let mut table = self.0.lock_to_insert(hash);
        table.entry(hash, |entry| entry.1 == key, |entry| entry.0).or_insert((hash, key, value));
    }

    /// The result for `key`, computed now if it is new.
    #[inline]
    pub fn get_or(&self, key: K, compute: impl FnOnce() -> V) -> V {
        self.get(&key).unwrap_or_else(|| {
            let value = crate::budget::deeper(compute);
            self.insert(key, value.clone());
            value
        })
    }

    /// Forgets everything and frees the memory.
    pub fn clear(&self) {
        self.0.clear();
    }
}

impl<K: Hash + Eq, V: Clone> Default for Memo<K, V> {
    fn default() -> Self {
        Memo::new()
    }
}
