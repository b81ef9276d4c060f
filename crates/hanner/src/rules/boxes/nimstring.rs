//! Nimstring: the same moves, and the player who takes the last coin loses.

use super::graph::{Graph, Images};
use super::table::Handle;
use crate::budget::{self, threads};
use crate::rules::board::Bits;
use crate::table::hash_of;
use smallvec::SmallVec;

/// Components that one thread values before it calls for help.
const PATIENCE: u64 = 2000;

/// The Nim heap that a quiet position equals.
pub(super) fn nimber(graph: &Graph, edges: u64) -> u8 {
    let images = graph.toggled(Images::default(), edges);
    let search = |patience, helper| {
        Worker { graph, table: graph.nimbers.open(), patience, helper }.sum(&images)
    };
    search(if threads::are_idle() { PATIENCE } else { u64::MAX }, 0).unwrap_or_else(|| {
        threads::race(|helper| search(u64::MAX, helper).expect("it has no limit"))
    })
}

struct Worker<'a> {
    graph: &'a Graph,
    table: Handle<'a>,
    patience: u64,
    /// Each thread of a race takes the moves in another order.
    helper: usize,
}

impl Worker<'_> {
    /// `None` if patience runs out.
    fn sum(&mut self, images: &Images) -> Option<u8> {
        let (graph, key, edges) = (self.graph, images.key(), images.edges());
        match self.table.get(key) {
            [low, high] if low == high => return Some(low),
            _ if edges == 0 => return Some(0),
            _ => {}
        }
        let component = edges.reached(edges & edges.wrapping_neg(), |&edges| graph.spread(edges));
        if component != edges {
            let [first, others] =
                [edges & !component, component].map(|cut| graph.toggled(*images, cut));
            return Some(self.sum(&first)? ^ self.sum(&others)?);
        }
        self.patience = self.patience.checked_sub(1)?;
        budget::count_node();
        let mut openings = SmallVec::<[_; 32]>::new();
        graph.openings(edges, |opening| openings.push(opening));
        let first = hash_of(&(key, self.helper)) as usize % openings.len();
        openings.rotate_left(first);
        // A move that allows a double-deal is loony, and loses whatever else is on the board.
        let mut reached = 0_u64;
        for opening in openings.iter().filter(|opening| opening.handout == 0) {
            reached |= 1 << budget::deeper(|| self.sum(&graph.toggled(*images, opening.cut)))?;
        }
        let nimber = reached.trailing_ones() as u8;
        self.table.set(key, [nimber; 2]);
        Some(nimber)
    }
}
