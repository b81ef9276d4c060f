//! Streams the cases of a comprehension into a sink, on as many threads as are idle.

use super::batch::{Batch, NARROWEST, WIDTH};
use super::census::{Case, Census};
use super::items::Items;
use super::{Frame, Machine};
use crate::syntax::{Clause, Comprehension, Id, Node};
use crate::{Error, Result};
use hanner::budget::{self, threads};
use std::ops::Range;

/// An inner loop is offered to other threads after so many steps. Most are over far sooner.
const PATIENCE: u64 = 4096;

/// What takes the elements of a comprehension.
pub(super) trait Sink: Sized {
    /// Whether threads can each fill one.
    const IS_SHARED: bool;

    fn take(&mut self, machine: &Machine, cases: &Comprehension, frame: &mut Frame) -> Result<()>;

    /// Takes the element in all cases of a batch, or else in none.
    fn take_all(&mut self, batch: &Batch, element: Id) -> Option<()>;

    /// Whether later cases can no longer matter.
    fn is_full(&self) -> bool {
        false
    }

    /// Does `work` on the cases `0..count`.
    fn share(
        &mut self,
        count: u64,
        frame: &mut Frame,
        work: impl Fn(&mut Frame, &mut Self, Range<u64>) -> Result<()> + Sync,
    ) -> Result<()> {
        work(frame, self, 0..count)
    }
}

impl<C: Census> Sink for C {
    const IS_SHARED: bool = true;

    #[inline]
    fn take(&mut self, machine: &Machine, cases: &Comprehension, frame: &mut Frame) -> Result<()> {
        let value = machine.eval(cases.element, frame)?;
        self.add(value, Case::Variables(&cases.variables, frame))
    }

    fn take_all(&mut self, batch: &Batch, element: Id) -> Option<()> {
        let mut column = [0; WIDTH];
        if batch.numbers(element, &mut column).is_some() {
            return self.add_integers(&column[..batch.cases]);
        }
        batch.truths(element, &mut column)?;
        self.add_truths(&column[..batch.cases])
    }

    #[inline]
    fn is_full(&self) -> bool {
        self.is_decided()
    }

    fn share(
        &mut self,
        count: u64,
        frame: &mut Frame,
        work: impl Fn(&mut Frame, &mut Self, Range<u64>) -> Result<()> + Sync,
    ) -> Result<()> {
        let so_far = std::mem::replace(self, self.fresh());
        let work = |frame: &mut Vec<_>, census: &mut C, cases| work(frame, census, cases);
        *self = threads::fold(count, &mut frame.to_vec(), so_far, work)?;
        Ok(())
    }
}

/// One `for` of a comprehension, with its items.
struct Loop<'a> {
    comprehension: &'a Comprehension,
    clause: usize,
    items: Items<'a>,
}

#[allow(clippy::wildcard_enum_match_arm, reason = "these match nodes, not values")]
impl Machine<'_> {
    /// `range` chooses among the items of the first pool.
    pub(super) fn stream<S: Sink>(
        &self,
        comprehension: &Comprehension,
        frame: &mut Frame,
        range: Range<u64>,
        mut sink: S,
    ) -> Result<S> {
        Machine { sharding: None, ..*self }.for_clause(
            comprehension,
            0,
            range,
            frame,
            &mut sink,
        )?;
        Ok(sink)
    }

    /// Runs the clauses from number `first` on, and then the element.
    #[inline(always)]
    fn clauses<S: Sink>(
        &self,
        comprehension: &Comprehension,
        first: usize,
        frame: &mut Frame,
        sink: &mut S,
    ) -> Result<()> {
        for i in first..comprehension.clauses.len() {
            let goes_on = match comprehension.clauses[i] {
                Clause::If(condition) => self.truth(condition, frame),
                Clause::Let { pattern, value } => self.assign(pattern, value, frame).map(|()| true),
                Clause::For { .. } => {
                    return budget::deeper(|| {
                        self.for_clause(comprehension, i, 0..u64::MAX, frame, sink)
                    });
                }
            };
            if !goes_on.map_err(|error| self.in_case(error, comprehension, i, frame))? {
                return Ok(());
            }
        }
        sink.take(self, comprehension, frame).map_err(|error| {
            let error = self.code.locate(comprehension.element, error);
            self.in_case(error, comprehension, usize::MAX, frame)
        })
    }

    pub(super) fn for_clause<S: Sink>(
        &self,
        comprehension: &Comprehension,
        clause: usize,
        range: Range<u64>,
        frame: &mut Frame,
        sink: &mut S,
    ) -> Result<()> {
        let Clause::For { pattern, pool } = comprehension.clauses[clause] else {
            unreachable!("a comprehension starts with one, and the others were matched")
        };
        let items = self.items(pattern, pool, frame);
        let items = items.map_err(|error| self.in_case(error, comprehension, clause, frame))?;
        let (mut next, end) = (range.start, range.end.min(items.count));
        let inner = Machine { is_in_loop: self.is_in_loop || end - next > 1, ..*self };
        let own = Loop { comprehension, clause, items };
        if self.is_in_loop || !S::IS_SHARED {
            next = inner.run(&own, next..end, budget::ticks() + PATIENCE, frame, sink)?;
        }
        if next == end || sink.is_full() {
            return Ok(());
        }
        sink.share(end - next, frame, |frame, sink, cases| {
            inner.run(&own, next + cases.start..next + cases.end, u64::MAX, frame, sink).map(drop)
        })
    }

    /// Runs these cases of a loop until the count of steps passes `deadline`. Gives the first that is left.
    #[inline(never)]
    fn run<S: Sink>(
        &self,
        own: &Loop,
        cases: Range<u64>,
        deadline: u64,
        frame: &mut Frame,
        sink: &mut S,
    ) -> Result<u64> {
        let mut made = own.items.made_over(cases.clone())?;
        let (mut index, mut is_batched) = (cases.start, true);
        while index < cases.end {
            let width = (cases.end - index).min(WIDTH as u64) as usize;
            is_batched = is_batched
                && width >= NARROWEST
                && self.run_batch(own, index, width, frame, sink).is_some();
            if is_batched {
                budget::spend(width);
                index += width as u64;
            } else {
                budget::tick();
                own.items.bind(self, index, &mut made, frame)?;
                self.clauses(own.comprehension, own.clause + 1, frame, sink)?;
                index += 1;
            }
            if sink.is_full() || S::IS_SHARED && budget::ticks() > deadline {
                return Ok(index);
            }
        }
        Ok(cases.end)
    }

    #[inline(never)]
    fn run_batch<S: Sink>(
        &self,
        own: &Loop,
        first: u64,
        cases: usize,
        frame: &mut Frame,
        sink: &mut S,
    ) -> Option<()> {
        let mut batch = own.items.batch(self, first, cases, frame)?;
        batch.clauses(own.comprehension, own.clause + 1)?;
        if batch.cases == 0 { Some(()) } else { sink.take_all(&batch, own.comprehension.element) }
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
                match &self.nodes[pattern] {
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
}
