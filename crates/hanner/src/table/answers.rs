//! For each position of a search, the set of answers that are still possible. When memory stops the
//! table's growth, a new entry replaces one that was cheap to find.

use super::growing::{Edition, Growing, Slot};
use super::{Key, Shards, hash_of};
use crate::budget;
use std::any::Any;
use std::hash::Hash;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

/// The set of a position that is not in the table. Bit i stands for answer i.
pub(crate) const ANY: u64 = (1 << ANSWER_BITS) - 1;

const ANSWER_BITS: u32 = 33;
/// An entry's cost is the number of binary digits in the count of positions that it took.
const COST_BITS: u32 = 7;
/// Above the cost is the count of writes, which is odd during one.
const WRITE: u64 = 1 << (ANSWER_BITS + COST_BITS);

const WAYS: usize = 4;
/// New entries are counted this many at a time, so that threads seldom contend for the count.
const BATCH: usize = 16;
/// The other shards are about to grow too, so one asks for this many times its size.
const SHARD_GROWTH: usize = 32;
/// About what a position with no key takes.
const WHOLE_BYTES: usize = 200;

/// Possible answers, and their cost above them.
#[derive(Clone, Copy)]
struct Finding(u64);

impl Finding {
    fn new(answers: u64, positions: u64) -> Finding {
        Finding(answers | u64::from(u64::BITS - positions.leading_zeros()) << ANSWER_BITS)
    }

    fn answers(self) -> u64 {
        self.0 & ANY
    }

    fn cost(self) -> u64 {
        self.0 >> ANSWER_BITS
    }

    fn with(self, other: Finding) -> Finding {
        Finding(self.answers() & other.answers() | self.cost().max(other.cost()) << ANSWER_BITS)
    }
}

/// A sequence lock: a reader who finds the same even count of writes before and after has a whole entry.
#[derive(Default)]
struct Entry {
    state: AtomicU64,
    key: [AtomicU64; 3],
}

impl Entry {
    /// `None` if it is empty, or being written.
    #[inline]
    fn read(&self) -> Option<(Key, Finding)> {
        let state = self.state.load(Acquire);
        let key = Key(self.key.each_ref().map(|word| word.load(Relaxed)));
        fence(Acquire);
        let is_whole = state != 0 && state & WRITE == 0 && state == self.state.load(Relaxed);
        is_whole.then_some((key, Finding(state % WRITE)))
    }

    /// Does nothing if another thread is writing it.
    #[inline]
    fn write(&self, key: Key, finding: Finding) {
        let state = self.state.fetch_or(WRITE, Acquire);
        if state & WRITE != 0 {
            return;
        }
        fence(Release);
        self.key.iter().zip(key.0).for_each(|(word, new)| word.store(new, Relaxed));
        self.state.store((state - state % WRITE).wrapping_add(2 * WRITE) | finding.0, Release);
    }
}

#[derive(Default)]
#[repr(align(128))]
struct Bucket([Entry; WAYS]);

impl Slot for Bucket {
    const FIRST_SIZE: usize = 8;
    const LARGE: usize = 1 << 19;

    fn copy_into(&self, _: (usize, usize), larger: &Edition<Bucket>) {
        for (key, finding) in self.0.iter().filter_map(Entry::read) {
            larger.put(key, finding);
        }
    }
}

impl Edition<Bucket> {
    /// The top bits keep the buckets in order as the table grows, so copying is a single sweep.
    #[inline]
    fn bucket(&self, key: Key) -> &[Entry; WAYS] {
        let hash = hash_of(&(key.0[0], key.0[1], key.0[2]));
        &self.slots[((u128::from(hash) * self.slots.len() as u128) >> 64) as usize].0
    }

    #[inline]
    fn find(bucket: &[Entry; WAYS], key: Key) -> Option<(&Entry, Finding)> {
        let likely = bucket.iter().filter(|entry| entry.key[0].load(Relaxed) == key.0[0]);
        likely.into_iter().find_map(|entry| {
            let (found, finding) = entry.read()?;
            (found == key).then_some((entry, finding))
        })
    }

    /// Whether the key was new.
    fn put(&self, key: Key, finding: Finding) -> bool {
        let bucket = self.bucket(key);
        if let Some((entry, old)) = Self::find(bucket, key) {
            entry.write(key, old.with(finding));
            return false;
        }
        let cheapest = bucket.iter().min_by_key(|entry| entry.state.load(Relaxed) % WRITE);
        cheapest.expect("there are ways").write(key, finding);
        true
    }
}

/// A position with no key, behind a pointer so that the table is the same code for every ruleset.
type Whole = (u64, Box<dyn Any + Send>, Finding);

/// A position that has a [`Key`] takes 32 bytes, and is read without a lock. Any other is kept whole.
pub(crate) struct Answers {
    keyed: Growing<Bucket>,
    whole: Shards<Whole>,
}

impl Default for Answers {
    fn default() -> Self {
        Answers { keyed: Growing::default(), whole: Shards::new() }
    }
}

impl Answers {
    pub(crate) fn open(&self) -> Handle<'_> {
        Handle { table: self, edition: self.keyed.edition(), added: 0 }
    }
}

/// One thread's hold on a table. A position is found only with the key that it was stored with.
pub(crate) struct Handle<'a> {
    table: &'a Answers,
    edition: Arc<Edition<Bucket>>,
    /// New entries that the edition's count does not have yet.
    added: usize,
}

impl Handle<'_> {
    /// Starts to bring a key's bucket into the processor's cache.
    #[inline]
    pub(crate) fn prefetch(&self, key: Option<Key>) {
        if let Some(key) = key {
            let bucket = self.edition.bucket(key);
            prefetch_index::prefetch_index(bucket, 0);
            prefetch_index::prefetch_index(bucket, WAYS / 2);
        }
    }

    #[inline]
    pub(crate) fn get<P: Any + Eq + Hash>(&self, position: &P, key: Option<Key>) -> u64 {
        match key {
            Some(key) => self.get_keyed(key),
            None => {
                self.get_whole(hash_of(position), &|other| other.downcast_ref() == Some(position))
            }
        }
    }

    /// Rules out all but `answers`, which it took so many `positions` to find.
    #[inline]
    pub(crate) fn narrow<P>(&mut self, position: &P, key: Option<Key>, answers: u64, positions: u64)
    where
        P: Any + Clone + Eq + Hash + Send,
    {
        let finding = Finding::new(answers, positions);
        match key {
            Some(key) => self.put_keyed(key, finding),
            None => {
                let entry = (hash_of(position), Box::new(position.clone()) as _, finding);
                self.put_whole(entry, &|other| other.downcast_ref() == Some(position));
            }
        }
    }

    fn get_keyed(&self, key: Key) -> u64 {
        Edition::find(self.edition.bucket(key), key).map_or(ANY, |found| found.1.answers())
    }

    fn get_whole(&self, hash: u64, is_position: &dyn Fn(&dyn Any) -> bool) -> u64 {
        let shard = self.table.whole.lock(hash);
        let found = shard.find(hash, |entry| entry.0 == hash && is_position(&*entry.1));
        found.map_or(ANY, |entry| entry.2.answers())
    }

    fn put_keyed(&mut self, key: Key, finding: Finding) {
        self.table.keyed.refresh(&mut self.edition);
        self.added += usize::from(self.edition.put(key, finding));
        if self.added == BATCH {
            self.count();
        }
    }

    fn put_whole(&self, new: Whole, is_position: &dyn Fn(&dyn Any) -> bool) {
        let (hash, mut shard) = (new.0, self.table.whole.lock(new.0));
        if let Some(entry) = shard.find_mut(hash, |entry| entry.0 == hash && is_position(&*entry.1))
        {
            entry.2 = entry.2.with(new.2);
            return;
        }
        if shard.len() == shard.capacity()
            && !budget::can_spare(SHARD_GROWTH * shard.len() * WHOLE_BYTES)
        {
            let mut entries: Vec<_> = shard.drain().collect();
            entries.sort_unstable_by_key(|entry| entry.2.cost());
            for entry in entries.drain(entries.len() / 2..) {
                shard.insert_unique(entry.0, entry, |entry| entry.0);
            }
        }
        shard.insert_unique(hash, new, |entry| entry.0);
    }

    #[cold]
    fn count(&mut self) {
        let full = self.edition.slots.len() * WAYS / 8 * 5;
        self.table.keyed.count_or_forget(&self.edition, std::mem::take(&mut self.added), full);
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

    /// All in one bucket that cannot grow, so that threads keep replacing what others read.
    #[test]
    fn no_entry_is_read_half_written_and_the_costly_one_stays() {
        let edition = Growing::<Bucket>::with_size(1).edition();
        let (key, answers) = (|i: u64| Key([i % 2, i, !i]), |i: u64| 1 << i);
        edition.put(key(30), Finding::new(answers(30), 1000));
        std::thread::scope(|threads| {
            for step in [1, 5, 7] {
                let edition = &edition;
                threads.spawn(move || {
                    for i in (0..300_000).map(|i| i * step % 12) {
                        edition.put(key(i), Finding::new(answers(i), 1));
                        let found = Edition::find(edition.bucket(key(i / 2)), key(i / 2));
                        assert!(found.is_none_or(|found| found.1.answers() == answers(i / 2)));
                    }
                });
            }
        });
        assert!(Edition::find(edition.bucket(key(30)), key(30)).is_some());
    }
}
