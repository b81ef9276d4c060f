//! The owner of all that computations remember.

pub(crate) mod cache;

use cache::Cache;
use parking_lot::Mutex;
use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::sync::Arc;

/// Owns the tables of searches, and frees them when its last clone is dropped.
///
/// Work uses the solver that it has [entered](Self::enter), and so do the threads that help it.
/// A thread that has entered none has one of its own, which ends with the thread.
///
/// ```
/// use hanner::{Game, Solver};
///
/// let solver = Solver::new();
/// let sum = solver.enter(|| Game::up() + Game::star());
/// drop(solver);
/// assert_eq!(sum.to_string(), "^*");
/// ```
#[derive(Clone, Default)]
pub struct Solver(Arc<Tables>);

type Table = Arc<dyn Any + Send + Sync>;
/// A table, which is known by its type.
type Shared = (TypeId, Table);

#[derive(Default)]
struct Tables {
    shared: Mutex<Vec<Shared>>,
    /// Those at which no thread works now. Helpers are short-lived, and this way the next starts warm.
    desks: Mutex<Vec<Desk>>,
}

/// What one thread has to itself.
#[derive(Default)]
pub(crate) struct Desk {
    /// Steps of recursions, which must be kept or the work would be exponential.
    pub(crate) steps: Cache,
    /// Questions from outside. A census asks millions that never come again, so this one grows
    /// only as it proves useful.
    pub(crate) questions: Cache,
    /// The shared tables that it has met, which it then finds without a lock.
    shared: Vec<Shared>,
    own: Vec<Box<dyn Any + Send>>,
}

#[derive(Default)]
struct Seat {
    solver: Solver,
    desk: Desk,
}

thread_local! {
    static SEAT: RefCell<Seat> = RefCell::default();
}

/// Holds the seat that a thread goes back to, however its work ends.
struct Visit(Option<Seat>);

impl Drop for Visit {
    fn drop(&mut self) {
        let Seat { solver, desk } = SEAT.replace(self.0.take().expect("it is dropped once"));
        solver.0.desks.lock().push(desk);
    }
}

impl Solver {
    /// A solver that knows nothing yet.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// The solver that this thread is working with.
    pub fn current() -> Solver {
        SEAT.with_borrow(|seat| seat.solver.clone())
    }

    /// Does `work` with this solver's tables.
    pub fn enter<T>(&self, work: impl FnOnce() -> T) -> T {
        let desk = self.0.desks.lock().pop().unwrap_or_default();
        let _visit = Visit(Some(SEAT.replace(Seat { solver: self.clone(), desk })));
        work()
    }

    /// The table of this type that the current solver has. A program keeps its own results in one.
    pub fn table<T: Any + Default + Send + Sync>() -> Arc<T> {
        shared()
    }

    /// Frees the tables, as running out of memory does. Other threads keep those that they are using.
    pub fn clear(&self) {
        // They are dropped with no lock held, as they may hold anything of a user's.
        let shared = std::mem::take(&mut *self.0.shared.lock());
        let desks = std::mem::take(&mut *self.0.desks.lock());
        if Arc::ptr_eq(&self.0, &Solver::current().0) {
            drop(with_desk(std::mem::take));
        }
        drop((shared, desks));
    }
}

/// `work` must be brief, and must not come back here.
#[inline]
pub(crate) fn with_desk<T>(work: impl FnOnce(&mut Desk) -> T) -> T {
    SEAT.with_borrow_mut(|seat| work(&mut seat.desk))
}

fn find(tables: &[Shared], kind: TypeId) -> Option<&Table> {
    tables.iter().find(|table| table.0 == kind).map(|table| &table.1)
}

/// The solver's table of this type.
pub(crate) fn shared<T: Any + Default + Send + Sync>() -> Arc<T> {
    let table = shared_of_kind(TypeId::of::<T>(), || Arc::new(T::default()));
    table.downcast().expect("it is kept under its type")
}

/// It is not generic, so that it is compiled once for all tables.
fn shared_of_kind(kind: TypeId, new: fn() -> Table) -> Table {
    SEAT.with_borrow_mut(|Seat { solver, desk }| {
        if let Some(table) = find(&desk.shared, kind) {
            return table.clone();
        }
        let mut all = solver.0.shared.lock();
        if find(&all, kind).is_none() {
            all.push((kind, new()));
        }
        desk.shared.clone_from(&all);
        find(&all, kind).expect("it was just made").clone()
    })
}

/// A brief look into that table, which spares threads its reference count.
#[inline]
pub(crate) fn look_into<T: Any + Default + Send + Sync, R>(look: impl Fn(&T) -> R) -> R {
    let seen = SEAT
        .with_borrow(|seat| find(&seat.desk.shared, TypeId::of::<T>())?.downcast_ref().map(&look));
    seen.unwrap_or_else(|| look(&shared()))
}

/// Does `work` with this thread's own state of a type, which `new` makes if there is none.
#[inline]
pub(crate) fn with_own<T: Any + Send, R>(
    new: impl FnOnce() -> T,
    work: impl FnOnce(&mut T) -> R,
) -> R {
    let mut state = take_own(TypeId::of::<T>()).unwrap_or_else(|| Box::new(new()));
    let result = work(state.downcast_mut().expect("it is kept under its type"));
    keep_own(state);
    result
}

fn take_own(kind: TypeId) -> Option<Box<dyn Any + Send>> {
    with_desk(|desk| {
        let place = desk.own.iter().position(|state| (**state).type_id() == kind)?;
        Some(desk.own.swap_remove(place))
    })
}

fn keep_own(state: Box<dyn Any + Send>) {
    with_desk(|desk| desk.own.push(state));
}
