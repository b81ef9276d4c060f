//! The states of a user's game, packed so that tables can hash and compare them at once.
//!
//! The bytes of a state tell where they end, and are ordered so that smaller states mostly come first.

use crate::error::fail;
use crate::{Result, Value};
use hanner::budget;
use indexmap::IndexSet;
use parking_lot::Mutex;
use rustc_hash::FxBuildHasher;
use std::hash::{Hash, Hasher};
use std::num::NonZeroU64;
use std::sync::Arc;

/// A state, which only the [`States`] that packed it can unpack.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum State {
    /// The bytes with zeros after them, the first in the highest place.
    Short(NonZeroU64, u64, u64),
    Long(Arc<[u8]>),
}

const SHORT: usize = 24;
const MAX_BYTES: usize = 1 << 20;
const MAX_NESTING: usize = 200;

// The first byte of each item.
const END: u8 = 1;
const LIST: u8 = 2;
const TEXT: u8 = 3;
const FALSE: u8 = 4;
const TRUE: u8 = 5;
const OTHER: u8 = 6;
/// From here to `INTEGER_16`, the byte is the whole integer.
const ZERO: u8 = 7;
const INTEGER_16: u8 = 253;
const INTEGER_64: u8 = 254;
/// No UTF-8 has this byte.
const END_OF_TEXT: u8 = 255;

impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        match self {
            // The hasher mixes upwards, so the bytes that vary must come lowest.
            State::Short(a, b, c) => {
                [a.get(), *b, *c].into_iter().for_each(|word| hasher.write_u64(word.swap_bytes()))
            }
            State::Long(bytes) => hasher.write(bytes),
        }
    }
}

impl State {
    /// About how many items it has.
    pub(crate) fn size(&self) -> usize {
        match self {
            State::Short(a, 0, 0) => 8 - a.trailing_zeros() as usize / 8,
            State::Short(_, b, 0) => 16 - b.trailing_zeros() as usize / 8,
            State::Short(_, _, c) => SHORT - c.trailing_zeros() as usize / 8,
            State::Long(bytes) => bytes.len(),
        }
    }
}

/// Packs and unpacks the states of one game.
#[derive(Default)]
pub(crate) struct States {
    /// What states hold besides integers, truth values, texts and lists.
    others: Mutex<IndexSet<Value, FxBuildHasher>>,
}

/// A state may hold a position of another ruleset, and so on to any depth.
impl Drop for States {
    fn drop(&mut self) {
        budget::on_enough_stack(|| self.others.get_mut().clear());
    }
}

/// The bytes of a state that is being packed.
pub(super) struct Packer<'a> {
    states: &'a States,
    /// The last of them, at most 16, with the first in the highest place. Most states never leave here.
    pending: u128,
    pending_bytes: u32,
    bytes: Vec<u8>,
    depth: usize,
}

/// The bytes of an integer, with the last in the lowest place, and how many they are.
#[inline(always)]
fn code(n: i64) -> (u128, u32) {
    if (0..i64::from(INTEGER_16 - ZERO)).contains(&n) {
        (u128::from(ZERO + n as u8), 1)
    } else if let Ok(n) = i16::try_from(n) {
        (u128::from(u32::from(INTEGER_16) << 16 | u32::from(n as u16)), 3)
    } else {
        (u128::from(INTEGER_64) << 64 | u128::from(n as u64), 9)
    }
}

impl State {
    /// From 1 to 16 bytes, with the last in the lowest place.
    #[inline(always)]
    fn of_bytes(bytes: u128, count: u32) -> State {
        let bytes = bytes.wrapping_shl(128 - 8 * count);
        State::Short(
            NonZeroU64::new((bytes >> 64) as u64).expect("no item starts with 0"),
            bytes as u64,
            0,
        )
    }

    #[inline(always)]
    pub(super) fn of_integer(n: i64) -> State {
        let (bytes, count) = code(n);
        State::of_bytes(bytes, count)
    }

    /// A list of integers, if it is short.
    #[inline(always)]
    pub(super) fn of_integers(items: impl Iterator<Item = i64>) -> Option<State> {
        let (mut all, mut length) = (u128::from(LIST), 1);
        for (bytes, count) in items.map(code) {
            (all, length) = (all.wrapping_shl(8 * count) | bytes, length + count);
        }
        (length < 16).then(|| State::of_bytes(all << 8 | u128::from(END), length + 1))
    }
}

impl States {
    pub(super) fn packer(&self) -> Packer<'_> {
        Packer { states: self, pending: 0, pending_bytes: 0, bytes: Vec::new(), depth: 0 }
    }

    pub(crate) fn packed(&self, value: &Value) -> Result<State> {
        let mut packer = self.packer();
        packer.value(value)?;
        Ok(packer.finish())
    }

    pub(crate) fn unpacked(&self, state: &State) -> Value {
        match state {
            State::Short(a, b, c) => {
                self.read(&mut [a.get(), *b, *c].map(u64::to_be_bytes).as_flattened())
            }
            State::Long(bytes) => self.read(&mut &**bytes),
        }
    }

    fn read(&self, bytes: &mut &[u8]) -> Value {
        fn take<const N: usize>(bytes: &mut &[u8]) -> [u8; N] {
            let (first, rest) = bytes.split_first_chunk().expect("the state is whole");
            *bytes = rest;
            *first
        }
        match take(bytes) {
            [LIST] => {
                let mut items = Vec::with_capacity(bytes.len().min(SHORT));
                while bytes[0] != END {
                    items.push(self.read(bytes));
                }
                take::<1>(bytes);
                Value::List(items.into())
            }
            [TEXT] => {
                let length = bytes.iter().take_while(|&&byte| byte != END_OF_TEXT).count();
                let text = str::from_utf8(&bytes[..length]).expect("it was a text");
                *bytes = &bytes[length + 1..];
                text.into()
            }
            [FALSE] => false.into(),
            [TRUE] => true.into(),
            [OTHER] => self.others.lock()[u64::from_be_bytes(take(bytes)) as usize].clone(),
            [INTEGER_16] => i64::from(i16::from_be_bytes(take(bytes))).into(),
            [INTEGER_64] => i64::from_be_bytes(take(bytes)).into(),
            [byte] => i64::from(byte - ZERO).into(),
        }
    }
}

impl Packer<'_> {
    #[inline(always)]
    fn push(&mut self, (bytes, count): (u128, u32)) {
        if self.pending_bytes + count > 16 {
            self.flush();
        }
        self.pending = self.pending.wrapping_shl(8 * count) | bytes;
        self.pending_bytes += count;
    }

    #[inline(always)]
    fn byte(&mut self, byte: u8) {
        self.push((byte.into(), 1));
    }

    #[inline(never)]
    fn flush(&mut self) {
        self.bytes
            .extend_from_slice(&self.pending.to_be_bytes()[16 - self.pending_bytes as usize..]);
        (self.pending, self.pending_bytes) = (0, 0);
    }

    #[inline(always)]
    pub(super) fn integer(&mut self, n: i64) {
        self.push(code(n));
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.byte(TEXT);
        if text.len() < 16 {
            let letters = text.bytes().fold(0, |all, byte| all << 8 | u128::from(byte));
            self.push((letters, text.len() as u32));
        } else {
            self.flush();
            self.bytes.extend_from_slice(text.as_bytes());
        }
        self.byte(END_OF_TEXT);
    }

    #[inline]
    pub(super) fn open_list(&mut self) -> Result<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            fail!("too large: a state may be nested {MAX_NESTING} deep");
        }
        self.byte(LIST);
        Ok(())
    }

    #[inline]
    pub(super) fn close_list(&mut self) {
        self.depth -= 1;
        self.byte(END);
    }

    #[inline]
    pub(super) fn check_size(&self) -> Result<()> {
        if self.bytes.len() > MAX_BYTES {
            fail!(
                "too large: a state may take 1 MiB, at a byte or more for each number and letter"
            );
        }
        Ok(())
    }

    #[inline]
    pub(super) fn value(&mut self, value: &Value) -> Result<()> {
        match value.as_small() {
            Some(n) => self.integer(n),
            None => self.any_value(value)?,
        }
        Ok(())
    }

    fn any_value(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Text(text) => self.text(text),
            Value::List(items) => {
                budget::spend(items.len());
                self.open_list()?;
                items.iter().try_for_each(|item| self.value(item))?;
                self.close_list();
            }
            Value::Pool(pool) => {
                self.open_list()?;
                pool.iter()?
                    .try_for_each(|item| self.value(&item).and_then(|()| self.check_size()))?;
                self.close_list();
            }
            Value::Bool(_) | Value::Check(_) => {
                self.byte(if value.to_bool()? { TRUE } else { FALSE })
            }
            Value::Number(_)
            | Value::Worth(_)
            | Value::Position(_)
            | Value::Tally(_)
            | Value::Thermograph(_) => {
                let index = self.states.others.lock().insert_full(value.clone()).0 as u64;
                self.push((u128::from(OTHER) << 64 | u128::from(index), 9));
            }
            Value::Function(_) | Value::Report(_) => {
                fail!("a state cannot hold {}", value.described())
            }
        }
        self.check_size()
    }

    /// The state so far. The packer is then ready for the next.
    #[inline(always)]
    pub(super) fn finish(&mut self) -> State {
        if !self.bytes.is_empty() {
            return self.finish_long();
        }
        State::of_bytes(std::mem::take(&mut self.pending), std::mem::take(&mut self.pending_bytes))
    }

    fn finish_long(&mut self) -> State {
        self.flush();
        let state = if self.bytes.len() > SHORT {
            budget::spend(self.bytes.len() / 16);
            State::Long(self.bytes[..].into())
        } else {
            self.bytes.extend_from_slice(&[0; SHORT]);
            let [a, b, c] = [0, 1, 2].map(|i| u64::from_be_bytes(self.bytes.as_chunks().0[i]));
            State::Short(NonZeroU64::new(a).expect("no item starts with 0"), b, c)
        };
        self.bytes.clear();
        state
    }
}
