//! The states that a function gives, packed as they are computed, so that no list of them is built.

use super::batch::{Batch, Column, WIDTH};
use super::comprehension::Sink;
use super::state::Packer;
use super::{Callee, Closure, Frame, Machine, State, States};
use crate::error::fail;
use crate::syntax::{Comprehension, Id, Node, Operator};
use crate::value::span;
use crate::{Result, Value};
use hanner::budget;
use smallvec::SmallVec;

/// The most moves from one state, and the most parts of one.
pub(crate) const MAX_MOVES: usize = 1 << 24;
/// A higher function is evaluated as any other is, with care for the stack.
const MAX_HEIGHT: u8 = 64;

/// Takes the items of a list: as states, or into the state that is being packed.
struct Encoder<'a> {
    packer: Packer<'a>,
    states: &'a mut Vec<State>,
    /// How many `states` there may be.
    room: usize,
    is_inside_state: bool,
}

impl<'a> Encoder<'a> {
    #[inline(always)]
    fn new(states: &'a States, found: &'a mut Vec<State>, room: usize) -> Self {
        Encoder { packer: states.packer(), states: found, room, is_inside_state: false }
    }

    #[inline(always)]
    fn end_item(&mut self) -> Result<()> {
        if self.is_inside_state {
            return self.packer.check_size();
        }
        if self.states.len() == self.states.capacity() {
            self.make_room(1)?;
        }
        self.states.push(self.packer.finish());
        Ok(())
    }

    #[cold]
    fn make_room(&mut self, more: usize) -> Result<()> {
        if self.states.len() + more > self.room {
            fail!("too large: a state may have {MAX_MOVES} moves or parts");
        }
        budget::reserve::<[State; 2]>(self.states.len());
        let wanted = (2 * self.states.len() + WIDTH).min(self.room);
        self.states.reserve_exact(wanted - self.states.len());
        Ok(())
    }

    /// Adds a short list of integers in each case, or else in none.
    fn lists(&mut self, batch: &Batch, items: &[Id]) -> Option<()> {
        let mut columns = SmallVec::<[Column; 3]>::new();
        for &item in items {
            columns.push([0; WIDTH]);
            batch.numbers(item, columns.last_mut()?)?;
        }
        let (columns, before) = (&columns[..], self.states.len());
        for case in 0..batch.cases.min(WIDTH) {
            let Some(state) = State::of_integers(columns.iter().map(|column| column[case])) else {
                self.states.truncate(before);
                return None;
            };
            self.states.push(state);
        }
        Some(())
    }

    fn values(&mut self, items: &[Value]) -> Result<()> {
        budget::spend(items.len());
        items.iter().try_for_each(|item| self.packer.value(item).and_then(|()| self.end_item()))
    }

    fn items_of(&mut self, list: &Value) -> Result<()> {
        if let Value::List(items) = list {
            return self.values(items);
        }
        let Value::Pool(pool) = list else { return Err(list.is_not("a list of states")) };
        pool.iter()?.try_for_each(|item| self.packer.value(&item).and_then(|()| self.end_item()))
    }
}

impl Sink for Encoder<'_> {
    const IS_SHARED: bool = false;

    #[inline]
    fn take(&mut self, machine: &Machine, cases: &Comprehension, frame: &mut Frame) -> Result<()> {
        machine.encode_item(cases.element, frame, self)
    }

    fn take_all(&mut self, batch: &Batch, element: Id) -> Option<()> {
        if !self.is_inside_state && self.states.len() + batch.cases > self.states.capacity() {
            self.make_room(batch.cases).ok()?;
        }
        if let Node::List(items) = batch.node(element) {
            return if self.is_inside_state { None } else { self.lists(batch, items) };
        }
        let mut column = [0; WIDTH];
        batch.numbers(element, &mut column)?;
        let numbers = column[..batch.cases].iter().copied();
        if self.is_inside_state {
            self.packer.check_size().ok()?;
            numbers.for_each(|n| self.packer.integer(n));
        } else {
            self.states.extend(numbers.map(State::of_integer));
        }
        Some(())
    }
}

#[allow(clippy::wildcard_enum_match_arm, reason = "these match nodes, not values")]
impl Machine<'_> {
    /// Whether the node can only be a list, or an error.
    fn is_list(&self, id: Id) -> bool {
        match self.nodes[id] {
            Node::List(_) | Node::Comprehension(_) => true,
            Node::Known(_) => self.lasting(id).is_some_and(Value::is_sequence),
            Node::Binary(Operator::Add, a, b) => self.is_list(b) || self.is_list(a),
            _ => false,
        }
    }

    /// Encodes each item of the list that the node gives.
    fn encode_items(&self, id: Id, frame: &mut Frame, encoder: &mut Encoder) -> Result<()> {
        match &self.nodes[id] {
            Node::List(items) => {
                items.iter().try_for_each(|&item| self.encode_item(item, frame, encoder))
            }
            Node::Comprehension(own) => self.for_clause(own, 0, 0..u64::MAX, frame, encoder),
            &Node::Binary(Operator::Add, a, b) => {
                self.encode_items(a, frame, encoder)?;
                self.encode_items(b, frame, encoder)
            }
            &Node::Conditional { condition, then, otherwise } => {
                let branch = if self.truth(condition, frame)? { then } else { otherwise };
                self.encode_items(branch, frame, encoder)
            }
            &Node::Where { pattern, value, body } => {
                self.assign(pattern, value, frame)?;
                self.encode_items(body, frame, encoder)
            }
            Node::Slice(list, bounds)
                if let Some(Value::List(items)) = self.at_hand(*list, frame)
                    && let Some(bounds) = self.plain_bounds(bounds, frame) =>
            {
                encoder.values(&items[span(bounds, items.len())])
            }
            _ => encoder.items_of(&self.slowly(id, frame)?),
        }
    }

    #[inline(always)]
    fn encode_item(&self, id: Id, frame: &mut Frame, encoder: &mut Encoder) -> Result<()> {
        if matches!(self.nodes[id], Node::List(_)) {
            self.encode_list(id, frame, encoder)?;
        } else if let Some(n) = self.quickly(id, frame) {
            encoder.packer.integer(n);
        } else if self.is_list(id) {
            self.encode_list(id, frame, encoder)?;
        } else {
            encoder.packer.value(&self.slowly(id, frame)?)?;
        }
        encoder.end_item()
    }

    fn encode_list(&self, id: Id, frame: &mut Frame, encoder: &mut Encoder) -> Result<()> {
        let was_inside = std::mem::replace(&mut encoder.is_inside_state, true);
        encoder.packer.open_list()?;
        self.encode_items(id, frame, encoder)?;
        encoder.packer.close_list();
        encoder.is_inside_state = was_inside;
        encoder.packer.check_size()
    }
}

impl Closure {
    /// Adds to `found` the states in the list that the function gives.
    pub(crate) fn states(
        &self,
        arguments: &[Value],
        states: &States,
        found: &mut Vec<State>,
    ) -> Result<()> {
        let before = found.len();
        let room = before + MAX_MOVES;
        if let Callee::User(user) = self.callee()
            && user.code.heights[user.node] <= MAX_HEIGHT
        {
            let machine = Machine { is_in_loop: true, ..Machine::outside(&self.globals, None) };
            let mut encoder = Encoder::new(states, found, room);
            let encode = |machine: &Machine, body, frame: &mut Frame| {
                machine.encode_items(body, frame, &mut encoder)
            };
            if machine.within(user, arguments, encode).is_ok() {
                return Ok(());
            }
            // The plain way finds the error that the user would expect, and its place.
            found.truncate(before);
        }
        Encoder::new(states, found, room).items_of(&self.call(arguments)?)
    }
}
