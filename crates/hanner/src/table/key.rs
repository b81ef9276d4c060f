//! Exact keys of three words, packed from fields of any width.

/// A whole position, not a hash of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub(super) [u64; 3]);

impl From<u128> for Key {
    #[inline]
    fn from(bits: u128) -> Key {
        Key([bits as u64, (bits >> 64) as u64, 0])
    }
}

/// Lays fields end to end. Two keys are equal only if their fields are, provided that the earlier
/// fields tell the width of each later one.
#[derive(Default)]
pub(crate) struct Packer {
    /// The fourth word takes the overflow of a shift, which is 0 while the fields fit.
    words: [u64; 4],
    used: u32,
}

impl Packer {
    /// `None` if the field is wider than `width`, or the key is full.
    #[inline]
    pub(crate) fn push(&mut self, field: u64, width: u32) -> Option<()> {
        let (word, bit) = (self.used as usize / 64, self.used % 64);
        self.used += width;
        if self.used >= 3 * u64::BITS || field.unbounded_shr(width) != 0 {
            return None;
        }
        self.words[word] |= field << bit;
        self.words[word + 1] |= field.unbounded_shr(64 - bit);
        Some(())
    }

    /// A field that takes only the room it needs, after its length.
    #[inline]
    pub(crate) fn push_sized(&mut self, field: u128) -> Option<()> {
        let width = u128::BITS - field.leading_zeros();
        self.push(width.into(), 8)?;
        self.push(field as u64, width.min(64))?;
        self.push((field >> 64) as u64, width.saturating_sub(64))
    }

    #[inline]
    pub(crate) fn finish(self) -> Key {
        Key([self.words[0], self.words[1], self.words[2]])
    }
}
