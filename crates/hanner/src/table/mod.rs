//! Tables that remember results. Each holds whole keys: none trusts a hash alone.

pub(crate) mod cache;
mod interner;
mod memo;
mod recycled;
mod shards;

pub(crate) use interner::Interner;
pub use memo::Memo;
pub(crate) use memo::{GlobalMemo, forget};
pub(crate) use recycled::Recycled;
pub(crate) use shards::{Shards, hash_of};
