//! Streams the cases of a comprehension through a census, on as many threads as are idle.

use super::census::{Case, Census};
use super::{Frame, Machine};
use crate::error::fail;
use crate::syntax::{Clause, Comprehension, Id, Node};
use crate::value::Pool;
use crate::{Error, Result, Value};
use hanner::budget::{self, threads};
use std::ops::Range;

/// Runs a census over the items of a pool.
pub(super) fn over_pool<C: Census>(pool: &Pool, census: C) -> Result<C> {
    threads::fold(pool.cases()?, &mut (), census, |(), census, indices| {
        for (index, item) in indices.clone().zip(pool.iter_over(indices)?) {
            census.add(item, Case::Index(index))?;
            if census.is_decided() {
                break;
            }
        }
        Ok(())
    })
}

#[allow(clippy::wildcard_enum_match_arm, reason = "these match nodes, not values")]
impl Machine<'_> {
    /// `range` chooses among the items of the first pool.
    pub(super) fn stream<C: Census>(
        &self,
        comprehension: &Comprehension,
        frame: &mut Frame,
        range: Range<u64>,
        mut census: C,
    ) -> Result<C> {
        Machine { sharding: None, ..*self }.clauses(comprehension, 0, range, frame, &mut census)?;
        Ok(census)
    }

    /// Runs the clauses from number `first` on, and then the element.
    fn clauses<C: Census>(
        &self,
        comprehension: &Comprehension,
        first: usize,
        range: Range<u64>,
        frame: &mut Frame,
        census: &mut C,
    ) -> Result<()> {
        for (i, clause) in comprehension.clauses.iter().enumerate().skip(first) {
            let in_case = |error, frame: &Frame| self.in_case(error, comprehension, i, frame);
            match *clause {
                Clause::If(condition) => {
                    if !self
                        .eval_as(condition, frame, Value::to_bool)
                        .map_err(|e| in_case(e, frame))?
                    {
                        return Ok(());
                    }
                }
                Clause::Let { pattern, value } => {
                    let bound =
                        self.eval(value, frame).and_then(|value| self.bind(pattern, value, frame));
                    bound.map_err(|e| in_case(e, frame))?;
                }
                Clause::For { pattern, pool } => {
                    let pool = self.eval_as(pool, frame, |value| {
                        let pool = value.to_pool()?;
                        Ok((pool.cases()?, pool))
                    });
                    let (cases, pool) = pool.map_err(|e| in_case(e, frame))?;
                    let work = |frame: &mut Frame, census: &mut C, indices: Range<u64>| {
                        for item in
                            pool.iter_over(range.start + indices.start..range.start + indices.end)?
                        {
                            self.bind(pattern, item, frame)?;
                            self.clauses(comprehension, i + 1, 0..u64::MAX, frame, census)?;
                            if census.is_decided() {
                                break;
                            }
                        }
                        Ok::<(), Error>(())
                    };
                    let so_far = std::mem::replace(census, census.fresh());
                    *census = budget::deeper(|| {
                        threads::fold(cases.min(range.end) - range.start, frame, so_far, work)
                    })?;
                    return Ok(());
                }
            }
        }
        let element = comprehension.element;
        let added = self
            .eval(element, frame)
            .and_then(|value| census.add(value, Case::Variables(&comprehension.variables, frame)));
        added.map_err(|error| {
            self.in_case(self.code.locate(element, error), comprehension, usize::MAX, frame)
        })
    }

    /// Notes the variables that were bound before clause number `failed`.
    #[cold]
    fn in_case(
        &self,
        error: Error,
        comprehension: &Comprehension,
        failed: usize,
        frame: &Frame,
    ) -> Error {
        error.in_case(|| {
            let patterns =
                comprehension.clauses.iter().take(failed).filter_map(|clause| match clause {
                    Clause::For { pattern, .. } | Clause::Let { pattern, .. } => Some(*pattern),
                    Clause::If(_) => None,
                });
            let (mut waiting, mut bound): (Vec<Id>, usize) = (patterns.collect(), 0);
            while let Some(pattern) = waiting.pop() {
                match &self.code.nodes[pattern] {
                    Node::List(parts) => waiting.extend(parts),
                    _ => bound += 1,
                }
            }
            let variables = comprehension.variables[..bound].iter();
            variables
                .map(|(name, slot)| format!("{name} = {}", frame[*slot].brief()))
                .collect::<Vec<_>>()
                .join(", ")
        })
    }

    #[inline]
    fn bind(&self, pattern: Id, value: Value, frame: &mut Frame) -> Result<()> {
        match &self.code.nodes[pattern] {
            Node::Local(slot) => frame[*slot] = value,
            Node::List(parts) => self
                .unpack(parts, &value, frame)
                .map_err(|error| self.code.locate(pattern, error))?,
            _ => unreachable!("patterns are resolved"),
        }
        Ok(())
    }

    fn unpack(&self, parts: &[Id], value: &Value, frame: &mut Frame) -> Result<()> {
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
        budget::deeper(|| {
            parts
                .iter()
                .zip(items.iter())
                .try_for_each(|(&part, item)| self.bind(part, item.clone(), frame))
        })
    }
}
