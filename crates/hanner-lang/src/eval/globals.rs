//! The names that a session has seen at the top level, and what its functions remember.

use super::{Callee, Library, Shortcut};
use crate::Value;
use hanner::table::Memo;
use hanner::{Loopy, budget};
use indexmap::IndexMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A value's name, and what makes it.
type Constant = (&'static str, fn() -> Loopy);

/// The values that a name has until a script gives it another.
pub const CONSTANTS: &[Constant] = &[
    ("on", Loopy::on),
    ("off", || -Loopy::on()),
    ("over", Loopy::over),
    ("under", || -Loopy::over()),
    ("upon", Loopy::upon),
    ("dud", Loopy::dud),
];

/// A function's number and its arguments.
pub(super) type Question = (u64, Box<[Value]>);

pub(crate) struct Globals {
    pub(crate) library: &'static Library,
    pub(crate) entries: IndexMap<String, Global>,
    /// Functions look names up when they run, so their results hold for these globals alone.
    pub(crate) results: Memo<Question, Value>,
    /// Globals with the same number give each name the same index.
    pub(super) session: u64,
    /// How many copies lie between these and the session's own.
    pub(super) generation: usize,
}

/// A remembered ruleset has globals of its own, so they may form a long chain.
impl Drop for Globals {
    fn drop(&mut self) {
        budget::on_enough_stack(|| {
            self.entries.clear();
            self.results.clear();
        });
    }
}

#[derive(Clone, Default)]
pub(crate) struct Global {
    /// What the user has assigned. It hides a built-in of the same name.
    pub(crate) value: Option<Value>,
    pub(crate) builtin: Option<Value>,
    shortcut: Option<Shortcut>,
}

/// A number that no other call gives.
pub(super) fn serial_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

impl Globals {
    pub(crate) fn new(library: &'static Library) -> Globals {
        Globals {
            library,
            entries: IndexMap::new(),
            results: Memo::new(),
            session: serial_number(),
            generation: 0,
        }
    }

    pub(crate) fn index_of(&mut self, name: &str) -> usize {
        self.entries.get_index_of(name).unwrap_or_else(|| {
            let builtin = self.library.find(name);
            let constant = || Some(CONSTANTS.iter().find(|own| own.0 == name)?.1().into());
            let global = Global {
                value: None,
                builtin: builtin.map(|builtin| Callee::Builtin(builtin).into()).or_else(constant),
                shortcut: builtin.and_then(|builtin| builtin.shortcut),
            };
            self.entries.insert_full(name.into(), global).0
        })
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&Value> {
        let Global { value, builtin, .. } = self.entries.get_index(index)?.1;
        value.as_ref().or(builtin.as_ref())
    }

    /// What the name stands for, if it is one of the built-ins that the evaluator knows.
    #[inline]
    pub(super) fn shortcut(&self, index: usize) -> Option<Shortcut> {
        let global = self.entries.get_index(index)?.1;
        if global.value.is_some() { None } else { global.shortcut }
    }

    /// The names that the user has defined.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|(_, global)| global.value.is_some()).map(|(name, _)| &**name)
    }
}
