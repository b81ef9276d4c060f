//! The names that a session has seen at the top level.

use super::{Callee, Library};
use crate::Value;
use indexmap::IndexMap;

pub(crate) struct Globals {
    pub(crate) library: &'static Library,
    pub(crate) entries: IndexMap<String, Global>,
}

pub(crate) struct Global {
    /// What the user has assigned. It hides a built-in of the same name.
    pub(crate) value: Option<Value>,
    pub(crate) builtin: Option<Value>,
}

impl Globals {
    pub(crate) fn new(library: &'static Library) -> Globals {
        Globals { library, entries: IndexMap::new() }
    }

    pub(crate) fn index_of(&mut self, name: &str) -> usize {
        self.entries.get_index_of(name).unwrap_or_else(|| {
            let builtin = self.library.find(name).map(|builtin| Callee::Builtin(builtin).into());
            self.entries.insert_full(name.into(), Global { value: None, builtin }).0
        })
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&Value> {
        let Global { value, builtin } = &self.entries[index];
        value.as_ref().or(builtin.as_ref())
    }

    /// The names that the user has defined.
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(|(_, global)| global.value.is_some()).map(|(name, _)| &**name)
    }
}
