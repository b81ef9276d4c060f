//! Grundy values in the narrowest type that holds them, so that one instruction handles the most.

use crate::budget;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A type that values are kept in.
pub(super) trait Width:
    Copy
    + Ord
    + Send
    + Sync
    + Into<u32>
    + TryFrom<usize>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    /// The value, which must fit.
    #[inline(always)]
    fn of(value: usize) -> Self {
        Self::try_from(value).ok().expect("the values are widened first")
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.into() as usize
    }
}

impl Width for u8 {}
impl Width for u16 {}
impl Width for u32 {}

/// The values of the first heaps.
#[derive(Clone, Debug)]
pub(super) enum Values {
    Narrow(Vec<u8>),
    Middle(Vec<u16>),
    Wide(Vec<u32>),
}

/// Evaluates `$work` with `$list` bound to the list, whatever its width.
macro_rules! with_list {
    ($values:expr, $list:ident => $work:expr) => {
        match $values {
            Values::Narrow($list) => $work,
            Values::Middle($list) => $work,
            Values::Wide($list) => $work,
        }
    };
}
pub(super) use with_list;

impl Default for Values {
    fn default() -> Values {
        Values::Narrow(Vec::new())
    }
}

impl Values {
    pub(super) fn len(&self) -> usize {
        with_list!(self, list => list.len())
    }

    pub(super) fn get(&self, heap: usize) -> Option<usize> {
        with_list!(self, list => list.get(heap).map(|value| value.index()))
    }

    /// A copy that can grow to `length` values.
    pub(super) fn with_space_for(&self, length: usize) -> Values {
        match self {
            Values::Narrow(list) => Values::Narrow(copy(list, length)),
            Values::Middle(list) => Values::Middle(copy(list, length)),
            Values::Wide(list) => Values::Wide(copy(list, length)),
        }
    }

    pub(super) fn widened(&self) -> Vec<u32> {
        with_list!(self, list => copy(list, 0))
    }

    /// Adds a value, and widens the others if it needs that.
    pub(super) fn push(&mut self, value: usize) {
        match self {
            Values::Narrow(list) if value > u8::MAX.into() => {
                *self = Values::Middle(copy(list, list.capacity()))
            }
            Values::Middle(list) if value > u16::MAX.into() => {
                *self = Values::Wide(copy(list, list.capacity()))
            }
            _ if u32::try_from(value).is_err() => {
                budget::too_large("a heap's Grundy value may be at most 2^32 - 1 before its period")
            }
            _ => return with_list!(self, list => list.push(Width::of(value))),
        }
        self.push(value);
    }
}

/// A copy that is at least as wide, with space for `length` values.
fn copy<T: Width, U: Width>(list: &[T], length: usize) -> Vec<U> {
    let length = length.max(list.len());
    budget::reserve::<U>(length);
    let mut copy = Vec::with_capacity(length);
    copy.extend(list.iter().map(|value| U::of(value.index())));
    copy
}

#[cfg(test)]
mod tests {
    use super::Values;

    /// No game gets this far in the time of a test.
    #[test]
    fn widening_keeps_every_value() {
        let (all, mut values) = ([3, 255, 256, 65_535, 65_536, 7], Values::default());
        all.iter().for_each(|&value| values.push(value));
        assert_eq!(values.widened(), all.map(|value| value as u32));
    }
}
