//! The games on graphs as people see them.

use super::{Colouring, Rule};
use crate::rules::board::Bits;
use crate::rules::{Argument, Call, Diagram, Mark, Stroke};
use crate::{Pair, Player};
use std::collections::BTreeSet;

impl<B: Bits> Colouring<B> {
    fn mark(&self, vertex: u32) -> Mark {
        match Pair::from_fn(|p| self.open[p].has(vertex)).0 {
            [true, true] => Mark::Plain,
            [false, false] => Mark::Closed,
            [left, _] => Mark::Owned(if left { Player::Left } else { Player::Right }),
        }
    }

    fn edges(&self) -> impl Iterator<Item = [u32; 2]> {
        let from = |(a, neighbours): (u32, &B)| {
            neighbours.members().filter(move |&b| a < b).map(move |b| [a, b])
        };
        (0..)
            .zip(&self.graph.neighbours)
            .flat_map(from)
            .map(|edge| edge.map(|vertex| self.graph.label(vertex)))
    }

    pub(super) fn written(&self) -> Call {
        if self.rule == Rule::NodeKayles {
            return self.written_as_what_is_left();
        }
        let tag = |vertex: u32| match self.mark(vertex) {
            Mark::Owned(player) => Some(player.letter()),
            Mark::Closed => Some("#"),
            _ => self.graph.neighbours[vertex as usize].is_empty().then_some("."),
        };
        let vertices = 0..self.graph.neighbours.len() as u32;
        let marks: Vec<_> = vertices
            .filter_map(|vertex| Some(Argument::tagged([self.graph.label(vertex)], tag(vertex)?)))
            .collect();
        let edges = Argument::List(self.edges().map(Argument::counts).collect());
        let marks = (!marks.is_empty()).then_some(Argument::List(marks));
        Call::new(
            if self.rule == Rule::Col { "col" } else { "snort" },
            [edges].into_iter().chain(marks),
        )
    }

    /// In the Kayles games: the edges that are left, and the vertices that are left with none.
    fn what_is_left(&self) -> (Vec<[u32; 2]>, Vec<u32>) {
        let (live, mut edges, mut lone) = (self.live(), Vec::new(), Vec::new());
        if let Some(ends) = &self.graph.ends {
            return (live.members().map(|edge| ends[edge as usize]).collect(), lone);
        }
        for vertex in live.members() {
            let (links, label) = (self.links(vertex), self.graph.label(vertex));
            lone.extend(links.is_empty().then_some(label));
            edges.extend(
                links
                    .members()
                    .filter(|&other| other > vertex)
                    .map(|other| [label, self.graph.label(other)]),
            );
        }
        (edges, lone)
    }

    fn written_as_what_is_left(&self) -> Call {
        let (edges, lone) = self.what_is_left();
        let edges = Argument::List(edges.into_iter().map(Argument::counts).collect());
        let lone = (!lone.is_empty()).then(|| Argument::counts(lone));
        let name = if self.graph.ends.is_some() { "arc_kayles" } else { "node_kayles" };
        Call::new(name, [edges].into_iter().chain(lone))
    }

    pub(super) fn drawn(&self) -> Diagram {
        let (vertices, edges): (Vec<(u32, Mark)>, Vec<[u32; 2]>) = if self.rule == Rule::NodeKayles
        {
            let (edges, lone) = self.what_is_left();
            let vertices: BTreeSet<u32> = edges.iter().flatten().copied().chain(lone).collect();
            (vertices.into_iter().map(|vertex| (vertex, Mark::Plain)).collect(), edges)
        } else {
            let vertices = 0..self.graph.neighbours.len() as u32;
            (
                vertices.map(|vertex| (self.graph.label(vertex), self.mark(vertex))).collect(),
                self.edges().collect(),
            )
        };
        let edges = edges.into_iter().map(|[a, b]| (a, b, Mark::Plain)).collect();
        Diagram::Graph { vertices, edges, is_grounded: false }
    }

    /// The move at a vertex.
    pub(super) fn stroke(&self, vertex: u32) -> Stroke {
        match &self.graph.ends {
            Some(ends) => {
                Stroke::Edge(ends[vertex as usize][0], ends[vertex as usize][1], Mark::Plain)
            }
            None => Stroke::Vertex(self.graph.label(vertex)),
        }
    }
}
