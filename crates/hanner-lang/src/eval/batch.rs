//! An innermost loop over integers, run on many cases at once: each node is visited once for them all.
//!
//! Like a quick try it has no effect and no errors. Where it gives `None`, the cases run one by one.

use super::quick::{is_among, operate, relates};
use super::{Frame, Machine, Shortcut};
use crate::syntax::{Clause, Comprehension, Id, Node, Operator, Relation};
use crate::value::place;
use crate::{Value, Worth};
use hanner::Game;
use smallvec::SmallVec;

/// The most cases at once, and the fewest that are worth it.
pub(super) const WIDTH: usize = 64;
pub(super) const NARROWEST: usize = 12;

/// A number for each case. A truth value is 0 or 1.
pub(super) type Column = [i64; WIDTH];

/// Some cases of a loop.
pub(super) struct Batch<'a> {
    machine: &'a Machine<'a>,
    frame: &'a mut Frame,
    /// The slots that vary from case to case.
    variables: SmallVec<[(usize, Column); 2]>,
    pub(super) cases: usize,
}

/// Does `operation` on each pair, leaving the result in the first.
#[inline(always)]
fn zipped(
    own: &mut [i64],
    other: &[i64],
    operation: impl Fn(i64, i64) -> Option<i64>,
) -> Option<()> {
    for (a, &b) in own.iter_mut().zip(other) {
        *a = operation(*a, b)?;
    }
    Some(())
}

#[allow(clippy::wildcard_enum_match_arm, reason = "these match nodes, not values")]
impl<'a> Batch<'a> {
    pub(super) fn new(machine: &'a Machine<'a>, frame: &'a mut Frame, cases: usize) -> Self {
        Batch { machine, frame, variables: SmallVec::new(), cases }
    }

    pub(super) fn define(&mut self, slot: usize, values: Column) {
        // With a game in the slot, a quick try succeeds at just those nodes that do not vary.
        if !matches!(self.frame[slot], Value::Worth(_)) {
            self.frame[slot] = Value::Worth(Worth::Normal(Game::zero()));
        }
        self.variables.push((slot, values));
    }

    /// Runs the clauses from number `first` on. The cases that are left have passed them.
    pub(super) fn clauses(&mut self, comprehension: &Comprehension, first: usize) -> Option<()> {
        for clause in &comprehension.clauses[first..] {
            let mut column = [0; WIDTH];
            match *clause {
                Clause::If(condition) => {
                    self.truths(condition, &mut column)?;
                    self.keep(&column);
                }
                Clause::Let { pattern, value }
                    if let Node::Local(slot) = self.machine.nodes[pattern] =>
                {
                    self.numbers(value, &mut column)?;
                    self.define(slot, column);
                }
                Clause::Let { .. } | Clause::For { .. } => return None,
            }
        }
        Some(())
    }

    fn keep(&mut self, wanted: &Column) {
        let wanted = &wanted[..self.cases];
        for (_, values) in &mut self.variables {
            let mut kept = 0;
            for (case, &is_wanted) in wanted.iter().enumerate() {
                values[kept] = values[case];
                kept += is_wanted as usize;
            }
        }
        self.cases = wanted.iter().sum::<i64>() as usize;
    }

    pub(super) fn node(&self, id: Id) -> &'a Node {
        &self.machine.nodes[id]
    }

    /// Puts the node's value in each case into `column`.
    pub(super) fn numbers(&self, id: Id, column: &mut Column) -> Option<()> {
        if !self.machine.is_shallow(id) {
            return None;
        }
        if let Some(same) = self.machine.quickly(id, self.frame) {
            column[..self.cases].fill(same);
            return Some(());
        }
        let cases = self.cases;
        match *self.node(id) {
            Node::Local(slot) => *column = self.variables.iter().find(|own| own.0 == slot)?.1,
            // An arm for each, so that the loop has no choice to make.
            Node::Binary(Operator::Add, a, b) => {
                self.both([a, b], column, |a, b| operate(Operator::Add, a, b))?
            }
            Node::Binary(Operator::Subtract, a, b) => {
                self.both([a, b], column, |a, b| operate(Operator::Subtract, a, b))?
            }
            Node::Binary(operator, a, b) => {
                self.both([a, b], column, |a, b| operate(operator, a, b))?
            }
            Node::Negate(operand) => self.one(operand, column, i64::checked_neg)?,
            Node::Index(list, index) => {
                let Value::List(items) = self.machine.found(list, self.frame)? else { return None };
                self.one(index, column, |index| items[place(index, items.len())?].as_small())?
            }
            Node::Conditional { condition, then, otherwise } => {
                let (mut choices, mut others) = ([0; WIDTH], [0; WIDTH]);
                self.truths(condition, &mut choices)?;
                self.numbers(then, column)?;
                self.numbers(otherwise, &mut others)?;
                for case in 0..cases {
                    column[case] = if choices[case] == 1 { column[case] } else { others[case] };
                }
            }
            _ => match self.machine.shortcut(id)? {
                (Shortcut::Distance, &[x]) => self.one(x, column, i64::checked_abs)?,
                (Shortcut::Least, &[a, b]) => self.both([a, b], column, |a, b| Some(a.min(b)))?,
                (Shortcut::Greatest, &[a, b]) => {
                    self.both([a, b], column, |a, b| Some(a.max(b)))?
                }
                _ => return None,
            },
        }
        Some(())
    }

    #[inline(always)]
    fn one(
        &self,
        id: Id,
        column: &mut Column,
        operation: impl Fn(i64) -> Option<i64>,
    ) -> Option<()> {
        self.numbers(id, column)?;
        column[..self.cases].iter_mut().try_for_each(|x| operation(*x).map(|result| *x = result))
    }

    #[inline(always)]
    fn both(
        &self,
        [a, b]: [Id; 2],
        column: &mut Column,
        operation: impl Fn(i64, i64) -> Option<i64>,
    ) -> Option<()> {
        self.numbers(a, column)?;
        let mut other = [0; WIDTH];
        self.numbers(b, &mut other)?;
        zipped(&mut column[..self.cases], &other, operation)
    }

    /// The same for a truth value.
    pub(super) fn truths(&self, id: Id, column: &mut Column) -> Option<()> {
        if !self.machine.is_shallow(id) {
            return None;
        }
        if let Some(same) = self.machine.holds_quickly(id, self.frame) {
            column[..self.cases].fill(same.into());
            return Some(());
        }
        match self.node(id) {
            Node::Compare(first, links)
                if let &[(relation @ (Relation::In | Relation::NotIn), list)] = &links[..] =>
            {
                let items = self.machine.short_list(list, self.frame)?;
                self.one(*first, column, |n| {
                    Some((is_among(n, items)? == (relation == Relation::In)).into())
                })
            }
            Node::Compare(first, links) => {
                let mut left = [0; WIDTH];
                self.numbers(*first, &mut left)?;
                column.fill(1);
                for &(relation, right) in links {
                    let mut holds = left;
                    self.numbers(right, &mut left)?;
                    zipped(&mut holds[..self.cases], &left, |a, b| {
                        relates(relation, a, b).map(i64::from)
                    })?;
                    zipped(&mut column[..self.cases], &holds, |a, b| Some(a & b))?;
                }
                Some(())
            }
            &Node::Logic { decisive, first, second } => {
                let mut other = [0; WIDTH];
                self.truths(first, column)?;
                self.truths(second, &mut other)?;
                zipped(&mut column[..self.cases], &other, |a, b| {
                    Some(if decisive { a | b } else { a & b })
                })
            }
            Node::Not(operand) => {
                self.truths(*operand, column)?;
                column.iter_mut().for_each(|truth| *truth ^= 1);
                Some(())
            }
            _ => None,
        }
    }
}
