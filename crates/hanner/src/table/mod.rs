//! Tables that remember results. Each holds whole keys: none trusts a hash alone.

pub(crate) mod answers;
mod cached;
mod growing;
mod interner;
mod key;
pub(crate) mod ledger;
mod memo;
pub(crate) mod packed;
mod recycled;
mod shards;

pub(crate) use crate::solver::cache::Op;
pub(crate) use cached::{cached, cached_in_passing, remembered};
pub(crate) use growing::Edition;
pub(crate) use interner::Interner;
pub(crate) use key::{Key, Packer};
pub use memo::Memo;
pub(crate) use recycled::Recycled;
pub(crate) use shards::{Shards, hash_of};

/// The map, once the budget allows the growth that one more entry needs.
#[inline]
pub(crate) fn grow_within_budget<K, V>(
    map: &mut rustc_hash::FxHashMap<K, V>,
) -> &mut rustc_hash::FxHashMap<K, V> {
    if map.len() == map.capacity() {
        crate::budget::reserve::<(K, V)>(3 * map.len());
    }
    map
}
