//! A name directly before braces labels them, and inside it is an option that leads back: `a{0|{a|*}}`.

use super::parser::{Parser, Within};
use super::{Id, Node};
use crate::Result;
use hanner::budget;

impl<'a> Parser<'a> {
    pub(super) fn label_or_variable(&mut self, name: &'a str) -> Result<Id> {
        let first = self.next;
        if self.token(1).joined && self.is(1, "{") {
            return self.labelled(name);
        }
        budget::spend(self.labels.len());
        let Some(place) = self.labels.iter().rposition(|label| label.0 == name) else {
            return self.variable();
        };
        self.next += 1;
        let back = self.add(first, Node::Back(place));
        self.labels[place].1.push(back);
        Ok(back)
    }

    fn labelled(&mut self, name: &'a str) -> Result<Id> {
        let (first, place) = (self.next, self.labels.len());
        self.next += 1;
        self.labels.push((name, Vec::new()));
        let braces = self.inside(Within::Other, |own| own.braces(false))?;
        let (_, uses) = self.labels.pop().expect("it was pushed");
        let mut options = Vec::new();
        self.options_within(braces, &mut options);
        options.sort_unstable();
        if let Some(&stray) = uses.iter().find(|id| options.binary_search(id).is_err()) {
            let message =
                format!("the label `{name}` may only be a whole option within its braces");
            return Err(self.error(self.code.spans[stray].clone(), message));
        }
        Ok(self.add(first, Node::Labelled(place, braces)))
    }

    /// The labels that nothing but braces leads down to.
    fn options_within(&self, id: Id, found: &mut Vec<Id>) {
        let node = &self.code.nodes[id];
        if let Node::Back(_) = node {
            found.push(id);
        } else if let Node::Braces(_) | Node::Labelled(..) = node {
            node.children(|child| budget::deeper(|| self.options_within(child, found)));
        }
    }
}
