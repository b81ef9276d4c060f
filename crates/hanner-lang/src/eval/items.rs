//! What a `for` goes through, and how a pattern takes a value apart.

use super::batch::{Batch, WIDTH};
use super::{Frame, Machine, Shortcut, set_small};
use crate::error::fail;
use crate::syntax::{Id, Node};
use crate::value::{List, Pool, Text};
use crate::{Result, Value};
use hanner::budget;
use std::ops::Range;

/// The items of a `for`, and where they go.
pub(super) struct Items<'a> {
    source: Source<'a>,
    pub(super) count: u64,
    pattern: Id,
    /// The slot that takes each item's index, where the loop is over `enumerate`.
    counter: Option<usize>,
}

enum Source<'a> {
    Integers {
        start: i64,
        step: i64,
    },
    /// A constant or a global, for whose reference count threads would contend.
    Lasting(&'a [Value]),
    List(List),
    Text(Text),
    Pool(Pool),
}

fn integers<'a>(
    mut places: impl Iterator<Item = (&'a mut i64, i64)>,
    items: &[Value],
) -> Option<()> {
    places.try_for_each(|(place, index)| items[index as usize].as_small().map(|item| *place = item))
}

impl Items<'_> {
    /// The items at `indices`, where they must be made in turn.
    #[inline]
    pub(super) fn made_over(
        &self,
        indices: Range<u64>,
    ) -> Result<Option<impl Iterator<Item = Value>>> {
        if let Source::Pool(pool) = &self.source {
            pool.iter_over(indices).map(Some)
        } else {
            Ok(None)
        }
    }

    /// The cases from `first` on, if all their items are integers.
    pub(super) fn batch<'a>(
        &self,
        machine: &'a Machine,
        first: u64,
        cases: usize,
        frame: &'a mut Frame,
    ) -> Option<Batch<'a>> {
        let Node::Local(slot) = machine.nodes[self.pattern] else { return None };
        let (mut batch, mut column) = (Batch::new(machine, frame, cases), [0; WIDTH]);
        let places = column[..cases].iter_mut().zip(first as i64..);
        match &self.source {
            Source::Integers { start, step } => {
                places.for_each(|(item, index)| *item = start + index * step)
            }
            Source::Lasting(items) => integers(places, items)?,
            Source::List(items) => integers(places, items)?,
            Source::Text(_) | Source::Pool(_) => return None,
        }
        batch.define(slot, column);
        if let Some(slot) = self.counter {
            batch.define(slot, std::array::from_fn(|case| first as i64 + case as i64));
        }
        Some(batch)
    }

    /// Gives the variables the item at `index`. `made` is at that item.
    #[inline(always)]
    pub(super) fn bind(
        &self,
        machine: &Machine,
        index: u64,
        made: &mut Option<impl Iterator<Item = Value>>,
        frame: &mut Frame,
    ) -> Result<()> {
        if let Some(slot) = self.counter {
            set_small(&mut frame[slot], index as i64);
        }
        let item = match &self.source {
            Source::Integers { start, step } => {
                return machine.bind_small(self.pattern, start + index as i64 * step, frame);
            }
            Source::Lasting(items) => {
                return machine.bind(self.pattern, &items[index as usize], frame);
            }
            Source::List(items) => {
                return machine.bind(self.pattern, &items[index as usize], frame);
            }
            Source::Text(text) => Value::Text(text.letter(index as usize)),
            Source::Pool(_) => {
                made.as_mut().and_then(Iterator::next).expect("it is below the count")
            }
        };
        machine.bind_own(self.pattern, item, frame)
    }
}

#[allow(clippy::wildcard_enum_match_arm, reason = "these match nodes, not values")]
impl<'a> Machine<'a> {
    pub(super) fn items(
        &self,
        mut pattern: Id,
        mut pool: Id,
        frame: &mut Frame,
    ) -> Result<Items<'a>> {
        let mut counter = None;
        if let Some((Shortcut::Enumerate, &[inner])) = self.shortcut(pool)
            && let Node::List(parts) = &self.nodes[pattern]
            && let &[first, second] = &parts[..]
            && let Node::Local(slot) = self.nodes[first]
        {
            (counter, pattern, pool) = (Some(slot), second, inner);
        }
        while let Node::Conditional { condition, then, otherwise } = self.nodes[pool] {
            pool = if self.truth(condition, frame)? { then } else { otherwise };
        }
        let (source, count) = match self.small_range(pool, frame) {
            Some(range) => range,
            None => self.source(pool, frame).map_err(|error| self.code.locate(pool, error))?,
        };
        Ok(Items { source, count, pattern, counter })
    }

    /// A call of `range`, if its bounds are machine words.
    #[inline]
    fn small_range(&self, id: Id, frame: &Frame) -> Option<(Source<'a>, u64)> {
        let (start, stop) = match self.shortcut(id)? {
            (Shortcut::Range, &[stop]) => (0, self.quickly(stop, frame)?),
            (Shortcut::Range, &[start, stop]) => {
                (self.quickly(start, frame)?, self.quickly(stop, frame)?)
            }
            _ => return None,
        };
        Some((Source::Integers { start, step: 1 }, stop.checked_sub(start)?.max(0) as u64))
    }

    fn source(&self, id: Id, frame: &mut Frame) -> Result<(Source<'a>, u64)> {
        if let Some(Value::List(items)) = self.lasting(id) {
            return Ok((Source::Lasting(items), items.len() as u64));
        }
        let (count, source) = match self.eval(id, frame)? {
            Value::List(items) => (items.len() as u64, Source::List(items)),
            Value::Text(text) => (text.letters() as u64, Source::Text(text)),
            other => {
                let pool = other.to_pool()?;
                let range =
                    pool.as_small_range().map(|(start, step)| Source::Integers { start, step });
                (pool.cases()?, range.unwrap_or(Source::Pool(pool)))
            }
        };
        Ok((source, count))
    }

    /// Gives the pattern the value of a node.
    #[inline]
    pub(super) fn assign(&self, pattern: Id, value: Id, frame: &mut Frame) -> Result<()> {
        match self.quickly(value, frame) {
            Some(n) => self.bind_small(pattern, n, frame),
            None => self.bind_own(pattern, self.slowly(value, frame)?, frame),
        }
    }

    #[inline(always)]
    fn bind_small(&self, pattern: Id, n: i64, frame: &mut Frame) -> Result<()> {
        let Node::Local(slot) = self.nodes[pattern] else {
            return self.unpack(pattern, &n.into(), frame);
        };
        set_small(&mut frame[slot], n);
        Ok(())
    }

    #[inline]
    fn bind_own(&self, pattern: Id, value: Value, frame: &mut Frame) -> Result<()> {
        let Node::Local(slot) = self.nodes[pattern] else {
            return self.unpack(pattern, &value, frame);
        };
        frame[slot] = value;
        Ok(())
    }

    #[inline(always)]
    fn bind(&self, pattern: Id, value: &Value, frame: &mut Frame) -> Result<()> {
        let Node::Local(slot) = self.nodes[pattern] else {
            return self.unpack(pattern, value, frame);
        };
        match value.as_small() {
            Some(n) => set_small(&mut frame[slot], n),
            None => frame[slot] = value.clone(),
        }
        Ok(())
    }

    #[inline(never)]
    fn unpack(&self, pattern: Id, value: &Value, frame: &mut Frame) -> Result<()> {
        let Node::List(parts) = &self.nodes[pattern] else { unreachable!("patterns are resolved") };
        let mut unpack = || {
            let built;
            let items = if let Value::List(items) = value {
                items
            } else {
                built = value.to_list()?;
                &built
            };
            if items.len() != parts.len() {
                fail!("cannot unpack {} into {} names", value.brief(), parts.len());
            }
            parts
                .iter()
                .zip(items.iter())
                .try_for_each(|(&part, item)| self.bind(part, item, frame))
        };
        let unpacked = if self.is_shallow(pattern) { unpack() } else { budget::deeper(unpack) };
        unpacked.map_err(|error| self.code.locate(pattern, error))
    }
}
