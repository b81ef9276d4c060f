//! Sets of games.

use super::Game;
use rustc_hash::FxHashMap;

/// A set of games, as a sparse bit set over their ids. Games made at about the same time have
/// nearby ids, so a census of millions rarely leaves the processor's cache.
#[derive(Clone, Debug, Default)]
pub struct GameSet(FxHashMap<u32, u128>);

impl GameSet {
    /// Adds `game`, and tells whether it is new.
    #[inline]
    pub fn insert(&mut self, game: Game) -> bool {
        // Records are longer than four words, so the lowest two bits tell no two games apart.
        let place = game.id() >> 2;
        let (bits, bit) = (self.0.entry(place / 128).or_default(), 1 << (place % 128));
        let is_new = *bits & bit == 0;
        *bits |= bit;
        is_new
    }
}
