//! A first try at a node, in machine words and without copying a value.
//!
//! It has no effect and no errors. Where it gives `None`, the node is evaluated in full.

use super::{Frame, Machine, Shortcut};
use crate::Value;
use crate::syntax::{Id, Node, Operator, Relation};
use crate::value::place;

/// A try is made only at nodes of this height at most, so failed ones cost little.
const SHALLOW: u8 = 24;
const SHORT: usize = 32;

#[inline(always)]
pub(super) fn operate(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::FloorDivide if b > 0 => Some(a.div_euclid(b)),
        Operator::Remainder if b > 0 => Some(a.rem_euclid(b)),
        Operator::Power => a.checked_pow(b.try_into().ok()?),
        Operator::Divide | Operator::FloorDivide | Operator::Remainder | Operator::Sides => None,
    }
}

#[inline(always)]
pub(super) fn relates(relation: Relation, left: i64, right: i64) -> Option<bool> {
    Some(match relation {
        Relation::Equal => left == right,
        Relation::NotEqual => left != right,
        Relation::Less => left < right,
        Relation::AtMost => left <= right,
        Relation::Greater => left > right,
        Relation::AtLeast => left >= right,
        Relation::In | Relation::NotIn => return None,
    })
}

/// Whether `n` is one of the items, if those before it are integers.
#[inline]
pub(super) fn is_among(n: i64, items: &[Value]) -> Option<bool> {
    for item in items {
        if item.as_small()? == n {
            return Some(true);
        }
    }
    Some(false)
}

#[allow(clippy::wildcard_enum_match_arm, reason = "these match nodes, not values")]
impl<'a> Machine<'a> {
    #[inline]
    pub(super) fn is_shallow(&self, id: Id) -> bool {
        self.code.heights[id] <= SHALLOW
    }

    /// The node's value, if it is an integer that machine words give.
    #[inline(always)]
    pub(super) fn quickly(&self, id: Id, frame: &Frame) -> Option<i64> {
        if self.is_shallow(id) { self.small(id, frame) } else { None }
    }

    /// The same for a truth value.
    #[inline]
    pub(super) fn holds_quickly(&self, id: Id, frame: &Frame) -> Option<bool> {
        if self.is_shallow(id) { self.holds(id, frame) } else { None }
    }

    /// The value of a constant or a global.
    #[inline]
    pub(super) fn lasting(&self, id: Id) -> Option<&'a Value> {
        match self.nodes[id] {
            Node::Known(index) => Some(&self.code.constants[index]),
            Node::Global(index) => self.globals.get(index),
            _ => None,
        }
    }

    /// The value of a constant or a variable.
    #[inline]
    pub(super) fn at_hand<'f>(&'f self, id: Id, frame: &'f Frame) -> Option<&'f Value> {
        if let Node::Local(slot) = self.nodes[id] { Some(&frame[slot]) } else { self.lasting(id) }
    }

    /// The built-in and the arguments, if the node calls one that the evaluator knows.
    #[inline]
    pub(super) fn shortcut(&self, id: Id) -> Option<(Shortcut, &'a [Id])> {
        let Node::Call { function, arguments, keywords } = &self.nodes[id] else { return None };
        let (&Node::Global(index), []) = (&self.nodes[*function], &**keywords) else { return None };
        Some((self.globals.shortcut(index)?, arguments))
    }

    /// A value at hand, or an item of one.
    #[inline]
    pub(super) fn found<'f>(&'f self, id: Id, frame: &'f Frame) -> Option<&'f Value> {
        match self.nodes[id] {
            Node::Index(list, index) => self.item(list, index, frame),
            _ => self.at_hand(id, frame),
        }
    }

    /// A list at hand that can be gone through without counting steps.
    pub(super) fn short_list<'f>(&'f self, id: Id, frame: &'f Frame) -> Option<&'f [Value]> {
        let Value::List(items) = self.found(id, frame)? else { return None };
        (items.len() <= SHORT).then_some(items)
    }

    fn item<'f>(&'f self, list: Id, index: Id, frame: &'f Frame) -> Option<&'f Value> {
        let Value::List(items) = self.found(list, frame)? else { return None };
        items.get(place(self.small(index, frame)?, items.len())?)
    }

    #[inline(always)]
    fn small(&self, id: Id, frame: &Frame) -> Option<i64> {
        match self.nodes[id] {
            Node::Local(slot) => frame[slot].as_small(),
            Node::Integer(n) => Some(n),
            Node::Binary(operator, a, b) => self.small_result(operator, a, b, frame),
            Node::Index(list, index) => self.item(list, index, frame)?.as_small(),
            _ => self.rarer_small(id, frame),
        }
    }

    #[inline(never)]
    fn small_result(&self, operator: Operator, a: Id, b: Id, frame: &Frame) -> Option<i64> {
        operate(operator, self.small(a, frame)?, self.small(b, frame)?)
    }

    fn rarer_small(&self, id: Id, frame: &Frame) -> Option<i64> {
        match self.nodes[id] {
            Node::Global(index) => self.globals.get(index)?.as_small(),
            Node::Negate(operand) => self.small(operand, frame)?.checked_neg(),
            Node::Conditional { condition, then, otherwise } => {
                self.small(if self.holds(condition, frame)? { then } else { otherwise }, frame)
            }
            _ => match self.shortcut(id)? {
                (Shortcut::Length, &[list]) => {
                    Some(self.found(list, frame)?.length_at_hand()? as i64)
                }
                (Shortcut::Distance, &[x]) => self.small(x, frame)?.checked_abs(),
                (Shortcut::Least, &[a, b]) => {
                    Some(self.small(a, frame)?.min(self.small(b, frame)?))
                }
                (Shortcut::Greatest, &[a, b]) => {
                    Some(self.small(a, frame)?.max(self.small(b, frame)?))
                }
                _ => None,
            },
        }
    }

    fn holds(&self, id: Id, frame: &Frame) -> Option<bool> {
        match &self.nodes[id] {
            Node::Compare(first, links)
                if let &[(relation @ (Relation::In | Relation::NotIn), list)] = &links[..] =>
            {
                let is_there = is_among(self.small(*first, frame)?, self.short_list(list, frame)?)?;
                Some(is_there == (relation == Relation::In))
            }
            Node::Compare(first, links) => {
                let mut left = self.small(*first, frame)?;
                for &(relation, right) in links {
                    let right = self.small(right, frame)?;
                    if !relates(relation, left, right)? {
                        return Some(false);
                    }
                    left = right;
                }
                Some(true)
            }
            &Node::Logic { decisive, first, second } => {
                if self.holds(first, frame)? == decisive {
                    Some(decisive)
                } else {
                    self.holds(second, frame)
                }
            }
            Node::Not(operand) => Some(!self.holds(*operand, frame)?),
            _ => match self.found(id, frame)? {
                Value::Bool(truth) => Some(*truth),
                _ => None,
            },
        }
    }
}
