//! Sets of small integers: one machine word, two, or as many as it takes.

use crate::budget;
use smallvec::SmallVec;
use std::fmt::Debug;
use std::hash::Hash;

/// A set of cells or vertices. Games are written once over this trait.
pub trait Bits: Clone + Default + Ord + Hash + Debug + Send + Sync + 'static {
    /// The greatest member that it can have, which is 1 less than a power of 2.
    const LAST: u32 = u32::MAX;

    /// The members below 64.
    fn from_word(word: u64) -> Self;
    /// The intersection.
    fn and(&self, other: &Self) -> Self;
    /// The union.
    fn or(&self, other: &Self) -> Self;
    /// The difference.
    fn without(&self, other: &Self) -> Self;
    /// Each member raised by `distance`.
    fn up(&self, distance: u32) -> Self;
    /// Each member lowered by `distance`.
    fn down(&self, distance: u32) -> Self;
    /// How many members there are.
    fn count(&self) -> u32;
    /// The least member.
    fn first(&self) -> Option<u32>;
    /// The greatest member.
    fn last(&self) -> Option<u32>;
    /// The numbers below `length`.
    fn below(length: u32) -> Self;
    /// Each member i, all below `length`, replaced by `length - 1 - i`.
    fn reversed(&self, length: u32) -> Self;

    /// The members below 128.
    #[inline]
    fn low_bits(&self) -> u128 {
        u128::of(self.members().take_while(|&member| member < 128))
    }

    /// The set of one member.
    #[inline]
    fn single(member: u32) -> Self {
        Self::from_word(1).up(member)
    }

    /// Whether there is no member.
    #[inline]
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether `member` is one.
    #[inline]
    fn has(&self, member: u32) -> bool {
        !self.and(&Self::single(member)).is_empty()
    }

    /// Each member moved by `step`.
    #[inline]
    fn shifted(&self, step: i32) -> Self {
        if step < 0 { self.down(step.unsigned_abs()) } else { self.up(step.unsigned_abs()) }
    }

    /// The members, upwards.
    #[inline]
    fn members(&self) -> impl Iterator<Item = u32> + use<Self> {
        let mut rest = self.clone();
        std::iter::from_fn(move || {
            rest.first().inspect(|&member| rest = rest.without(&Self::single(member)))
        })
    }

    /// The set of these members.
    #[inline]
    fn of(members: impl IntoIterator<Item = u32>) -> Self {
        members.into_iter().fold(Self::default(), |set, member| set.or(&Self::single(member)))
    }

    /// The members that are connected to `start`. `spread` adds a set's neighbours to it.
    #[inline]
    fn reached(&self, start: Self, spread: impl Fn(&Self) -> Self) -> Self {
        let mut reached = start;
        loop {
            // Two steps at a time halve the loop's exits, which the processor cannot predict.
            let near = spread(&reached).and(self);
            reached = spread(&near).and(self);
            if reached == near {
                return reached;
            }
        }
    }

    /// Gives each connected piece of the set.
    #[inline]
    fn pieces(&self, spread: impl Fn(&Self) -> Self, mut piece: impl FnMut(Self)) {
        let mut rest = self.clone();
        while let Some(seed) = rest.first() {
            let reached = rest.reached(Self::single(seed), &spread);
            rest = rest.without(&reached);
            piece(reached);
        }
    }
}

macro_rules! machine_words {
    ($($Word:ty),*) => {$(
        impl Bits for $Word {
            const LAST: u32 = Self::BITS - 1;

            #[inline]
            fn from_word(word: u64) -> Self { word.into() }
            #[inline]
            fn low_bits(&self) -> u128 { (*self).into() }
            #[inline]
            fn and(&self, other: &Self) -> Self { self & other }
            #[inline]
            fn or(&self, other: &Self) -> Self { self | other }
            #[inline]
            fn without(&self, other: &Self) -> Self { self & !other }
            #[inline]
            fn up(&self, distance: u32) -> Self { self.unbounded_shl(distance) }
            #[inline]
            fn down(&self, distance: u32) -> Self { self.unbounded_shr(distance) }
            #[inline]
            fn count(&self) -> u32 { self.count_ones() }
            #[inline]
            fn first(&self) -> Option<u32> { (*self != 0).then(|| self.trailing_zeros()) }
            #[inline]
            fn last(&self) -> Option<u32> { self.checked_ilog2() }
            #[inline]
            fn below(length: u32) -> Self { !Self::MAX.up(length) }
            #[inline]
            fn reversed(&self, length: u32) -> Self { self.reverse_bits().down(Self::BITS - length) }
        }
    )*};
}
machine_words!(u64, u128);

/// A set of any size. The last word is never 0, so equal sets look the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wide(SmallVec<[u64; 4]>);

impl Wide {
    fn from_fn(words: usize, word: impl Fn(usize) -> u64) -> Wide {
        budget::spend(words / 8);
        let length = (0..words).rposition(|i| word(i) != 0).map_or(0, |last| last + 1);
        Wide((0..length).map(word).collect())
    }

    /// Word number `i`, where all beyond either end are 0.
    fn word(&self, i: usize) -> u64 {
        self.0.get(i).copied().unwrap_or(0)
    }
}

// Copies of these loops in each game would take long to compile, and gain nothing.
impl Bits for Wide {
    #[inline(never)]
    fn from_word(word: u64) -> Wide {
        Wide::from_fn(1, |_| word)
    }

    fn low_bits(&self) -> u128 {
        u128::from(self.word(1)) << 64 | u128::from(self.word(0))
    }

    #[inline(never)]
    fn and(&self, other: &Wide) -> Wide {
        Wide::from_fn(self.0.len().min(other.0.len()), |i| self.0[i] & other.0[i])
    }

    #[inline(never)]
    fn or(&self, other: &Wide) -> Wide {
        Wide::from_fn(self.0.len().max(other.0.len()), |i| self.word(i) | other.word(i))
    }

    #[inline(never)]
    fn without(&self, other: &Wide) -> Wide {
        Wide::from_fn(self.0.len(), |i| self.0[i] & !other.word(i))
    }

    #[inline(never)]
    fn up(&self, distance: u32) -> Wide {
        let (words, bits) = (distance as usize / 64, distance % 64);
        let word = |i: usize| {
            self.word(i.wrapping_sub(words)).up(bits)
                | self.word(i.wrapping_sub(words + 1)).down(64 - bits)
        };
        Wide::from_fn(self.0.len() + words + 1, word)
    }

    #[inline(never)]
    fn down(&self, distance: u32) -> Wide {
        let (words, bits) = (distance as usize / 64, distance % 64);
        Wide::from_fn(self.0.len().saturating_sub(words), |i| {
            self.word(i + words).down(bits) | self.word(i + words + 1).up(64 - bits)
        })
    }

    #[inline(never)]
    fn count(&self) -> u32 {
        self.0.iter().map(Bits::count).sum()
    }

    fn first(&self) -> Option<u32> {
        (0..).zip(&self.0).find_map(|(i, word)| Some(64 * i + word.first()?))
    }

    fn last(&self) -> Option<u32> {
        Some(64 * (self.0.len() as u32).checked_sub(1)? + self.0[self.0.len() - 1].ilog2())
    }

    #[inline(never)]
    fn below(length: u32) -> Wide {
        Wide::from_fn(length.div_ceil(64) as usize, |i| u64::below(length - 64 * i as u32))
    }

    #[inline(never)]
    fn reversed(&self, length: u32) -> Wide {
        let words = length.div_ceil(64);
        Wide::from_fn(words as usize, |i| self.word(words as usize - 1 - i).reverse_bits())
            .down(64 * words - length)
    }

    fn has(&self, member: u32) -> bool {
        self.word(member as usize / 64).has(member % 64)
    }

    fn members(&self) -> impl Iterator<Item = u32> + use<> {
        (0..).zip(self.0.clone()).flat_map(|(i, word)| word.members().map(move |bit| 64 * i + bit))
    }

    fn of(members: impl IntoIterator<Item = u32>) -> Wide {
        let mut words = SmallVec::new();
        for member in members {
            words.resize(words.len().max(member as usize / 64 + 1), 0);
            words[member as usize / 64] |= 1 << (member % 64);
        }
        Wide(words)
    }
}

/// Evaluates `$body` with `$B` as the narrowest set that holds `$bits` members.
macro_rules! with_bits {
    ($bits:expr, $B:ident => $body:expr) => {
        match $bits {
            0..=64 => {
                type $B = u64;
                $body
            }
            65..=128 => {
                type $B = u128;
                $body
            }
            _ => {
                type $B = $crate::rules::board::Wide;
                $body
            }
        }
    };
}
pub(crate) use with_bits;
