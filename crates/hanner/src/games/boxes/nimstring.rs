//! Nimstring: the same moves, and the player who takes the last coin loses.

use super::graph::{Graph, Images};
use crate::budget::{self, threads, threads::Try};
use crate::rules::board::Bits;
use crate::table::hash_of;
use crate::table::packed::Handle;
use smallvec::SmallVec;

/// Components that one thread values before it calls for help.
const PATIENCE: u64 = 2000;

/// The Nim heap that a quiet position equals.
pub(super) fn nimber(graph: &Graph, edges: u64) -> u8 {
    let images = graph.toggled(Images::default(), edges);
    threads::search(PATIENCE, |attempt| {
        Worker { graph, table: graph.nimbers.open(), attempt }.sum(&images)
    })
}

struct Worker<'a> {
    graph: &'a Graph,
    table: Handle<'a>,
    /// Each thread of a race takes the moves in another order.
    attempt: Try,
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
        self.attempt.expand()?;
        let mut openings = SmallVec::<[_; 32]>::new();
        graph.openings(edges, |opening| openings.push(opening));
        let first = hash_of(&(key, self.attempt.racer)) as usize % openings.len();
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
