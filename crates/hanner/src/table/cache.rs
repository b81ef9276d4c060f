//! Each thread's cache of operations on interned values. It forgets, but holds whole keys.

use super::Recycled;
use crate::budget;
use parking_lot::Mutex;
use std::cell::RefCell;

/// A cached operation, on one or two ids.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Op {
    SmallNumber = 1,
    Simplest,
    Negative,
    Sum,
    AtMost,
    AtMostForm,
    FormAtMost,
    Birthday,
    AllSmall,
    LargestNimber,
    Cool,
    Heat,
    Overheat,
    Norton,
    OrdinalSum,
    StarHeat,
    StarProjection,
    AtomicWeight,
    UpSum,
    Vertical,
    LowestWall,
    ScoringSum,
    Conjugate,
    GuaranteedOrder,
    GuaranteedCanonical,
    LeftWitness,
    RightWitness,
    LeftSecures,
    RightSecures,
    MilnorCanonical,
    ScoringThermograph,
    ScoringCool,
    TemperedSide,
    SunkForLeft,
    SunkForRight,
    Thermograph,
}

/// An operation, two arguments and the result. Operation 0 marks an empty slot.
type Entry = [u32; 4];

const FIRST_SIZE: usize = 1 << 10;
const LAST_SIZE: usize = 1 << 26;

/// A direct-mapped table that grows with the work put through it.
#[derive(Default)]
pub(crate) struct Cache {
    entries: Vec<Entry>,
    /// Insertions left until the next try at growing.
    credit: usize,
    /// Answers given since the last try at growing, where they are counted.
    hits: usize,
}

impl Cache {
    #[inline]
    fn slot(&self, op: u32, a: u32, b: u32) -> usize {
        let key =
            (u64::from(a) << 32 | u64::from(b)) ^ u64::from(op).wrapping_mul(0x517C_C1B7_2722_0A95);
        let mixed = (key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed >> 34) as usize & self.entries.len().wrapping_sub(1)
    }

    #[inline]
    pub(crate) fn get(&self, op: Op, a: u32, b: u32) -> Option<u32> {
        let entry = self.entries.get(self.slot(op as u32, a, b))?;
        (entry[..3] == [op as u32, a, b]).then_some(entry[3])
    }

    /// Stores a result, and counts it towards growth.
    #[inline]
    pub(crate) fn insert(&mut self, op: Op, a: u32, b: u32, result: u32) {
        if self.credit == 0 {
            self.grow();
        }
        self.credit -= 1;
        self.put([op as u32, a, b, result]);
    }

    #[inline]
    fn put(&mut self, entry: Entry) {
        let slot = self.slot(entry[0], entry[1], entry[2]);
        if let Some(place) = self.entries.get_mut(slot) {
            *place = entry;
        }
    }

    #[cold]
    fn grow(&mut self) {
        let size = (2 * self.entries.len()).max(FIRST_SIZE);
        if size <= LAST_SIZE && budget::can_spare(size * size_of::<Entry>()) {
            let old = std::mem::replace(&mut self.entries, vec![[0; 4]; size]);
            old.into_iter().filter(|entry| entry[0] != 0).for_each(|entry| self.put(entry));
        }
        self.credit = self.entries.len() / 2;
    }
}

/// One thread's caches.
#[derive(Default)]
struct Caches {
    /// Steps of recursions, which must be kept or the work would be exponential.
    steps: Cache,
    /// Questions from outside. A census asks millions that never come again, so this one grows
    /// only as it proves useful.
    questions: Cache,
}

static SHELF: Mutex<Vec<Caches>> = Mutex::new(Vec::new());

thread_local! {
    static CACHES: RefCell<Recycled<Caches>> = RefCell::new(Recycled::from_shelf(&SHELF));
}

#[inline]
fn with<T>(f: impl FnOnce(&mut Caches) -> T) -> T {
    CACHES.with_borrow_mut(|caches| f(&mut caches.value))
}

pub(super) fn forget() {
    SHELF.lock().clear();
    with(std::mem::take);
}

/// One step of a recursion, through the cache.
#[inline]
pub(crate) fn cached(op: Op, a: u32, b: u32, compute: impl FnOnce() -> u32) -> u32 {
    with(|caches| caches.steps.get(op, a, b)).unwrap_or_else(|| {
        let result = budget::deeper(compute);
        with(|caches| caches.steps.insert(op, a, b, result));
        result
    })
}

/// As [`cached`], for a question from outside.
#[inline]
pub(crate) fn cached_in_passing(op: Op, a: u32, b: u32, compute: impl FnOnce() -> u32) -> u32 {
    let known = with(|Caches { questions, .. }| {
        let known = questions.get(op, a, b);
        questions.hits += usize::from(known.is_some());
        known
    });
    known.unwrap_or_else(|| {
        let result = budget::deeper(compute);
        with(|Caches { questions, .. }| {
            if questions.credit == 0
                && std::mem::take(&mut questions.hits) < questions.entries.len() / 4
            {
                questions.credit = questions.entries.len() / 2;
            }
            questions.insert(op, a, b, result);
        });
        result
    })
}
