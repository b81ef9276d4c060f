//! Seeded random choices.

use dashu_int::{UBig, ops::BitTest};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

/// A seeded source of choices. Published studies name their seeds, so the stream is fixed here:
/// xoshiro256++, cut to size by rejection, the same on every platform.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The stream of `seed`.
    pub fn new(seed: u64) -> Random {
        Random(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A uniform choice from `0..bound`, for a positive `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        usize::try_from(self.below_big(&bound.into())).expect("it is below a usize")
    }

    /// A uniform choice from `0..bound`, for a positive `bound` of any size.
    pub fn below_big(&mut self, bound: &UBig) -> UBig {
        let bits = (bound - UBig::ONE).bit_len();
        loop {
            let bytes: Vec<u8> =
                (0..bits.div_ceil(64)).flat_map(|_| self.0.next_u64().to_le_bytes()).collect();
            let choice = UBig::from_le_bytes(&bytes) >> (bytes.len() * 8 - bits);
            if choice < *bound {
                return choice;
            }
        }
    }
}
