//! Games in braces, whose options may lead back.

use super::{Frame, Machine, PASS};
use crate::syntax::{Id, Node};
use crate::{Result, Value};
use hanner::loopy::{Choice, Sketch};
use hanner::{Loopy, Pair, Player, budget};

impl Machine<'_> {
    pub(super) fn is_pass(&self, id: Id) -> bool {
        let Node::Global(index) = self.nodes[id] else { return false };
        self.globals.get(index).is_none()
            && self.globals.entries.get_index(index).is_some_and(|(name, _)| name == PASS)
    }

    pub(super) fn braces(&self, id: Id, sides: &Pair<Vec<Id>>, frame: &mut Frame) -> Result<Value> {
        if sides.iter().flatten().any(|&option| self.is_pass(option)) {
            return self.with_cycles(id, frame);
        }
        let [left, right] =
            Pair::try_from_fn(|p| self.options(&sides[p], frame, Value::to_loopy))?.0;
        Ok(Loopy::new(left, right).into())
    }

    pub(super) fn with_cycles(&self, id: Id, frame: &mut Frame) -> Result<Value> {
        let mut sketch = Sketch::default();
        let root = self.add_node(id, &mut sketch, &mut Vec::new(), frame)?;
        Ok(sketch.values()[root].into())
    }

    /// Adds braces, and those within them. `labels` has the node of each label that is open.
    fn add_node(
        &self,
        id: Id,
        sketch: &mut Sketch,
        labels: &mut Vec<usize>,
        frame: &mut Frame,
    ) -> Result<usize> {
        let (node, mut braces) = (sketch.add_node(), id);
        if let Node::Labelled(place, own) = self.nodes[id] {
            labels.resize(place, node);
            labels.push(node);
            braces = own;
        }
        let Node::Braces(sides) = &self.nodes[braces] else { unreachable!("a label has braces") };
        for (p, &option) in
            Player::BOTH.into_iter().flat_map(|p| sides[p].iter().map(move |id| (p, id)))
        {
            let choices = if self.is_pass(option) {
                vec![Choice::Node(node)]
            } else if let Node::Back(place) = self.nodes[option] {
                vec![Choice::Node(labels[place])]
            } else if let Node::Braces(_) | Node::Labelled(..) = self.nodes[option] {
                vec![Choice::Node(budget::deeper(|| self.add_node(option, sketch, labels, frame))?)]
            } else {
                self.options(&[option], frame, |value| value.to_loopy().map(Choice::Value))?
            };
            choices.into_iter().for_each(|choice| sketch.add_move(node, p, choice));
        }
        Ok(node)
    }
}
