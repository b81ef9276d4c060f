//! Loops spread over threads, with the answer that one thread would give.
//!
//! The caller always works itself and recruits helpers while the budget has idle threads, so
//! loops may nest freely. Threads take runs of cases in order, and their results are merged in
//! that order. Once the merged part decides the answer, work on later cases is abandoned.

use super::turns::HAS_TURN;
use super::{Run, SCOPE, Scope, Stop, Task, stop};
use crate::host::host;
use crate::solver::Solver;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread::{self, ScopedJoinHandle};
use std::time::Duration;

/// The result of a run of cases, which can take in the result of the run that follows it.
pub trait Fold: Send + Sized {
    /// The result of no cases.
    fn fresh(&self) -> Self;

    /// Takes in the result of the next cases.
    fn merge(&mut self, later: Self);

    /// Whether later cases can no longer change the result.
    fn is_decided(&self) -> bool {
        false
    }
}

impl<T: Send> Fold for Vec<T> {
    fn fresh(&self) -> Self {
        Vec::new()
    }

    fn merge(&mut self, mut later: Self) {
        self.append(&mut later);
    }
}

/// A run of cases should take about this long: it hides the cost of merging and of a new thread.
const SLICE: Duration = Duration::from_millis(1);

/// Each open parallel loop lengthens the chain that a poll walks.
const MAX_NESTING: usize = 8;

/// Folds the cases `0..cases` into `result`. `work` adds a run of cases to a result, and should
/// return early once that is decided. Each helper gets its own clone of `state`. The error is
/// that of the first case that has one. Outside [`Budget::run`](super::Budget::run), one thread
/// does it all.
pub fn fold<S, A, E>(
    cases: u64,
    state: &mut S,
    mut result: A,
    work: impl Fn(&mut S, &mut A, Range<u64>) -> Result<(), E> + Sync,
) -> Result<A, E>
where
    S: Clone + Send,
    A: Fold,
    E: Send,
{
    let task = SCOPE.with_borrow(|scope| match scope {
        Some(scope) if cases > 1 => Some(Task::start(scope, cases)),
        _ => None,
    });
    let Some(task) = task else {
        return work(state, &mut result, 0..cases).map(|()| result);
    };
    // Most inner loops are over in microseconds, so they start alone.
    let started = host().now();
    let (mut next, mut pace) = (0, Pace { cases: 1, since: started });
    while next < cases && !result.is_decided() {
        if cases - next > 1
            && (task.is_outermost() || pace.since - started > SLICE)
            && let Some(scope) = scope_with_idle_threads()
        {
            let crew = Crew {
                scope,
                task,
                next: AtomicU64::new(next),
                end: AtomicU64::new(cases),
                queue: Mutex::new(Queue { due: next, finished: FxHashMap::default() }),
                seed: Mutex::new(result.fresh()),
                result: Mutex::new(Ok(Ok(result))),
                work,
            };
            return crew.finish(state);
        }
        let end = next + pace.cases.min(cases - next);
        work(state, &mut result, next..end)?;
        task.advance(end - next);
        pace.adjust();
        next = end;
    }
    Ok(result)
}

/// What `work` gives for each item, in order.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let Ok(results) = fold(items.len() as u64, &mut (), Vec::new(), |(), results, indices| {
        results.extend(indices.map(|i| work(&items[i as usize])));
        Ok::<(), std::convert::Infallible>(())
    });
    results
}

/// How many threads the budget in force allows.
pub(crate) fn count() -> usize {
    SCOPE.with_borrow(|scope| scope.as_ref().map_or(1, |scope| scope.run.budget.threads()))
}

/// One try at a search.
#[derive(Clone, Copy)]
pub(crate) struct Try {
    /// How many more positions it may expand.
    patience: u64,
    /// Which thread of a race this is, if it is in one.
    pub(crate) racer: Option<usize>,
}

impl Try {
    /// Counts a position. `None` tells the search to give up.
    #[inline]
    pub(crate) fn expand(&mut self) -> Option<()> {
        super::count_node();
        self.patience = self.patience.checked_sub(1)?;
        Some(())
    }
}

/// Most searches are over at once, so one thread tries first. After `patience` positions it starts
/// again with every idle thread. The searches must agree, and help each other through a shared table.
#[inline]
pub(crate) fn search<T: Send>(patience: u64, search: impl Fn(Try) -> Option<T> + Sync) -> T {
    let are_idle = SCOPE.with_borrow(|scope| {
        scope.as_ref().is_some_and(|scope| scope.run.idle_threads.load(Relaxed) > 0)
    });
    let alone = Try { patience: if are_idle { patience } else { u64::MAX }, racer: None };
    search(alone).unwrap_or_else(|| {
        let found = Mutex::new(None);
        race(&|racer| {
            let result = search(Try { patience: u64::MAX, racer: Some(racer) });
            *found.lock() = result;
        });
        found.into_inner().expect("it has no limit")
    })
}

/// Runs `search` on this thread and on every idle one, each with a number of its own, until one is done.
/// It is not generic, so that each ruleset does not compile its own threads.
#[cold]
fn race(search: &(dyn Fn(usize) + Sync)) {
    let Some(scope) = scope_with_idle_threads() else { return search(0) };
    let first = Mutex::new(None);
    let take_part = |number| {
        let _finish = Abandon(&scope);
        let result = scope.enter(|| search(number));
        first.lock().get_or_insert(result);
    };
    thread::scope(|helpers| {
        let (run, mut hired) = (&scope.run, Vec::new());
        // A helper that is done is idle again, so the numbers and the race itself bound the hiring.
        for number in 1..run.budget.threads() {
            if scope.check().is_err() || !run.hire() {
                break;
            }
            let Some(helper) = run.start(helpers, Box::new(move || take_part(number))) else {
                break;
            };
            hired.push(helper);
        }
        take_part(0);
        join(hired);
    });
    first.into_inner().expect("this thread took part").unwrap_or_else(|reason| stop(reason))
}

/// Calls off the other threads of a race, however this one ends.
struct Abandon<'a>(&'a Scope);

impl Drop for Abandon<'_> {
    fn drop(&mut self) {
        self.0.abandoned.store(true, Relaxed);
    }
}

fn scope_with_idle_threads() -> Option<Arc<Scope>> {
    SCOPE.with_borrow(|scope| {
        let parent = scope.as_ref()?;
        let worth_it =
            parent.run.idle_threads.load(Relaxed) > 0 && parent.ancestry().count() <= MAX_NESTING;
        worth_it.then(|| parent.child(None))
    })
}

/// How many cases a thread takes at a time.
struct Pace {
    cases: u64,
    since: Duration,
}

impl Pace {
    fn adjust(&mut self) {
        let now = host().now();
        let took = now - std::mem::replace(&mut self.since, now);
        if took < SLICE {
            self.cases = self.cases.saturating_mul(2);
        } else if took > 4 * SLICE {
            self.cases = self.cases.div_ceil(2);
        }
    }
}

type Attempt<A, E> = Result<Result<A, E>, Stop>;

fn is_final<A: Fold, E>(attempt: &Attempt<A, E>) -> bool {
    !matches!(attempt, Ok(Ok(result)) if !result.is_decided())
}

/// Finished runs that wait for the runs before them, by first case.
struct Queue<A, E> {
    due: u64,
    finished: FxHashMap<u64, (u64, Attempt<A, E>)>,
}

struct Crew<A, E, W> {
    scope: Arc<Scope>,
    task: Task,
    next: AtomicU64,
    /// No case from here on matters.
    end: AtomicU64,
    queue: Mutex<Queue<A, E>>,
    seed: Mutex<A>,
    result: Mutex<Attempt<A, E>>,
    work: W,
}

impl<A: Fold, E: Send, W: Sync> Crew<A, E, W> {
    fn finish<S: Clone + Send>(self, state: &mut S) -> Result<A, E>
    where
        W: Fn(&mut S, &mut A, Range<u64>) -> Result<(), E>,
    {
        let (crew, run) = (&self, &self.scope.run);
        // Nothing is sent: the channel closes when the last helper is done.
        let (at_work, all_done) = mpsc::channel::<()>();
        thread::scope(|helpers| {
            let mut hired = Vec::new();
            crew.take_part(state, |state| {
                while crew.cases_left() > 1 && run.hire() {
                    let (mut state, at_work) = (state.clone(), at_work.clone());
                    let help = move || {
                        let _at_work = at_work;
                        crew.take_part(&mut state, |_| {});
                    };
                    let Some(helper) = run.start(helpers, Box::new(help)) else { break };
                    hired.push(helper);
                }
            });
            // While this thread waits, a loop inside a helper's case may use its core.
            let _loan = run.lend();
            drop(at_work);
            // A watcher may only be able to see an interrupt from this thread. The helpers act on it.
            while all_done.recv_timeout(20 * SLICE) == Err(mpsc::RecvTimeoutError::Timeout) {
                let _ = crew.scope.check();
            }
            join(hired);
        });
        self.merge_finished();
        self.result.into_inner().unwrap_or_else(|reason| stop(reason))
    }

    fn cases_left(&self) -> u64 {
        self.end.load(Relaxed).saturating_sub(self.next.load(Relaxed))
    }

    fn take_part<S>(&self, state: &mut S, mut recruit: impl FnMut(&S))
    where
        W: Fn(&mut S, &mut A, Range<u64>) -> Result<(), E>,
    {
        let mut pace = Pace { cases: 1, since: host().now() };
        let shares = 2 * self.scope.run.budget.threads() as u64;
        loop {
            recruit(state);
            pace.cases = pace.cases.min(self.cases_left() / shares + 1);
            let end = self.end.load(Relaxed);
            let after = |start: u64| start.saturating_add(pace.cases).min(end);
            let Ok(start) =
                self.next.fetch_update(Relaxed, Relaxed, |n| (n < end).then(|| after(n)))
            else {
                return;
            };
            let end = after(start);
            let mut part = self.seed.lock().fresh();
            let attempt =
                self.scope.enter(|| (self.work)(state, &mut part, start..end).map(|()| part));
            if is_final(&attempt) {
                self.end.fetch_min(end, Relaxed);
            }
            self.task.advance(end - start);
            pace.adjust();
            self.queue.lock().finished.insert(start, (end, attempt));
            self.merge_finished();
        }
    }

    /// Merges the runs that are due, unless another thread is at it.
    fn merge_finished(&self) {
        while let Some(mut result) = self.result.try_lock() {
            while !is_final(&result)
                && let Some(later) = self.take_due()
            {
                *result = match (std::mem::replace(&mut *result, Err(Stop::Cancelled)), later) {
                    (Ok(Ok(mut merged)), Ok(Ok(later))) => self.scope.enter(|| {
                        merged.merge(later);
                        Ok(merged)
                    }),
                    (_, failure) => failure,
                };
            }
            if is_final(&result) {
                self.end.store(0, Relaxed);
                self.scope.abandoned.store(true, Relaxed);
                return;
            }
            drop(result);
            // A run may have arrived while the lock was held, and its thread gone.
            let queue = self.queue.lock();
            if !queue.finished.contains_key(&queue.due) {
                return;
            }
        }
    }

    fn take_due(&self) -> Option<Attempt<A, E>> {
        let queue = &mut *self.queue.lock();
        let (end, attempt) = queue.finished.remove(&queue.due)?;
        queue.due = end;
        Some(attempt)
    }
}

/// A waiting thread's core, which other work may use until this is dropped.
pub(super) struct Loan<'a>(&'a Run);

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.idle_threads.fetch_sub(1, Relaxed);
    }
}

impl Run {
    pub(super) fn lend(&self) -> Loan<'_> {
        self.idle_threads.fetch_add(1, Relaxed);
        Loan(self)
    }

    fn hire(&self) -> bool {
        self.idle_threads.fetch_update(Relaxed, Relaxed, |n| (n > 0).then_some(n - 1)).is_ok()
    }

    /// Starts a helper that was hired. If the system has no thread to give, those at work do it all.
    fn start<'scope>(
        &'scope self,
        helpers: &'scope thread::Scope<'scope, '_>,
        work: Box<dyn FnOnce() + Send + 'scope>,
    ) -> Option<ScopedJoinHandle<'scope, ()>> {
        let (solver, has_turn) = (Solver::current(), HAS_TURN.get());
        let help = move || {
            HAS_TURN.set(has_turn);
            solver.enter(work);
            self.idle_threads.fetch_add(1, Relaxed);
        };
        thread::Builder::new().spawn_scoped(helpers, help).ok()
    }
}

/// A scope alone does not wait for its threads to shelve their caches, which they do under a lock.
fn join(helpers: Vec<ScopedJoinHandle<()>>) {
    for helper in helpers {
        helper.join().unwrap_or_else(|bug| std::panic::resume_unwind(bug));
    }
}
