//! A game that is given as a list of its positions and their moves. Play may repeat.
//!
//! ```
//! use hanner::Pair;
//! use hanner::games::adjacency::Listing;
//!
//! let listing = Listing::new([Pair::new(vec![1], vec![0]), Pair::default()])?;
//! assert_eq!(listing.position(0)?.loopy_value()?.to_string(), "over");
//! # Ok::<(), hanner::Error>(())
//! ```

use crate::error::{Result, undefined};
use crate::graph::Graph;
use crate::loopy::{Chart, Charted};
use crate::rules::{Argument, Call, Ruleset};
use crate::search::Shelf;
use crate::table::hash_of;
use crate::{Pair, Player, Position};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

/// The positions, counted from 0, and all that has been found out about them.
#[derive(Clone)]
pub struct Listing(Arc<Shared>);

struct Shared {
    graph: Graph,
    hash: u64,
    charts: Shelf<Chart>,
}

impl Listing {
    /// Each item has the nodes that Left and that Right can move to.
    pub fn new(nodes: impl IntoIterator<Item = Pair<Vec<u32>>>) -> Result<Listing> {
        let mut graph = Graph::default();
        nodes.into_iter().flat_map(|moves| moves.0).for_each(|moves| graph.push(moves));
        for node in 0..graph.len() {
            if let Some(to) = graph.all_moves(node).iter().find(|&&to| to >= graph.len()) {
                let last = graph.len() - 1;
                return undefined(format!(
                    "node {node} has a move to {to}, but the last node is {last}"
                ));
            }
        }
        Ok(Listing(Arc::new(Shared { hash: hash_of(&graph), graph, charts: Shelf::default() })))
    }

    /// The position at one node.
    pub fn position(&self, node: usize) -> Result<Position> {
        match u32::try_from(node) {
            Ok(node) if node < self.0.graph.len() => {
                Ok(Position::new(At { game: self.clone(), node }))
            }
            _ => undefined(format!(
                "there is no node {node}: the graph has {}, and they count from 0",
                self.0.graph.len()
            )),
        }
    }

    /// The node of a position that is one of some listing.
    pub fn node_of(position: &Position) -> Option<u32> {
        let [only] = position.parts() else { return None };
        only.position.downcast::<At>().map(|at| at.node)
    }
}

#[derive(Clone)]
struct At {
    game: Listing,
    node: u32,
}

impl PartialEq for At {
    fn eq(&self, other: &At) -> bool {
        let (a, b) = (&self.game.0, &other.game.0);
        self.node == other.node && (Arc::ptr_eq(a, b) || a.hash == b.hash && a.graph == b.graph)
    }
}

impl Eq for At {}

impl Hash for At {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.node, self.game.0.hash).hash(state);
    }
}

impl fmt::Debug for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "at node {}", self.node)
    }
}

impl Charted for &At {
    fn with_chart(&self, work: &mut dyn FnMut(&mut Chart, u32)) {
        let Shared { graph, charts, .. } = &*self.game.0;
        charts.in_turn(|| Chart::of(graph.clone()), |chart| work(chart, self.node));
    }
}

impl Ruleset for At {
    fn moves(&self, player: Player) -> Vec<At> {
        let mut seen = rustc_hash::FxHashSet::default();
        let nodes =
            self.game.0.graph.moves(self.node, player).iter().filter(|&&to| seen.insert(to));
        nodes.map(|&node| At { node, ..self.clone() }).collect()
    }

    fn may_repeat(&self) -> bool {
        true
    }

    fn own_chart(&self) -> Option<Box<dyn Charted + '_>> {
        Some(Box::new(self))
    }

    fn call(&self) -> Call {
        let graph = &self.game.0.graph;
        let node = |node| {
            crate::budget::reserve::<Argument>(graph.all_moves(node).len() + 16);
            Argument::List(
                Player::BOTH.map(|p| Argument::counts(graph.moves(node, p).to_vec())).into(),
            )
        };
        let nodes = Argument::List((0..graph.len()).map(node).collect());
        Call::new("loopy", [nodes, Argument::Count(self.node.into())])
    }

    fn move_name(&self, after: &At) -> String {
        after.node.to_string()
    }
}
