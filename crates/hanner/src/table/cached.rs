//! Operations through the tables of the solver in force.

use super::Memo;
use crate::budget;
use crate::solver::cache::{Op, Packed};
use crate::solver::{self, with_desk};
use std::hash::Hash;

/// One step of a recursion on one or two ids.
#[inline]
pub(crate) fn cached<T: Packed>(op: Op, a: u32, b: u32, compute: impl FnOnce() -> T) -> T {
    with_desk(|desk| desk.steps.get(op, a, b)).unwrap_or_else(|| {
        let result = budget::deeper(compute);
        with_desk(|desk| desk.steps.insert((op, a, b), result, budget::can_spare));
        result
    })
}

/// As [`cached`], for a question from outside.
#[inline]
pub(crate) fn cached_in_passing<T: Packed>(
    op: Op,
    a: u32,
    b: u32,
    compute: impl FnOnce() -> T,
) -> T {
    with_desk(|desk| desk.questions.get_counted(op, a, b)).unwrap_or_else(|| {
        let result = budget::deeper(compute);
        with_desk(|desk| {
            desk.questions.grow_only_if_useful();
            desk.questions.insert((op, a, b), result, budget::can_spare);
        });
        result
    })
}

/// The result for `key` of the function that `Name` stands for, computed now if it is new.
#[inline]
pub(crate) fn remembered<Name, K, V>(_: Name, key: K, compute: impl FnOnce() -> V) -> V
where
    Name: Default + Send + Sync + 'static,
    K: Hash + Eq + Send + 'static,
    V: Clone + Send + 'static,
{
    solver::look_into(|(_, memo): &(Name, Memo<K, V>)| memo.get(&key)).unwrap_or_else(|| {
        let value = budget::deeper(compute);
        let (_, memo) = &*solver::shared::<(Name, Memo<K, V>)>();
        memo.insert(key, value.clone());
        value
    })
}
