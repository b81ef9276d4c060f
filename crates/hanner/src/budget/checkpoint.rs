//! The costliest results of long searches, from which a later run can go on.

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A result that took fewer positions is found again sooner than it is kept.
const LEAST_COST: u64 = 100;
/// When there are more results, the cheaper half goes.
const MOST_FACTS: usize = 100_000;

/// Something that a search has proved. It holds whatever the question was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fact {
    /// The kind of search.
    pub search: String,
    /// The whole position.
    pub position: String,
    /// What is known of it, in that search's code.
    pub answer: u64,
    /// A number that is quick to find from the position, and that few others have.
    pub mark: u64,
    /// How many positions it took.
    pub cost: u64,
}

/// Collects the [`Fact`]s of the searches for a winner, a Grundy value or a margin of boxes that run under
/// [`Budget::with_checkpoint`](super::Budget::with_checkpoint). Clones share them.
///
/// ```
/// use hanner::budget::Checkpoint;
/// use hanner::games::domineering::domineering;
/// use hanner::{Budget, rules::board::Cells};
///
/// let board = domineering(&Cells::filled(7, 7, '.')?);
/// let first = Checkpoint::new(Vec::new());
/// let outcome = Budget::new().with_checkpoint(first.clone()).run(|| board.outcome());
/// let again = Budget::new().with_checkpoint(Checkpoint::new(first.facts()));
/// assert_eq!(again.run(|| board.outcome()), outcome);
/// # Ok::<(), hanner::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Checkpoint(Arc<Facts>);

#[derive(Debug)]
struct Facts {
    /// Those of earlier runs, for each kind of search. This run's are in its tables.
    earlier: FxHashMap<String, Arc<Earlier>>,
    all: Mutex<FxHashMap<(String, String), Fact>>,
    least_cost: AtomicU64,
    additions: AtomicU64,
}

#[derive(Debug, Default)]
pub(super) struct Earlier {
    pub(super) by_position: FxHashMap<String, Fact>,
    /// These spare writing out a position that is not here.
    pub(super) marks: FxHashSet<u64>,
}

impl Checkpoint {
    /// One that starts with the facts of an earlier run. They are trusted.
    pub fn new(facts: Vec<Fact>) -> Checkpoint {
        let mut earlier = FxHashMap::<String, Earlier>::default();
        for fact in &facts {
            let of_search = earlier.entry(fact.search.clone()).or_default();
            of_search.marks.insert(fact.mark);
            of_search.by_position.insert(fact.position.clone(), fact.clone());
        }
        let named = |fact: Fact| ((fact.search.clone(), fact.position.clone()), fact);
        Checkpoint(Arc::new(Facts {
            earlier: earlier.into_iter().map(|(search, own)| (search, Arc::new(own))).collect(),
            all: Mutex::new(facts.into_iter().map(named).collect()),
            least_cost: LEAST_COST.into(),
            additions: 0.into(),
        }))
    }

    /// All that it holds now, in no fixed order.
    pub fn facts(&self) -> Vec<Fact> {
        self.0.all.lock().values().cloned().collect()
    }

    /// How many facts it has been given since it was made. While this stands still, there is nothing new to save.
    pub fn additions(&self) -> u64 {
        self.0.additions.load(Relaxed)
    }

    pub(super) fn earlier(&self, search: &str) -> Option<Arc<Earlier>> {
        self.0.earlier.get(search).cloned()
    }

    #[inline]
    pub(super) fn least_cost(&self) -> u64 {
        self.0.least_cost.load(Relaxed)
    }

    pub(super) fn add(&self, fact: Fact) {
        let mut all = self.0.all.lock();
        all.insert((fact.search.clone(), fact.position.clone()), fact);
        self.0.additions.fetch_add(1, Relaxed);
        if all.len() > MOST_FACTS {
            let mut costs: Vec<u64> = all.values().map(|fact| fact.cost).collect();
            let median = *costs.select_nth_unstable(all.len() / 2).1;
            all.retain(|_, fact| fact.cost > median);
            self.0.least_cost.store(median, Relaxed);
        }
    }
}
