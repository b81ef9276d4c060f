//! A cache of operations on interned values. It forgets, but holds whole keys.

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

/// A result that fits in a word.
///
/// # Safety
/// No two types may have the same `KIND`. It is part of each key, so that a word is only ever
/// unpacked as the type that it was packed from.
pub(crate) unsafe trait Packed: Copy {
    const KIND: Kind;

    fn packed(self) -> u32;

    /// # Safety
    /// `word` must come from [`packed`](Self::packed).
    unsafe fn unpacked(word: u32) -> Self;
}

/// The types that are [`Packed`].
pub(crate) enum Kind {
    Word,
    Game,
}

// SAFETY: no other type is of this kind.
unsafe impl Packed for u32 {
    const KIND: Kind = Kind::Word;

    #[inline]
    fn packed(self) -> u32 {
        self
    }

    #[inline]
    unsafe fn unpacked(word: u32) -> u32 {
        word
    }
}

/// The operation with the kind of its result, two arguments, and the result. A free slot is all 0.
type Entry = [u32; 4];

const FIRST_SIZE: usize = 1 << 10;
const LAST_SIZE: usize = 1 << 26;

#[inline]
fn tag<T: Packed>(op: Op) -> u32 {
    (T::KIND as u32) << u8::BITS | u32::from(op as u8)
}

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
    fn slot(&self, tag: u32, a: u32, b: u32) -> usize {
        let key = (u64::from(a) << 32 | u64::from(b))
            ^ u64::from(tag).wrapping_mul(0x517C_C1B7_2722_0A95);
        let mixed = (key ^ key >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed >> 34) as usize & self.entries.len().wrapping_sub(1)
    }

    #[inline]
    pub(crate) fn get<T: Packed>(&self, op: Op, a: u32, b: u32) -> Option<T> {
        let entry = self.entries.get(self.slot(tag::<T>(op), a, b))?;
        if entry[..3] != [tag::<T>(op), a, b] {
            return None;
        }
        // SAFETY: no tag is 0, so `insert` wrote this entry, and from a `T` as it has that tag.
        Some(unsafe { T::unpacked(entry[3]) })
    }

    /// As [`get`](Self::get), and counts a hit towards growth.
    #[inline]
    pub(crate) fn get_counted<T: Packed>(&mut self, op: Op, a: u32, b: u32) -> Option<T> {
        let known = self.get(op, a, b);
        self.hits += usize::from(known.is_some());
        known
    }

    /// Stores a result. Now and then the table doubles, if `can_spare` allows it so many bytes.
    #[inline]
    pub(crate) fn insert<T: Packed>(
        &mut self,
        (op, a, b): (Op, u32, u32),
        result: T,
        can_spare: fn(usize) -> bool,
    ) {
        if self.credit == 0 {
            self.grow(can_spare);
        }
        self.credit -= 1;
        self.put([tag::<T>(op), a, b, result.packed()]);
    }

    /// Puts off growth that is due, unless the counted hits show the table to be useful.
    #[inline]
    pub(crate) fn grow_only_if_useful(&mut self) {
        if self.credit == 0 && std::mem::take(&mut self.hits) < self.entries.len() / 4 {
            self.credit = self.entries.len() / 2;
        }
    }

    #[inline]
    fn put(&mut self, entry: Entry) {
        let slot = self.slot(entry[0], entry[1], entry[2]);
        if let Some(place) = self.entries.get_mut(slot) {
            *place = entry;
        }
    }

    #[cold]
    fn grow(&mut self, can_spare: fn(usize) -> bool) {
        let size = (2 * self.entries.len()).max(FIRST_SIZE);
        if size <= LAST_SIZE && can_spare(size * size_of::<Entry>()) {
            let old = std::mem::replace(&mut self.entries, vec![[0; 4]; size]);
            old.into_iter().filter(|entry| entry[0] != 0).for_each(|entry| self.put(entry));
        }
        self.credit = self.entries.len() / 2;
    }
}
