//! Texts. A short one needs no memory of its own, and a long one is hashed and indexed once.

use hanner::budget;
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::{Deref, Range};
use std::sync::{Arc, OnceLock};
use std::{fmt, str};

const SHORT: usize = 14;

/// An immutable text, cheap to clone.
#[derive(Clone, PartialEq, Eq)]
pub struct Text(Repr);

#[derive(Clone, PartialEq, Eq)]
enum Repr {
    /// The length, and the bytes with zeros after them.
    Short(u8, [u8; SHORT]),
    Long(Arc<Long>),
}

struct Long {
    text: Box<str>,
    is_ascii: bool,
    hash: OnceLock<u64>,
    /// Where each letter starts, and the last ends. Only for a text that is not ASCII.
    starts: OnceLock<Box<[usize]>>,
}

impl PartialEq for Long {
    fn eq(&self, other: &Long) -> bool {
        self.text == other.text
    }
}

impl Eq for Long {}

impl Long {
    fn starts(&self) -> &[usize] {
        if self.starts.get().is_none() {
            budget::reserve::<usize>(self.text.len());
        }
        let starts = || self.text.char_indices().map(|(start, _)| start);
        self.starts.get_or_init(|| starts().chain([self.text.len()]).collect())
    }
}

impl Text {
    /// One text and then another.
    #[inline]
    pub(crate) fn joined(first: &str, second: &str) -> Text {
        let length = first.len() + second.len();
        if length > SHORT {
            budget::reserve::<u8>(length);
            return Text::long([first, second].concat().into());
        }
        let mut bytes = [0; SHORT];
        bytes[..first.len()].copy_from_slice(first.as_bytes());
        bytes[first.len()..length].copy_from_slice(second.as_bytes());
        Text(Repr::Short(length as u8, bytes))
    }

    fn long(text: Box<str>) -> Text {
        let (hash, starts) = (OnceLock::new(), OnceLock::new());
        Text(Repr::Long(Arc::new(Long { is_ascii: text.is_ascii(), text, hash, starts })))
    }

    /// Whether each letter is one byte.
    #[inline]
    fn is_plain(&self) -> bool {
        match &self.0 {
            Repr::Short(_, bytes) => bytes.is_ascii(),
            Repr::Long(long) => long.is_ascii,
        }
    }

    /// How many letters there are.
    #[inline]
    pub(crate) fn letters(&self) -> usize {
        match &self.0 {
            _ if self.is_plain() => self.len(),
            Repr::Short(..) => self.chars().count(),
            Repr::Long(long) => long.starts().len() - 1,
        }
    }

    /// The letters at these places, which it has.
    #[inline]
    pub(crate) fn part(&self, letters: Range<usize>) -> &str {
        let start = |letter: usize| match &self.0 {
            Repr::Short(..) => self.char_indices().nth(letter).map_or(self.len(), |found| found.0),
            Repr::Long(long) => long.starts()[letter],
        };
        if self.is_plain() {
            &self[letters]
        } else {
            &self[start(letters.start)..start(letters.end)]
        }
    }

    /// The letter at this place, which it has.
    #[inline]
    pub(crate) fn letter(&self, place: usize) -> Text {
        if !self.is_plain() {
            return self.part(place..place + 1).into();
        }
        let mut bytes = [0; SHORT];
        bytes[0] = self.as_bytes()[place];
        Text(Repr::Short(1, bytes))
    }
}

impl From<&str> for Text {
    #[inline]
    fn from(text: &str) -> Text {
        if text.len() > SHORT { Text::long(text.into()) } else { Text::joined(text, "") }
    }
}

impl From<String> for Text {
    #[inline]
    fn from(text: String) -> Text {
        if text.len() > SHORT { Text::long(text.into()) } else { Text::joined(&text, "") }
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        match &self.0 {
            // SAFETY: the bytes were copied from whole texts, or are one ASCII letter.
            Repr::Short(length, bytes) => unsafe {
                str::from_utf8_unchecked(&bytes[..usize::from(*length)])
            },
            Repr::Long(long) => &long.text,
        }
    }
}

impl Hash for Text {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match &self.0 {
            Repr::Short(_, bytes) => state.write(bytes),
            Repr::Long(long) => {
                state.write_u64(*long.hash.get_or_init(|| FxBuildHasher.hash_one(&long.text)))
            }
        }
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&**self, f)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}
