//! A game that is written with cycles.

use super::value::Loopy;
use crate::graph::{Graph, Link};
use crate::{Pair, Player};

/// An option in a [`Sketch`].
#[derive(Clone, Copy)]
pub enum Choice {
    /// One of its nodes.
    Node(usize),
    /// Any value.
    Value(Loopy),
}

/// A graph whose moves may also lead to values.
///
/// ```
/// use hanner::loopy::{Choice, Loopy, Sketch};
/// use hanner::Player;
///
/// let mut sketch = Sketch::default();
/// let node = sketch.add_node();
/// sketch.add_move(node, Player::Left, Choice::Value(Loopy::default()));
/// sketch.add_move(node, Player::Right, Choice::Node(node));
/// assert_eq!(sketch.values(), [Loopy::over()]);
/// ```
#[derive(Default)]
pub struct Sketch(Vec<Pair<Vec<Link<Loopy>>>>);

impl Sketch {
    /// The number of a new node, counted from 0.
    pub fn add_node(&mut self) -> usize {
        self.0.push(Pair::default());
        self.0.len() - 1
    }

    /// Gives `player` a move at a node.
    ///
    /// # Panics
    /// If a node has not been added.
    pub fn add_move(&mut self, from: usize, player: Player, to: Choice) {
        let link = match to {
            Choice::Node(node) => {
                assert!(node < self.0.len(), "there is no node {node}");
                Link::Inner(node as u32)
            }
            Choice::Value(value) => Link::Outer(value),
        };
        self.0[from][player].push(link);
    }

    /// The value of each node.
    pub fn values(&self) -> Vec<Loopy> {
        let graph =
            Graph::from_fn(self.0.len() as u32, |n, p| self.0[n as usize][p].iter().copied());
        graph.by_components(|component, _| Loopy::of_component(component))
    }
}
