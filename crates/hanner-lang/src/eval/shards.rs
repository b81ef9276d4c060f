//! Censuses in shards, for other machines to run. Only text travels.
//!
//! Each machine runs the whole script. At its outermost censuses it takes in the results that are
//! known, and at the first whose result is not, it does its share and stops. Shards merge as the
//! runs of threads do, so the answer is the same.

use super::census::{Census, Collect, Count, Distinct, Extreme, First, Length, Portable, Sum};
use super::{Frame, Machine};
use crate::error::fail;
use crate::syntax::{Clause, Comprehension};
use crate::value::Check;
use crate::{Result, Value};
use parking_lot::Mutex;

/// What is known of a script's censuses, and what to do at the next.
pub struct Sharding {
    /// For each census so far, the results of its shards in order. The next is last.
    known: Mutex<Vec<Vec<String>>>,
    /// The number of the shard to run, and how many there are.
    share: Option<(u64, u64)>,
    reached: Mutex<Option<Shard>>,
    /// Reads a shard's result.
    read: fn(&str) -> Result<Value>,
}

/// Where a script stopped.
pub enum Shard {
    /// At a census over a pool of so many items.
    Wanted(u64),
    /// With a shard's result, and whether that makes the later shards needless.
    Done(String, bool),
}

impl Sharding {
    pub(crate) fn reading_with(
        read: fn(&str) -> Result<Value>,
        mut known: Vec<Vec<String>>,
        share: Option<(u64, u64)>,
    ) -> Sharding {
        known.reverse();
        Sharding {
            known: known.into(),
            share: share.filter(|(i, count)| i < count),
            reached: Mutex::default(),
            read,
        }
    }

    /// Why the script failed, if it was by stopping at a census.
    pub fn reached(&self) -> Option<Shard> {
        self.reached.lock().take()
    }

    pub(super) fn census<C: Census>(
        &self,
        machine: &Machine,
        comprehension: &Comprehension,
        frame: &mut Frame,
        mut census: C,
    ) -> Result<C> {
        if let Some(shards) = self.known.lock().pop() {
            for shard in shards {
                let later = census.unpacked(&(self.read)(&shard)?.to_list()?)?;
                census.merge(later);
            }
            return Ok(census);
        }
        let Clause::For { pool, .. } = comprehension.clauses[0] else {
            unreachable!("it starts with `for`")
        };
        let cases = Machine { sharding: None, ..*machine }
            .eval_as(pool, frame, |pool| pool.to_pool()?.cases())?;
        *self.reached.lock() = Some(match self.share {
            None => Shard::Wanted(cases),
            Some((i, count)) => {
                let start = |i: u64| (u128::from(cases) * u128::from(i) / u128::from(count)) as u64;
                let census =
                    machine.stream(comprehension, frame, start(i)..start(i + 1), census)?;
                let is_decided = census.is_decided();
                let result = machine.globals.closed(Value::from_iter(census.packed()))?;
                Shard::Done(result.to_full_text()?, is_decided)
            }
        });
        fail!("the shard is done")
    }
}

fn count(values: &[Value], index: usize) -> Result<u64> {
    let Some(count) = values.get(index) else { fail!("a shard's result is cut short") };
    Ok(count.to_count()? as u64)
}

/// For a census whose result is some of its cases, and which gives that result again when run on them.
macro_rules! portable_as_cases {
    ($($Census:ty: $own:ident => $cases:expr;)*) => {$(
        impl Portable for $Census {
            fn packed(self) -> Vec<Value> {
                let $own = self;
                $cases
            }

            fn unpacked(&self, values: &[Value]) -> Result<Self> {
                use hanner::budget::threads::Fold;
                super::census::over_items(values, self.fresh())
            }
        }
    )*};
}

portable_as_cases! {
    Collect: own => own.0;
    Distinct: own => own.found.0;
    Extreme: own => own.unbeaten.into_iter().map(|(value, ())| value).collect();
    First: own => own.found.into_iter().collect();
    Sum: own => own.terms().collect();
}

impl Portable for Length {
    fn packed(self) -> Vec<Value> {
        vec![self.0.into()]
    }

    fn unpacked(&self, values: &[Value]) -> Result<Length> {
        count(values, 0).map(Length)
    }
}

impl Portable for Check {
    fn packed(self) -> Vec<Value> {
        let counterexample = self
            .counterexample
            .into_iter()
            .flat_map(|(names, values)| [Value::from_iter(names), values.into()]);
        [self.holding.into(), self.cases.into()].into_iter().chain(counterexample).collect()
    }

    fn unpacked(&self, values: &[Value]) -> Result<Check> {
        let counterexample = match values {
            [_, _, names, values] => {
                Some((names.to_vec(|name| name.as_text().map(String::from))?, values.to_list()?))
            }
            _ => None,
        };
        Ok(Check { holding: count(values, 0)?, cases: count(values, 1)?, counterexample })
    }
}

impl Portable for Count {
    fn packed(self) -> Vec<Value> {
        self.0.into_iter().flat_map(|(key, count)| [key, count.into()]).collect()
    }

    fn unpacked(&self, values: &[Value]) -> Result<Count> {
        values
            .chunks(2)
            .map(|row| Ok((row[0].clone().into_key()?, count(row, 1)?)))
            .collect::<Result<_>>()
            .map(Count)
    }
}
