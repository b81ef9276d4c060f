//! The results of `tally` and `check`.

use super::{List, Ranking, Value};
use crate::Result;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

pub(crate) type Counts = IndexMap<Value, u64, FxBuildHasher>;

/// How often each value came up. Numbers are listed upwards, anything else most frequent first.
#[derive(Debug, PartialEq, Eq)]
pub struct Tally(Counts);

impl Tally {
    pub(crate) fn new(mut counts: Counts) -> Tally {
        let ranking = Ranking::rough(counts.keys());
        let by_key = counts.keys().all(|key| matches!(key, Value::Number(_)));
        counts.sort_unstable_by(
            |a, m, b, n| if by_key || m == n { ranking.cmp(a, b) } else { n.cmp(m) },
        );
        Tally(counts)
    }

    /// Each value with its count.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = (&Value, u64)> {
        self.0.iter().map(|(key, count)| (key, *count))
    }

    /// The sum of the counts.
    pub fn total(&self) -> u128 {
        self.0.values().map(|&count| u128::from(count)).sum()
    }

    /// How often `key` came up, which may be never.
    pub fn count_of(&self, key: &Value) -> Result<u64> {
        Ok(self.0.get(&key.clone().into_key()?).copied().unwrap_or(0))
    }
}

/// How a claim fared over all its cases.
#[derive(Debug, Default)]
pub struct Check {
    /// The cases in which it holds.
    pub holding: u64,
    /// All cases.
    pub cases: u64,
    /// The names and values of the variables in the first case in which it fails.
    pub counterexample: Option<(Vec<String>, List)>,
}

impl Check {
    /// Whether it holds in every case.
    pub fn holds(&self) -> bool {
        self.holding == self.cases
    }
}
