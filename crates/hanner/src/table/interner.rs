//! One 32-bit id for each distinct value.

use super::{Shards, hash_of};
use crate::budget;
use std::hash::Hash;

/// An append-only set whose members are named by their index.
pub(crate) struct Interner<T> {
    values: boxcar::Vec<T>,
    ids: Shards<u32>,
}

impl<T: Hash + Eq> Interner<T> {
    pub(crate) const fn new() -> Self {
        Interner { values: boxcar::Vec::new(), ids: Shards::new() }
    }

    pub(crate) fn intern(&self, value: T) -> u32 {
        let hash = hash_of(&value);
        let mut ids = self.ids.lock_to_insert(hash);
        if let Some(&id) = ids.find(hash, |&id| *self.get(id) == value) {
            return id;
        }
        // The last id stays free to mean "none".
        let id = u32::try_from(self.values.push(value)).ok().filter(|&id| id != u32::MAX);
        let id = id.unwrap_or_else(|| budget::too_large("a table holds at most 2^32 values"));
        ids.insert_unique(hash, id, |&id| hash_of(self.get(id)));
        id
    }

    #[inline]
    pub(crate) fn get(&self, id: u32) -> &T {
        &self.values[id as usize]
    }
}
