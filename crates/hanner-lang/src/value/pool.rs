//! Pools: lists whose items are made from their index, so that threads can start anywhere.

use super::identity::{Identity, compare_by_identity};
use super::{List, Value};
use crate::error::fail;
use crate::{Error, Result};
use dashu_int::UBig;
use dashu_int::ops::{BitTest, DivRem};
use hanner::{Number, Random, budget};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A list that is never built unless it is asked for whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    kind: Kind,
    /// `None` for day 4 and the pools made from it, which can only be sampled.
    length: Option<UBig>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Kind {
    List(List),
    Range {
        start: Number,
        step: Number,
    },
    /// Sorted tuples of `size` items, in lexicographic order.
    Multisets {
        items: Arc<Pool>,
        size: usize,
    },
    /// All tuples of each length in turn, the last place changing fastest.
    Words {
        items: Arc<Pool>,
        lengths: Arc<[usize]>,
        /// Whether the items are the letters of a text, so that a word is a text too.
        is_text: bool,
    },
    Numbered(Arc<dyn Numbered>),
    Day4,
}

/// The items of a pool that is made from each index anew.
pub(crate) trait Numbered: Identity + std::fmt::Debug + Send + Sync {
    /// The one whose index has these words, the lowest first.
    fn item(&self, index: &[u64]) -> Value;

    /// The items from `index` on, where each is made sooner from the one before it.
    fn items_from(&self, _index: u64) -> Option<Box<dyn Iterator<Item = Value> + '_>> {
        None
    }

    /// The lists that they are drawn from.
    fn sources(&self) -> Vec<List> {
        Vec::new()
    }

    /// How many pools lie below this one.
    fn nesting(&self) -> usize {
        0
    }
}

compare_by_identity!(Numbered);

/// Items of a shorter pool are made once, when another pool is built on it.
const MAX_PREBUILT: usize = 1 << 16;
/// The most items in one word or multiset.
const MAX_TUPLE: usize = 1 << 20;
const MAX_LENGTH_BITS: usize = 1 << 20;
const MAX_NESTING: usize = 64;

impl From<List> for Pool {
    #[inline]
    fn from(list: List) -> Pool {
        Pool { length: Some(list.len().into()), kind: Kind::List(list) }
    }
}

pub(super) fn check_length(bits: usize) -> Result<()> {
    if bits > MAX_LENGTH_BITS {
        fail!("too large: a pool may have at most 2^(2^20) items");
    }
    Ok(())
}

/// How many multisets of `size` can be made from `kinds` kinds.
fn multiset_count(kinds: &UBig, size: usize) -> UBig {
    if kinds.is_zero() {
        return u8::from(size == 0).into();
    }
    let top = kinds + size - UBig::ONE;
    let steps = usize::try_from(kinds - UBig::ONE).map_or(size, |others| others.min(size));
    (0..steps).fold(UBig::ONE, |count, i| {
        budget::spend(1 + count.bit_len() / 256);
        count * (&top - i) / (i + 1)
    })
}

/// The indices, among `kinds`, of the items of multiset number `rank`.
fn unrank_multiset(kinds: &UBig, size: usize, rank: &UBig) -> Vec<UBig> {
    // Counted from the end, the multisets that use only the last m kinds come first.
    let mut from_end = multiset_count(kinds, size) - rank;
    let mut high = kinds.clone();
    let mut next_index = |places: usize| {
        let mut low = UBig::ONE;
        while low < high {
            let middle = (&low + &high) >> 1;
            if multiset_count(&middle, places) >= from_end {
                high = middle
            } else {
                low = middle + UBig::ONE
            }
        }
        from_end -= multiset_count(&(&high - UBig::ONE), places);
        kinds - &high
    };
    (1..=size).rev().map(&mut next_index).collect()
}

/// Which of `lengths` word number `rank` has, and the indices of its letters.
fn unrank_word(letters: &UBig, lengths: &[usize], rank: &UBig) -> (usize, Vec<UBig>) {
    let mut rank = rank.clone();
    for (which, &length) in lengths.iter().enumerate() {
        let count = letters.pow(length);
        if rank >= count {
            rank -= count;
            continue;
        }
        let mut indices = vec![UBig::ZERO; length];
        for index in indices.iter_mut().rev() {
            budget::spend(1 + rank.bit_len() / 256);
            (rank, *index) = rank.div_rem(letters);
        }
        return (which, indices);
    }
    unreachable!("the rank is below the pool's length")
}

impl Pool {
    pub(crate) fn range(start: Number, stop: &Number, step: Number) -> Result<Pool> {
        if step.is_zero() {
            fail!("a step cannot be 0");
        }
        let steps =
            if step == Number::ONE { stop - &start } else { (stop - &start).divide(&step)? };
        let length = steps.ceil().max(Number::ZERO).numerator().into_parts().1;
        Ok(Pool { kind: Kind::Range { start, step }, length: Some(length) })
    }

    pub(crate) fn numbered(items: impl Numbered, length: UBig) -> Pool {
        Pool { kind: Kind::Numbered(Arc::new(items)), length: Some(length) }
    }

    /// The start and the step of a range whose items all fit in machine words.
    #[inline]
    pub(crate) fn as_small_range(&self) -> Option<(i64, i64)> {
        let Kind::Range { start, step } = &self.kind else { return None };
        let (start, step) = (start.to_i64()?, step.to_i64()?);
        start.checked_add(step.checked_mul(i64::try_from(self.length.as_ref()?).ok()?)?)?;
        Some((start, step))
    }

    /// The lists that its items are drawn from.
    pub(crate) fn sources(&self) -> Vec<List> {
        match &self.kind {
            Kind::List(list) => vec![list.clone()],
            Kind::Multisets { items, .. } | Kind::Words { items, .. } => items.sources(),
            Kind::Numbered(items) => items.sources(),
            Kind::Range { .. } | Kind::Day4 => Vec::new(),
        }
    }

    /// The function and the arguments that make a pool too large to list.
    pub(super) fn unlisted_call(&self) -> Option<(&'static str, Vec<Value>)> {
        if self.length.is_some() {
            return None;
        }
        match &self.kind {
            Kind::Day4 => Some(("day", vec![4_i64.into()])),
            Kind::Multisets { items, size } => {
                Some(("multisets", vec![Value::Pool(items.clone()), (*size).into()]))
            }
            Kind::Words { items, lengths, .. } => {
                Some(("words", vec![Value::Pool(items.clone()), lengths.iter().copied().collect()]))
            }
            Kind::List(_) | Kind::Range { .. } | Kind::Numbered(_) => None,
        }
    }

    pub(crate) fn day_4() -> Pool {
        Pool { kind: Kind::Day4, length: None }
    }

    pub(crate) fn multisets(items: Pool, size: usize) -> Result<Pool> {
        let items = items.into_items(size)?;
        if let Some(kinds) = &items.length {
            check_length(
                kinds.bit_len() * usize::try_from(kinds).map_or(size, |kinds| kinds.min(size)),
            )?;
        }
        let length = items.length.as_ref().map(|kinds| multiset_count(kinds, size));
        Ok(Pool { kind: Kind::Multisets { items, size }, length })
    }

    pub(crate) fn words(letters: &Value, lengths: Vec<usize>) -> Result<Pool> {
        let (items, is_text) = (letters.to_pool()?, matches!(letters, Value::Text(_)));
        let longest = lengths.iter().copied().max().unwrap_or(0);
        let items = items.into_items(longest)?;
        check_length(
            items
                .length
                .as_ref()
                .map_or(0, |letters| letters.bit_len().saturating_sub(1) * longest),
        )?;
        let count = |letters: &UBig| {
            lengths.iter().inspect(|&&n| budget::spend(n)).map(|&n| letters.pow(n)).sum()
        };
        let length = items.length.as_ref().map(count);
        Ok(Pool { kind: Kind::Words { items, lengths: lengths.into(), is_text }, length })
    }

    /// Readies this pool to supply tuples of up to `size` items.
    pub(super) fn into_items(self, size: usize) -> Result<Arc<Pool>> {
        if size > MAX_TUPLE {
            fail!("too large: a word or a multiset may have at most {MAX_TUPLE} items");
        }
        if self.nesting() > MAX_NESTING {
            fail!("too large: pools may be built on pools at most {MAX_NESTING} deep");
        }
        let is_short = self.length.as_ref().is_some_and(|length| *length <= MAX_PREBUILT.into());
        Ok(Arc::new(if is_short { self.to_list()?.into() } else { self }))
    }

    /// How many pools lie on one another here.
    pub(super) fn nesting(&self) -> usize {
        1 + match &self.kind {
            Kind::Numbered(items) => items.nesting(),
            Kind::Multisets { items, .. } | Kind::Words { items, .. } => items.nesting(),
            Kind::List(_) | Kind::Range { .. } | Kind::Day4 => 0,
        }
    }

    fn items(&self) -> Option<&Pool> {
        match &self.kind {
            Kind::Multisets { items, .. } | Kind::Words { items, .. } => Some(items),
            Kind::List(_) | Kind::Range { .. } | Kind::Numbered(_) | Kind::Day4 => None,
        }
    }

    /// How many items there are.
    #[allow(clippy::len_without_is_empty)]
    #[inline]
    pub fn len(&self) -> Result<UBig> {
        self.length.clone().ok_or_else(|| {
            let hint = "draw from it with `sample(day(4), 100, seed)`";
            Error::new("day 4 has far too many values to list").with_hint(hint.to_owned())
        })
    }

    /// How many items a census could ever reach.
    #[inline]
    pub(crate) fn cases(&self) -> Result<u64> {
        Ok(u64::try_from(self.len()?).unwrap_or(u64::MAX))
    }

    #[inline]
    fn tuple(&self, items: impl Iterator<Item = Value>) -> Value {
        let Kind::Words { is_text: true, .. } = self.kind else { return items.collect() };
        let mut word = String::new();
        items.for_each(|letter| word += letter.as_text().expect("it is a letter"));
        word.into()
    }

    /// The item at `index`, which is below the length.
    pub(crate) fn get(&self, index: &UBig) -> Result<Value> {
        let tuple = |items: &Pool, indices: Vec<UBig>| {
            let items = indices.iter().map(|i| items.get(i)).collect::<Result<Vec<_>>>()?;
            Ok(self.tuple(items.into_iter()))
        };
        match &self.kind {
            Kind::List(list) => {
                Ok(list[usize::try_from(index).expect("it is below the length")].clone())
            }
            Kind::Range { start, step } => Ok((start + Number::from(index.clone()) * step).into()),
            Kind::Multisets { items, size } => {
                tuple(items, unrank_multiset(&items.len()?, *size, index))
            }
            Kind::Words { items, lengths, .. } => {
                tuple(items, unrank_word(&items.len()?, lengths, index).1)
            }
            Kind::Numbered(items) => {
                let words = (0..index.bit_len()).step_by(64).map(|bit| (index >> bit) & u64::MAX);
                Ok(items.item(&words.collect::<Vec<u64>>()))
            }

            Kind::Day4 => unreachable!("it has no length"),
        }
    }

    #[inline]
    fn at(&self, index: u64) -> Value {
        match &self.kind {
            Kind::List(list) => list[index as usize].clone(),
            Kind::Range { start, step } => (start + Number::from(index) * step).into(),
            Kind::Numbered(items) => items.item(&[index]),
            Kind::Multisets { .. } | Kind::Words { .. } | Kind::Day4 => {
                self.get(&index.into()).expect("a pool with a length has items")
            }
        }
    }

    /// All items, in order.
    pub fn iter(&self) -> Result<impl Iterator<Item = Value>> {
        self.iter_over(0..self.cases()?)
    }

    /// The items at `indices`, which are below the length.
    #[inline]
    pub(crate) fn iter_over(
        &self,
        indices: std::ops::Range<u64>,
    ) -> Result<impl Iterator<Item = Value>> {
        let (which, places) = match &self.kind {
            _ if indices.is_empty() => (0, Vec::new()),
            Kind::Multisets { size, .. } if indices.start == 0 => (0, vec![UBig::ZERO; *size]),
            Kind::Multisets { items, size } => {
                (0, unrank_multiset(&items.len()?, *size, &indices.start.into()))
            }
            Kind::Words { items, lengths, .. } => {
                unrank_word(&items.len()?, lengths, &indices.start.into())
            }
            Kind::List(_) | Kind::Range { .. } | Kind::Numbered(_) | Kind::Day4 => (0, Vec::new()),
        };
        let places =
            places.iter().map(|i| u64::try_from(i).expect("it is at most the rank")).collect();
        let mut odometer =
            Odometer { which, places, base: self.items().map_or(Ok(0), Pool::cases)? };
        let mut run = match &self.kind {
            Kind::Numbered(items) if !indices.is_empty() => items.items_from(indices.start),
            Kind::Numbered(_)
            | Kind::List(_)
            | Kind::Range { .. }
            | Kind::Multisets { .. }
            | Kind::Words { .. }
            | Kind::Day4 => None,
        };
        Ok(indices.clone().map(move |index| {
            budget::spend(1 + odometer.places.len() / 4);
            let Some(items) = self.items() else {
                return run.as_mut().and_then(Iterator::next).unwrap_or_else(|| self.at(index));
            };
            if index > indices.start {
                odometer.advance(&self.kind);
            }
            self.tuple(odometer.places.iter().map(|&place| items.at(place)))
        }))
    }

    /// All items, as a list.
    pub fn to_list(&self) -> Result<List> {
        if let Kind::List(list) = &self.kind {
            return Ok(list.clone());
        }
        budget::reserve::<[Value; 2]>(usize::try_from(self.len()?).unwrap_or(usize::MAX));
        Ok(self.iter()?.collect())
    }

    /// Whether an item is `==` to this one.
    pub fn contains(&self, wanted: &Value) -> Result<bool> {
        Ok(self.place_of(wanted)?.is_some())
    }

    /// The index of the first such item.
    pub(crate) fn place_of(&self, wanted: &Value) -> Result<Option<Number>> {
        if let (Kind::Range { start, step }, Value::Number(x)) = (&self.kind, wanted) {
            let index = (x - start).divide(step)?;
            let is_there = index.is_integer() && !index.is_negative() && index < self.len()?.into();
            return Ok(is_there.then_some(index));
        }
        let mut verdicts = (0_u64..).zip(self.iter()?.map(|item| item.equals(wanted)));
        let found = verdicts.find(|(_, is_it)| !matches!(is_it, Ok(false)));
        found.map(|(place, is_it)| is_it.map(|_| place.into())).transpose()
    }

    /// `count` items from distinct places, in random order. Draws from day 4 are independent.
    pub(crate) fn sample(&self, count: usize, random: &mut Random) -> Result<Value> {
        budget::reserve::<[Value; 4]>(count);
        let Some(length) = &self.length else {
            return (0..count).map(|_| self.draw(random)).collect();
        };
        if *length < count.into() {
            fail!("cannot draw {count} items from a pool of {length}");
        }
        // A shuffle that records only the places that it has touched.
        let mut moved = FxHashMap::<UBig, UBig>::default();
        let mut next = |i: UBig| {
            budget::tick();
            let j = random.below_big(&(length - &i)) + &i;
            let displaced = moved.get(&i).cloned().unwrap_or(i);
            self.get(&moved.insert(j.clone(), displaced).unwrap_or(j))
        };
        (0..count).map(|i| next(i.into())).collect()
    }

    fn draw(&self, random: &mut Random) -> Result<Value> {
        let (items, size) = match &self.kind {
            Kind::Multisets { items, size } => (items, *size),
            Kind::Words { lengths, .. } if lengths.is_empty() => {
                fail!("cannot draw from an empty pool")
            }
            Kind::Words { items, lengths, .. } => (items, lengths[random.below(lengths.len())]),
            Kind::Day4 => return Ok(budget::deeper(|| hanner::normal::random_day_4(random)).into()),
            Kind::List(_) | Kind::Range { .. } | Kind::Numbered(_) => {
                unreachable!("they have lengths")
            }
        };
        (0..size).map(|_| items.draw(random)).collect()
    }
}

/// The indices of the current tuple's items.
struct Odometer {
    /// Which of a word pool's lengths is current.
    which: usize,
    places: Vec<u64>,
    base: u64,
}

impl Odometer {
    /// Steps to the next tuple, which exists.
    #[inline]
    fn advance(&mut self, kind: &Kind) {
        match (self.places.iter().rposition(|&place| place + 1 < self.base), kind) {
            (Some(i), _) => {
                self.places[i] += 1;
                let least = if let Kind::Multisets { .. } = kind { self.places[i] } else { 0 };
                self.places[i + 1..].fill(least);
            }
            (None, Kind::Words { lengths, .. }) => {
                self.which += 1;
                // With no letters, only the empty words exist.
                while self.base == 0 && lengths[self.which] > 0 {
                    self.which += 1;
                }
                self.places = vec![0; lengths[self.which]];
            }
            (None, _) => unreachable!("the last multiset has no successor"),
        }
    }
}
