//! Numbers for the nodes of a graph that is being built.

use super::make_room;
use crate::table::grow_within_budget;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Things in the order in which they came up.
pub(crate) struct Numbering<S> {
    numbers: FxHashMap<S, u32>,
    things: Vec<S>,
}

impl<S: Clone + Eq + Hash> Numbering<S> {
    /// These come first.
    pub(crate) fn of(things: impl IntoIterator<Item = S>) -> Self {
        let mut numbering = Numbering { numbers: FxHashMap::default(), things: Vec::new() };
        things.into_iter().for_each(|thing| _ = numbering.number(thing));
        numbering
    }

    pub(crate) fn number(&mut self, thing: S) -> u32 {
        *grow_within_budget(&mut self.numbers).entry(thing).or_insert_with_key(|thing| {
            make_room(&mut self.things, 1);
            self.things.push(thing.clone());
            self.things.len() as u32 - 1
        })
    }

    pub(crate) fn get(&self, number: u32) -> Option<S> {
        self.things.get(number as usize).cloned()
    }

    pub(crate) fn things(&self) -> &[S] {
        &self.things
    }
}
